#include "sky/lighting.h"

#include "base/maths.h"

enum { DEFAULT_LIGHT = SQUALL_SHADED_SUNS - 1 };

/* What a full flash of lightning gives, once exposed: straight from the bolt, and from the whole sky. */
static const squall_color DIRECT_FLASH = {0.6F, 0.75F, 1.35F}, SKY_FLASH = {0.14F, 0.2F, 0.42F};
static const float FLASH_RISE = 0.6F; /* The slope at which the first comes down. */
/* The colour of the ground at large, which lights things from below. */
static const squall_color GROUND = {0.26F, 0.25F, 0.17F}, SNOWY_GROUND = {0.7F, 0.72F, 0.75F};
static const float WHITEOUT = 1.1F;
/* The share of the indoor ambient light that is left once the walls have hidden the rest. */
static const float ROOM_SHARE_BY_DAY = 0.55F, ROOM_SHARE_BY_NIGHT = 0.3F;

float squall_light_strength(squall_directional_light light)
{
    return fabsf(light.color.r) + fabsf(light.color.g) + fabsf(light.color.b);
}

static void merge(squall_directional_light *into, squall_directional_light light)
{
    float strength = squall_light_strength(light);
    if (strength == 0)
        return;
    float share = strength / (strength + squall_light_strength(*into));
    into->direction = squall_vec3_normalize(squall_vec3_mix(into->direction, light.direction, share));
    into->color = squall_color_add(into->color, light.color);
}

static void add_sun(squall_directional_light *suns, squall_directional_light light)
{
    for (int i = 0; i < DEFAULT_LIGHT; i++) {
        if (squall_light_strength(light) > squall_light_strength(suns[i])) {
            squall_directional_light weaker = suns[i];
            suns[i] = light;
            light = weaker;
        }
    }
    merge(&suns[DEFAULT_LIGHT - 1], light);
}

void squall_gather_suns(squall_directional_light suns[SQUALL_SHADED_SUNS], const squall_frame *frame,
                        squall_point eye, float flash)
{
    for (int i = 0; i < DEFAULT_LIGHT; i++)
        suns[i] = (squall_directional_light){.direction = {0, 1, 0}};
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        add_sun(suns, (squall_directional_light){sun->direction, sun->light,
                                                 sun->moon ? squall_sun_fullness(sun) : 1});
    }
    suns[DEFAULT_LIGHT] = (squall_directional_light){frame->default_direction, .color = frame->default_light};
    /* Lightning lights roofs and the ground from where it strikes, and leaves the near walls dark. */
    squall_vec3 toward = squall_vec3_normalize(squall_point_from(frame->bolt.top, eye));
    toward.y = FLASH_RISE;
    merge(&suns[DEFAULT_LIGHT], (squall_directional_light){squall_vec3_normalize(toward),
                                                           .color = squall_color_scale(DIRECT_FLASH, flash)});
}

squall_ambient_light squall_ambient_of(const squall_frame *frame, const squall_directional_light *suns,
                                       bool outdoors, float exposure)
{
    /* Snow under a zone's warm ambient light would look like mud, so it cools that light. */
    squall_color sky = frame->ambient;
    sky.g = fmaxf(sky.g, 1.14F * sky.r * frame->snow_cover);
    sky.b = fmaxf(sky.b, 1.3F * sky.r * frame->snow_cover);
    /* Under a white sky, snow is nearly as bright as that is. */
    float whiteout =
        WHITEOUT * frame->snow_cover * frame->fog.murk * squall_color_luminance(frame->fog.color);
    sky = squall_color_scale(sky, fmaxf(whiteout / fmaxf(squall_color_luminance(sky), 1e-4F), 1));
    sky = squall_color_add(sky, squall_color_scale(SKY_FLASH, outdoors ? frame->flash / exposure : 0));

    squall_color falling = sky;
    for (int i = 0; i < SQUALL_SHADED_SUNS; i++)
        falling = squall_color_add(falling, squall_color_scale(suns[i].color, fmaxf(suns[i].direction.y, 0)));
    float room = squall_mix(ROOM_SHARE_BY_NIGHT, ROOM_SHARE_BY_DAY, frame->shown_daylight);
    return (squall_ambient_light){
        sky, squall_color_multiply(falling, squall_color_mix(GROUND, SNOWY_GROUND, frame->snow_cover)),
        squall_color_scale(frame->ambient_indoors, outdoors ? room : 1)};
}

static struct squall_host_lamp lamp_of(const squall_light *light, squall_point eye)
{
    squall_vec3 position = squall_point_from(light->position, eye);
    bool spot = light->cone > 0;
    return (struct squall_host_lamp){position,
                                     1 / (light->range * light->range),
                                     light->color,
                                     squall_vec3_length(position) - light->range,
                                     spot ? light->direction : (squall_vec3){0},
                                     spot ? fminf(cosf(squall_radians(light->cone)), 0.99999F) : -2};
}

/* The last of them fade as the first to be left out comes as near, so that none pops. */
static void gather_lamps(squall_host_lights *lights, const squall_frame *frame, squall_point eye)
{
    const float FADE_METRES = 4;
    size_t count = 0;
    float left_out = INFINITY;
    for (size_t i = 0; i < frame->light_count; i++) {
        if (!(frame->lights[i]->range > 0))
            continue;
        struct squall_host_lamp lamp = lamp_of(frame->lights[i], eye);
        for (size_t place = 0; place < count; place++) {
            if (lamp.distance < lights->lamps[place].distance) {
                struct squall_host_lamp farther = lights->lamps[place];
                lights->lamps[place] = lamp;
                lamp = farther;
            }
        }
        if (count < SQUALL_HOST_LAMPS)
            lights->lamps[count++] = lamp;
        else
            left_out = fminf(left_out, lamp.distance);
    }
    for (struct squall_host_lamp *lamp = lights->lamps + SQUALL_HOST_LAMPS / 2; lamp < lights->lamps + count;
         lamp++)
        lamp->color = squall_color_scale(lamp->color, fminf((left_out - lamp->distance) / FADE_METRES, 1));
    lights->lamp_count = (float)count;
}

squall_host_lights squall_host_lights_of(const squall_frame *frame, squall_point eye, float exposure)
{
    squall_directional_light suns[SQUALL_SHADED_SUNS];
    squall_gather_suns(suns, frame, eye, frame->outdoors ? frame->flash / exposure : 0);
    squall_ambient_light ambient = squall_ambient_of(frame, suns, frame->outdoors, exposure);
    squall_host_lights lights = {.sky = ambient.sky,
                                 .enclosure = frame->camera_enclosure.share,
                                 .ground = ambient.ground,
                                 .room = ambient.room,
                                 .outdoors = frame->outdoors};
    for (int i = 0; i < SQUALL_SHADED_SUNS; i++) {
        lights.suns[i].direction = suns[i].direction;
        lights.suns[i].disc = suns[i].disc;
        lights.suns[i].color = suns[i].color;
    }
    gather_lamps(&lights, frame, eye);
    return lights;
}
