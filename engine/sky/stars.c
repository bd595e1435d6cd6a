/* Stars are points, so that they stay sharp at any size of view and cost nothing where there are
 * none. The brightest are the real ones; the vertex shader scatters the rest. */
#include "sky/passes.h"

#include "base/maths.h"
#include "base/random.h"
#include "sky/bright_stars.h"
#include "sky/streaks.h"

#include <string.h>

/* One falls in the first few seconds of each turn, which puts them 10 to 20 s apart. */
static const double TURN_SECONDS = 15;
static const float LATEST_START = 5;
static const float FALL_SECONDS = 0.9F;
static const squall_color SHOOTING_STAR_COLOR = {1.6F, 2.0F, 2.2F};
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
    SQUALL_PASS_ADD(&pass, SQUALL_FLOATS("catalogued", (float)squall_bright_star_count),
                    SQUALL_VALUE("strength", layer));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu,
                    &(squall_gpu_geometry){SQUALL_POINTS, stars, &LAYOUT, .count = context->quality->stars});
}

/* `age` runs 0..1 over the fall. The trail is brightest at its head. */
static void add_shooting_star(squall_streaks *streaks, squall_random *random, float quarter, float age)
{
    float heading = 90 * quarter + squall_random_between(random, -25, 25);
    float pitch = squall_random_between(random, 22, 42);
    float sideways =
        squall_random_between(random, 14, 26) * (squall_random_unit(random) < 0.5F ? -1.0F : 1.0F);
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
