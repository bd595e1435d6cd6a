/* Which suns and moons light the air and the clouds, and how strongly. A real twilight is a thousand
 * times darker than noon. Eyes adapt to that and a screen cannot, so a sun is made stronger as it sinks. */
#include "sky/context.h"

#include "base/maths.h"
#include "base/memory.h"

/* Twilight is also over quickly. So past these elevations, the clouds' sun and the air's sink more slowly. */
static const float CLOUDS_LINGER_BELOW = 0, CLOUDS_PACE = 0.6F, AIR_LINGERS_BELOW = -5, AIR_PACE = 0.3F;
static const float MOON_ON_AIR = 0.24F;
static const float AIR_IN_TOTALITY =
    0.15F; /* The share of light that comes in from around the moon's shadow. */
static const float MOON_ON_CLOUDS = 0.5F;
/* The usual sun's colour allows for the air already. This takes that much warmth out again. */
static const squall_color WHITE_BALANCE = {1, 1.105F, 1.342F};
/* The Purkinje shift: in deep twilight the eye's rods join in, and see blue. It sets in between these
 * elevations. */
static const squall_color ROD_TINT = {0.7F, 0.98F, 1.45F};
static const float RODS_BEGIN = -4.25F, RODS_FULL = -6;
static const float DEGREE_STEP = 0.125F;
static const float STOP_STEP = 1 / 64.0F;

/* Gains by true elevation: on the air in stops, and on the clouds. */
static const struct gain {
    float elevation, air_stops, clouds;
} gains[] = {
    {-20, 6.5F, 0},    {-15, 8.7F, 0},  {-11, 8.7F, 0},   {-8, 8.4F, 2},    {-5, 7.9F, 3.5F},   {-4, 6.7F, 4},
    {-2, 4.85F, 3.6F}, {0, 3.6F, 3.2F}, {2, 2.9F, 2.85F}, {5, 2.45F, 2.3F}, {15, 2.05F, 1.25F}, {40, 1.8F, 1},
};

typedef struct sky_light {
    squall_vec3 direction, air_direction;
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
    return (struct gain){elevation, squall_mix(low.air_stops, high.air_stops, share),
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

static squall_color above_the_air(squall_color color)
{
    float most = fmaxf(color.r, fmaxf(color.g, color.b));
    color = squall_color_multiply(color, WHITE_BALANCE);
    return (squall_color){color.r, fminf(color.g, most), fminf(color.b, most)};
}

static float lingering(float elevation, float below, float pace)
{
    return fmaxf(elevation, squall_mix(below, elevation, pace));
}

static sky_light light_from(squall_vec3 toward, squall_color color, bool moon)
{
    float azimuth = round_degrees(squall_azimuth(toward));
    float elevation = round_degrees(squall_sun_elevation(toward));
    struct gain gain = gain_at(elevation);
    float on_air = exp2f(gain.air_stops), on_clouds = gain.clouds;
    if (moon) {
        /* Moonlight is shown as blue, but the air and the clouds bring their own blue. */
        float grey = squall_color_luminance(color);
        color = squall_color_mix(color, (squall_color){0.9F * grey, grey, 0.9F * grey}, 0.65F);
        float risen = squall_smoothstep(-4, 8, elevation);
        on_air = MOON_ON_AIR * risen;
        on_clouds = MOON_ON_CLOUDS * risen;
    }
    color = above_the_air(color);
    float rods = squall_smoothstep(RODS_BEGIN, RODS_FULL, elevation);
    return (sky_light){
        .direction = squall_direction(azimuth, lingering(elevation, CLOUDS_LINGER_BELOW, CLOUDS_PACE)),
        .air_direction = squall_direction(azimuth, lingering(elevation, AIR_LINGERS_BELOW, AIR_PACE)),
        .on_air =
            squall_color_scale(squall_color_mix(color, squall_color_multiply(color, ROD_TINT), rods), on_air),
        .on_clouds = squall_color_scale(color, on_clouds),
        .rank = squall_color_luminance(color) * squall_smoothstep(-20, 0, elevation) * fminf(on_air, 1),
    };
}

/* The night's own glow is lost in twilight. 1 while a sun is near the horizon. */
static float twilight_of(const squall_frame *frame)
{
    float twilight = 0;
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        float elevation = round_degrees(squall_sun_elevation(sun->direction));
        float near = squall_smoothstep(-12, -4, elevation) * squall_smoothstep(20, 10, elevation);
        twilight = fmaxf(twilight, sun->moon ? 0 : near * fminf(2 * sun->intensity, 1));
    }
    return twilight;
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
    uniforms->night_share *= 1 - twilight_of(frame) * (1 - squall_sky_blackout(frame));
    squall_vec3 key = {0, 1e-12F, 0};
    for (int i = 0; i < SQUALL_SKY_LIGHTS && lights[i].rank > 0; i++) {
        uniforms->lights.count++;
        uniforms->lights.directions[i].xyz = lights[i].direction;
        uniforms->lights.air_directions[i].xyz = lights[i].air_direction;
        uniforms->lights.air_colors[i] = rounded_color(lights[i].on_air);
        uniforms->cloud_light_colors[i] = rounded_color(lights[i].on_clouds);
        float weight =
            squall_color_luminance(lights[i].on_clouds) * squall_smoothstep(-0.07F, 0, lights[i].direction.y);
        key = squall_vec3_add(key, squall_vec3_scale(lights[i].direction, weight * weight));
    }
    uniforms->key_light =
        (squall_vec4){squall_vec3_normalize(key), fminf(sqrtf(squall_vec3_length(key)) * 20, 1)};
}
