/* Stars are points, so that they stay sharp at any size of view and cost nothing where there are
 * none. The brightest are the real ones; the vertex shader scatters the rest. */
#include "sky/passes.h"

#include "base/maths.h"
#include "base/random.h"
#include "sky/bright_stars.h"

#include <string.h>

/* One falls in the first few seconds of each turn, which puts them 10 to 20 s apart. */
static const double TURN_SECONDS = 15;
static const float LATEST_START = 5;
static const float FALL_SECONDS = 0.9F;
static const squall_color SHOOTING_STAR_COLOR = {1.6F, 2.0F, 2.2F};
/* The faintest magnitudes that show: as the first star comes out, beside a full moon, and in a dark sky. They
 * are a camera's, and so a little fainter than an eye's. */
static const float FIRST_MAGNITUDE = -1.5F, MOONLIT_MAGNITUDE = 5.6F, DARKEST_MAGNITUDE = 8;
static const float MILKY_WAY_BEGINS = 5.8F, MILKY_WAY_WHOLE = 7.6F;
static const float LAYER_MAGNITUDES = 2;  /* That the `stars` layer adds. */
static const float FULL_MOON = 0.15F;     /* The usual one's intensity. */
static const float FULL_MOON_STOPS = 4;   /* By which it brightens a dark sky. */
static const float TWILIGHT_DEGREES = 18; /* Of the sun below the horizon, where the last of it ends, */
static const float CIVIL_DEGREES = 6, CIVIL_MAGNITUDE = 2.5F; /* and where the brightest stars are out. */
enum { QUARTERS = 4, TRAIL_PIECES = 12 };

static const squall_gpu_layout LAYOUT = {sizeof(squall_bright_star),
                                         .attributes = {{3, 0, SQUALL_ATTRIBUTE_INT16}}};

static void upload_catalogue(squall_gpu *gpu, squall_gpu_buffer *buffer)
{
    void *stars =
        squall_gpu_buffer_map(gpu, buffer, SQUALL_BUFFER_VERTICES, SQUALL_MOST_STARS * LAYOUT.stride);
    if (!stars)
        return;
    memset(stars, 0, SQUALL_MOST_STARS * LAYOUT.stride);
    memcpy(stars, squall_bright_stars, squall_bright_star_count * LAYOUT.stride);
    squall_gpu_buffer_unmap(gpu, buffer);
}

/* The sky's own light drowns the stars that are fainter than this. */
static float limiting_magnitude(const squall_frame *frame)
{
    float moonlight = 0, twilight = 0;
    bool first_sun = true;
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        float elevation = squall_sun_elevation(sun->direction), fullness = squall_sun_fullness(sun);
        if (sun->moon) { /* A half moon gives an eighth of a full one's light. */
            moonlight +=
                sun->intensity / FULL_MOON * powf(fullness, 3) * squall_smoothstep(-4, 15, elevation);
        } else if (first_sun) { /* The day follows that one. */
            twilight =
                squall_clamp((TWILIGHT_DEGREES + elevation) / (TWILIGHT_DEGREES - CIVIL_DEGREES), 0, 1);
            first_sun = false;
        }
    }
    /* Weather that puts out the day does the same to these. */
    float left = squall_smoothstep(0.1F, 0.4F, frame->brightness);
    float stops = log2f(1 + fmaxf(moonlight, 0) * left * (exp2f(FULL_MOON_STOPS) - 1));
    float night = squall_sky_night(frame, frame->sky.day, frame->sky.stars);
    return fminf(squall_mix(FIRST_MAGNITUDE, DARKEST_MAGNITUDE, night),
                 fminf(squall_mix(DARKEST_MAGNITUDE, MOONLIT_MAGNITUDE, stops / FULL_MOON_STOPS),
                       squall_mix(DARKEST_MAGNITUDE, CIVIL_MAGNITUDE, twilight * twilight * left)));
}

float squall_milky_way_visibility(const squall_frame *frame)
{
    return squall_smoothstep(MILKY_WAY_BEGINS, MILKY_WAY_WHOLE, limiting_magnitude(frame));
}

/* The layer shows over any kind of star sphere, but not by day or through fog. */
static float layer_strength(const squall_frame *frame)
{
    return frame->layers[SQUALL_LAYER_STARS] * squall_sky_night(frame, frame->sky.day, frame->sky.stars);
}

void squall_stars_draw(squall_sky_context *context)
{
    squall_gpu_mesh *stars = &context->resources->stars;
    float layer = layer_strength(context->frame);
    if (context->uniforms.starlight + layer <= 0 || context->uniforms.overcast >= 1)
        return;
    if (!stars->vertices.id)
        upload_catalogue(context->gpu, &stars->vertices);
    squall_gpu_pass pass =
        squall_sky_pass(context, "stars", "sky/stars.vert", "sky/stars.frag", SQUALL_SKY_BEHIND_CLOUDS);
    float limit = limiting_magnitude(context->frame) + LAYER_MAGNITUDES * layer;
    float catalogued = (float)squall_bright_star_count;
    /* As in stars.vert, the rest follow the catalogue's, brightest first. */
    float count = squall_clamp(catalogued * powf(3, limit - 4), catalogued, (float)context->quality->stars);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("catalogued", catalogued), SQUALL_VALUE("limiting_magnitude", limit),
                    SQUALL_VALUE("strength", layer));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu,
                    &(squall_gpu_geometry){SQUALL_POINTS, stars, &LAYOUT, .count = (size_t)count});
}

/* `age` runs 0..1 over the fall. The trail is brightest at its head. */
static void add_shooting_star(squall_streaks *streaks, squall_random *random, float quarter, float age)
{
    float heading = 90 * quarter + squall_random_between(random, -25, 25);
    float pitch = squall_random_between(random, 22, 42);
    float sideways = squall_random_between(random, 14, 26);
    sideways *= squall_random_unit(random) < 0.5F ? -1.0F : 1.0F;
    squall_vec3 start = squall_direction(heading, pitch);
    squall_vec3 end = squall_direction(heading + sideways, pitch - squall_random_between(random, 6, 14));
    float tail = fmaxf(age - 0.45F, 0);
    for (int i = 0; i < TRAIL_PIECES; i++) {
        float share = (float)(i + 1) / TRAIL_PIECES;
        squall_vec3 from = squall_vec3_mix(start, end, squall_mix(tail, age, (float)i / TRAIL_PIECES));
        squall_vec3 to = squall_vec3_mix(start, end, squall_mix(tail, age, share));
        squall_streaks_add(streaks, from, to, 0.0009F * share, share * share * share * sinf(SQUALL_PI * age));
    }
}

/* Each quarter of the sky has its own, so that they are as frequent whichever way the camera looks. */
void squall_shooting_stars_draw(squall_sky_context *context)
{
    float strength = layer_strength(context->frame);
    double seconds = context->frame->seconds;
    squall_random random = squall_random_stream(0, "shooting stars", (int64_t)(seconds / TURN_SECONDS));
    float age =
        ((float)squall_wrap(seconds, TURN_SECONDS) - squall_random_between(&random, 0, LATEST_START)) /
        FALL_SECONDS;
    if (strength <= 0 || age <= 0 || age >= 1)
        return;
    squall_streaks streaks = {context, .color = squall_color_scale(SHOOTING_STAR_COLOR, sqrtf(strength))};
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        add_shooting_star(&streaks, &random, (float)quarter, age);
    squall_streaks_flush(&streaks);
}
