/* The numbers of fog.glsl's closed forms: the classic fog, aerial perspective and valley mist. */
#include "base/maths.h"
#include "sky/passes.h"

static const float MIST_PER_METRE = 0.05F;
static const float MIST_THINNINGS = 3; /* Mist thins by this many factors of e up to its top. */
static const float MIST_DEPTH = 7;     /* Metres below its top at which it is at its thickest. */

/* The sky's own air, as atmosphere.glsl has it for green light: per metre at the ground, and scale heights.
 */
static const float RAYLEIGH_PER_METRE = 13.7e-6F, RAYLEIGH_METRES = 8000;
static const float HAZE_PER_METRE = 4.44e-6F, HAZE_METRES = 1200;
/* The sky just over the horizon has some of the blue of near air already, and by a low sun that air is lit
 * red.
 */
static const float HIGH_SUN_BLUENESS = 0.45F, LOW_SUN_BLUENESS = 0.15F;

/* Scenery lies mostly below the eye, so the air is taken from half way down. */
static void read_aerial_perspective(squall_sky_uniforms *sky)
{
    float height = 500 * sky->lights.altitude, clear = sky->air_share * (1 - sky->murk);
    float rayleigh = RAYLEIGH_PER_METRE * expf(-height / RAYLEIGH_METRES);
    float haze = HAZE_PER_METRE * sky->lights.haze * expf(-height / HAZE_METRES);
    float high_sun = squall_smoothstep(0.05F, 0.35F, sky->lights.directions[0].xyz.y);
    sky->snippet.air_per_metre = clear * (rayleigh + haze);
    sky->snippet.air_blueness = clear * (1 - sky->overcast) * rayleigh / (rayleigh + haze) *
                                squall_mix(LOW_SUN_BLUENESS, HIGH_SUN_BLUENESS, high_sun);
}

void squall_fog_read(squall_sky_context *context)
{
    const squall_fog *fog = &context->frame->fog;
    squall_sky_uniforms *sky = &context->uniforms;
    squall_snippet_values *snippet = &sky->snippet;
    snippet->fog_color = sky->fog_color;
    snippet->fog_near = fog->near;
    snippet->fog_per_metre = 1 / fmaxf(fog->far - fog->near, 0.01F);
    snippet->murk = sky->murk;
    snippet->imposed = sky->murk * (1 - sky->overcast);
    read_aerial_perspective(sky);
    if (fog->mist > 0 && !context->frame->camera.underwater) {
        snippet->mist_per_metre = fog->mist * MIST_PER_METRE;
        snippet->mist_at_eye =
            MIST_THINNINGS * (((float)context->view.eye.y - fog->mist_top) / MIST_DEPTH + 1);
    }
}
