/* An HDR picture of the day sky lights the scene. The world decodes no pictures, so its frame is restated
 * here with that light, and all that draws from the frame agrees. */
#include "sky/context.h"

static squall_sky_light light_of(squall_gl *gl, squall_media picture)
{
    squall_gpu_begin(&gl->gpu);
    squall_sky_light light = squall_texture_cache_get_sphere(&gl->resources.pictures, picture).light;
    squall_gpu_end(&gl->gpu, NULL);
    return light;
}

/* The picture's sun takes over from the zone's, and needs no disc. */
static void replace_suns(squall_relit_frame *relit, const squall_sky_light *light, float share,
                         float reaching)
{
    squall_frame *frame = &relit->frame;
    size_t count = 0;
    for (; count < frame->sun_count && count + 1 < SQUALL_COUNT(relit->suns); count++) {
        squall_sun *sun = &relit->suns[count];
        *sun = *frame->suns[count];
        float left = sun->moon ? 1 : 1 - share;
        sun->light = squall_color_scale(sun->light, left);
        sun->intensity *= left;
        sun->alpha *= left;
        sun->flare *= left;
    }
    float intensity = fmaxf(light->sun.r, fmaxf(light->sun.g, light->sun.b));
    relit->suns[count] = (squall_sun){.name = "picture",
                                      .visible = true,
                                      .azimuth = squall_azimuth(light->toward_sun),
                                      .elevation = squall_sun_elevation(light->toward_sun),
                                      .direction = light->toward_sun,
                                      .color = squall_color_scale(light->sun, 1 / intensity),
                                      .intensity = intensity * share,
                                      .light = squall_color_scale(light->sun, reaching)};
    frame->sun_count = count + 1;
    frame->suns = relit->sun_list;
    for (size_t i = 0; i < frame->sun_count; i++)
        relit->sun_list[i] = &relit->suns[i];
}

const squall_frame *squall_gl_relight(squall_gl *gl, const squall_frame *frame)
{
    squall_relit_frame *relit = &gl->relit;
    if (frame == &relit->frame || frame->sky.day_sphere.source != SQUALL_SPHERE_PICTURE ||
        !(frame->sky.day > 0))
        return frame;
    squall_sky_light light = light_of(gl, frame->sky.day_sphere.picture);
    if (light.cover == 0)
        return frame;

    /* Under a deck of cloud, the weather's own light comes back. */
    float open = frame->sky.day * (frame->field ? frame->field->zone_sunlight : 1) * light.cover;
    float dimming = squall_linear_from_srgb(frame->brightness), direct = frame->outdoors ? open : 0;
    relit->frame = *frame;
    relit->frame.ambient = squall_color_add(squall_color_scale(frame->ambient, 1 - open),
                                            squall_color_scale(light.ambient, open * dimming / light.cover));
    relit->frame.default_light =
        squall_color_mix(frame->default_light, squall_color_scale(light.glow, dimming), direct);
    relit->frame.default_direction =
        squall_vec3_normalize(squall_vec3_mix(frame->default_direction, light.toward_glow, direct));
    if (squall_color_luminance(light.sun) > 0)
        replace_suns(relit, &light, frame->sky.day, direct * dimming);
    return &relit->frame;
}
