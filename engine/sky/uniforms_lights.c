/* Which suns and moons light the air and the clouds, and how strongly. A real twilight is a thousand
 * times darker than noon and is over quickly. Eyes adapt to that and a screen cannot, so a sun that
 * has set sinks more slowly here, and is made stronger as it goes. */
#include "sky/context.h"

#include "base/maths.h"
#include "base/memory.h"

static const float TWILIGHT_PACE = 0.6F; /* Degrees that the air's sun sinks for each true one. */
static const float MOON_ON_AIR = 0.075F;
static const float AIR_IN_TOTALITY =
    0.15F; /* The share of light that comes in from around the moon's shadow. */
static const float MOON_ON_CLOUDS = 0.5F;
/* The usual sun's colour allows for the air already, so the air takes that colour for white. */
static const squall_color WHITE_BALANCE = {1, 1.1F, 1.34F};
static const float DEGREE_STEP = 0.125F;
static const float STOP_STEP = 1 / 64.0F;

/* Gains by true elevation, on the air and on the clouds. */
static const struct gain {
    float elevation, air, clouds;
} gains[] = {
    {-20, 0, 0},     {-15, 60, 0},    {-11, 26, 0},       {-8, 11, 2},      {-4, 4.2F, 4},
    {0, 1.9F, 3.2F}, {5, 1.4F, 2.3F}, {15, 1.15F, 1.25F}, {40, 1.0F, 1.0F},
};

typedef struct sky_light {
    squall_vec3 direction;
    squall_color on_air, on_clouds;
    float rank;
} sky_light;

static struct gain gain_at(float elevation)
{
    size_t next = 1;
    while (next + 1 < SQUALL_COUNT(gains) && gains[next].elevation < elevation)
        next++;
    struct gain low = gains[next - 1];
    struct gain high = gains[next];
    float share = squall_clamp((elevation - low.elevation) / (high.elevation - low.elevation), 0, 1);
    return (struct gain){elevation, squall_mix(low.air, high.air, share),
                         squall_mix(low.clouds, high.clouds, share)};
}

static float round_degrees(float degrees)
{
    return roundf(degrees / DEGREE_STEP) * DEGREE_STEP;
}

static float round_light(float light)
{
    return light > 1e-4F ? exp2f(roundf(log2f(light) / STOP_STEP) * STOP_STEP) : 0;
}

static squall_vec4 rounded_color(squall_color color)
{
    return (squall_vec4){{round_light(color.r), round_light(color.g), round_light(color.b)}, 0};
}

float squall_sun_elevation(squall_vec3 toward)
{
    return squall_degrees(asinf(squall_clamp(toward.y, -1, 1)));
}

float squall_sun_fullness(const squall_sun *sun)
{
    return (sun->moon ? 0.5F - 0.5F * cosf(2 * SQUALL_PI * sun->phase) : 1) * (1 - sun->eclipse.share);
}

static sky_light light_from(squall_vec3 toward, squall_color color, bool moon)
{
    float azimuth = squall_azimuth(toward);
    float elevation = round_degrees(squall_sun_elevation(toward));
    struct gain gain = gain_at(elevation);
    if (moon) {
        /* Moonlight is shown as blue, but the air and the clouds bring their own blue. */
        float grey = squall_color_luminance(color);
        color = squall_color_mix(color, (squall_color){0.9F * grey, grey, 0.9F * grey}, 0.65F);
        float risen = squall_smoothstep(-4, 8, elevation);
        gain = (struct gain){elevation, MOON_ON_AIR * risen, MOON_ON_CLOUDS * risen};
    }
    float reach = squall_smoothstep(-20, 0, elevation);
    return (sky_light){
        .direction =
            squall_direction(round_degrees(azimuth), elevation * (elevation < 0 ? TWILIGHT_PACE : 1)),
        .on_air = squall_color_scale(squall_color_multiply(color, WHITE_BALANCE), gain.air),
        .on_clouds = squall_color_scale(squall_color_multiply(color, WHITE_BALANCE), gain.clouds),
        .rank = squall_color_luminance(color) * reach * fminf(gain.air, 1),
    };
}

/* Keeps `lights` sorted, strongest first. */
static void offer(sky_light lights[SQUALL_SKY_LIGHTS], sky_light light)
{
    for (int i = 0; i < SQUALL_SKY_LIGHTS; i++) {
        if (light.rank > lights[i].rank) {
            sky_light displaced = lights[i];
            lights[i] = light;
            light = displaced;
        }
    }
}

/* The day sphere must look like day for as long as it shows, and no longer, even when the clock has
 * jumped or the zone has no sun. So a high sun fades with it, and the default light fills in. */
static void choose_lights(sky_light lights[SQUALL_SKY_LIGHTS], const squall_frame *frame)
{
    float shown = frame->sky.day + frame->sky.stars;
    float day = shown > 0 ? frame->sky.day / shown : frame->shown_daylight;
    float sunless = 1;
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        float elevation = squall_sun_elevation(sun->direction);
        float fullness = squall_sun_fullness(sun);
        float strength = sun->intensity * (sun->moon ? fullness : squall_mix(AIR_IN_TOTALITY, 1, fullness));
        if (!sun->moon) {
            strength *= squall_mix(1, day, squall_smoothstep(2, 14, elevation));
            sunless *= squall_smoothstep(-6, -16, elevation);
        }
        offer(lights, light_from(sun->direction, squall_color_scale(sun->color, strength), sun->moon));
    }
    float fill = sunless * day * day;
    offer(lights, light_from(squall_direction(180, 60), (squall_color){fill, fill, fill}, false));
}

void squall_sky_uniforms_read_lights(squall_sky_uniforms *uniforms, const squall_frame *frame)
{
    sky_light lights[SQUALL_SKY_LIGHTS] = {0};
    choose_lights(lights, frame);
    squall_vec3 key = {0, 1e-12F, 0};
    for (int i = 0; i < SQUALL_SKY_LIGHTS && lights[i].rank > 0; i++) {
        uniforms->lights.count++;
        uniforms->lights.directions[i].xyz = lights[i].direction;
        uniforms->lights.colors[i] = rounded_color(lights[i].on_air);
        uniforms->cloud_light_colors[i] = rounded_color(lights[i].on_clouds);
        float weight =
            squall_color_luminance(lights[i].on_clouds) * squall_smoothstep(-0.07F, 0, lights[i].direction.y);
        key = squall_vec3_add(key, squall_vec3_scale(lights[i].direction, weight * weight));
    }
    uniforms->key_light =
        (squall_vec4){squall_vec3_normalize(key), fminf(sqrtf(squall_vec3_length(key)) * 20, 1)};
}
