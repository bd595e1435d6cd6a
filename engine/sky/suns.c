/* Each sun or moon is a square that holds its disc or picture and the halo around it. The shader
 * looks up the sky behind and the clouds before it, so the order of the spheres holds although they
 * are drawn already, and a moon's dark side hides stars but not the daytime sky. */
#include "sky/passes.h"

#include "base/geometry.h"

static const float WIDEST_DEGREES = 150;
static const float DISC_LIGHT = 30, BRIGHTEST_DISC = 5e4F;
static const float LIKELY_IN_VIEW = 0.5F; /* The cosine of 60 degrees from the view's axis. */
static const float DISC_MEAN = 0.867F;    /* A share of its centre's light, for it darkens toward its limb. */

/* The disc's own right and up. */
static squall_basis axes_of(const squall_sun *sun)
{
    squall_vec3 top = squall_vec3_length(sun->top_side) > 0 ? sun->top_side : (squall_vec3){0, 1, 0};
    squall_basis axes = {.x = squall_vec3_cross(sun->direction, top)};
    axes.x = squall_vec3_length(axes.x) > 1e-4F ? squall_vec3_normalize(axes.x)
                                                : squall_direction(sun->azimuth + 90, 0);
    axes.y = squall_vec3_cross(axes.x, sun->direction);
    return axes;
}

/* Toward the sun from a moon, on its disc's axes, of which z is toward the eye. */
static squall_vec3 sunlight_on(const squall_sun *moon, const squall_basis *axes)
{
    float angle = 2 * SQUALL_PI * moon->phase;
    squall_vec3 side = squall_vec3_normalize(squall_basis_apply_transposed(axes, moon->lit_side));
    side = squall_vec3_length(side) > 0 ? squall_vec3_scale(side, fabsf(sinf(angle)))
                                        : (squall_vec3){sinf(angle), 0, 0};
    return (squall_vec3){side.x, side.y, -cosf(angle)};
}

/* A panorama may go on to light a scene, so there a disc holds all of its sun's light. */
static float disc_light(const squall_sky_context *context, const squall_sun *sun, float radius)
{
    if (!context->true_suns)
        return DISC_LIGHT;
    float area = radius * radius / (1 + radius * radius) + context->pixel_angle * context->pixel_angle / 12;
    return squall_clamp(sun->intensity * context->uniforms.dimming / (DISC_MEAN * area), 0, BRIGHTEST_DISC);
}

static void draw_sun(squall_sky_context *context, const squall_sun *sun)
{
    if (sun->moon || sun->eclipse.share > 0)
        squall_clouds_need_noise(context);
    squall_cached_texture sprite = squall_sky_sprite(context, sun->picture);
    bool has_picture = sprite.digest != 0;
    float radius = tanf(squall_radians(fminf(sun->size, WIDEST_DEGREES) / 2));
    squall_basis axes = axes_of(sun);
    squall_vec3 sunlight = sunlight_on(sun, &axes);
    squall_vec3 shadow = squall_basis_apply_transposed(&axes, sun->eclipse.offset);
    squall_gpu_pass pass = squall_sky_pass(context, sun->moon ? "moons" : "suns", "sky/suns.vert",
                                           "sky/suns.frag", SQUALL_SKY_BEHIND_CLOUDS);
    pass.deferrable = squall_vec3_dot(sun->direction, context->forward) < LIKELY_IN_VIEW;
    pass.variant |= sun->moon ? SQUALL_SKY_MOON : 0U;
    pass.variant |= sun->eclipse.share > 0 ? SQUALL_SKY_ECLIPSED : 0U;
    SQUALL_PASS_ADD(
        &pass, SQUALL_TEXTURE("picture", &sprite.texture), SQUALL_FLOATS("has_picture", has_picture),
        SQUALL_FLOATS("solid", sprite.summary.has_alpha),
        SQUALL_FLOATS("shaded", sun->moon && !(has_picture && sun->picture_has_phase)),
        SQUALL_VALUE("right", axes.x), SQUALL_VALUE("sunlight", sunlight),
        SQUALL_FLOATS("shadow", shadow.x, shadow.y, sun->eclipse.umbra, sun->eclipse.penumbra),
        SQUALL_FLOATS("fullness", squall_sun_fullness(sun)), SQUALL_VALUE("radius", radius),
        SQUALL_FLOATS("disc_light", disc_light(context, sun, radius)), SQUALL_VALUE("strength", sun->alpha),
        SQUALL_VALUE("toward", sun->direction), SQUALL_VALUE("color", sun->color));
    squall_sky_draw(context, &pass, 2);
}

static bool shows(const squall_sun *sun)
{
    return sun->alpha > 0 && sun->size > 0 && squall_sun_elevation(sun->direction) > -sun->size / 2 - 2;
}

void squall_suns_draw(squall_sky_context *context)
{
    const squall_frame *frame = context->frame;
    /* Moons come second, because they pass in front. */
    for (int moons = 0; moons < 2 && context->uniforms.overcast < 1; moons++)
        for (size_t i = 0; i < frame->sun_count; i++)
            if (frame->suns[i]->moon == moons && shows(frame->suns[i]))
                draw_sun(context, frame->suns[i]);
}
