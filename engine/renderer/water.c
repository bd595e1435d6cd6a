#include "renderer/water.h"

static bool sees(const squall_take *take, const squall_water *water)
{
    squall_vec3 centre = squall_point_from(water->position, take->camera.origin);
    squall_vec3 half = {water->size[0] / 2, 0, water->size[1] / 2};
    /* From the air, the underside of water overhead is not drawn. */
    return (centre.y < 0 || take->frame->camera.underwater) &&
           squall_lens_sees_box(&take->camera, (squall_box){squall_vec3_subtract(centre, half),
                                                            squall_vec3_add(centre, half)});
}

bool squall_water_in_view(const squall_take *take)
{
    for (size_t i = 0; i < take->frame->water_count; i++)
        if (sees(take, take->frame->waters[i]))
            return true;
    return false;
}

static void draw_surface(squall_take *take, const squall_water *water, const squall_lamps *lamps,
                         squall_textures *pictures)
{
    const squall_device *device = take->device;
    squall_point eye = take->camera.origin;
    unsigned features = take->lighting_features & (SQUALL_WITH_SHADOWS | SQUALL_WITH_WET);
    features |= squall_lamps_feature(lamps, squall_take_whole_view(take));
    features |= water->position.y >= eye.y ? SQUALL_WITH_UNDERWATER : 0U;
    if (water->picture.name) {
        features |= SQUALL_WITH_FIRST_LAYER;
        take->gl->ActiveTexture(GL_TEXTURE0 + SQUALL_UNIT_FIRST_LAYER);
        squall_texture picture =
            squall_textures_get(pictures, device, water->picture, GL_REPEAT, SQUALL_STAND_IN_WHITE);
        squall_device_bind_texture(device, SQUALL_UNIT_FIRST_LAYER, picture.id);
    }
    GLuint program = squall_take_use(take, SQUALL_PROGRAM_WATER, features, &take->camera);
    if (!program)
        return;
    const float picture_place[] = {
        (float)squall_wrap((eye.x - water->position.x) / water->tile - water->scroll[0], 1),
        (float)squall_wrap((eye.z - water->position.z) / water->tile - water->scroll[1], 1), 1 / water->tile,
        0};
    squall_uniform_vec4s(device, program, "picture_place", picture_place, 1);
    squall_uniform_color(device, program, "water_color", water->color);
    squall_uniform_color(device, program, "deep_color", water->fog_color);
    squall_uniform_float(device, program, "opacity", water->opacity);
    squall_lamps_send(lamps, take, program, squall_take_whole_view(take));
    squall_take_draw_sheet(take, program, &take->camera, water->position, water->size);
}

void squall_water_draw(squall_take *take, const squall_lamps *lamps, squall_textures *pictures)
{
    take->gl->Enable(GL_DEPTH_TEST);
    take->gl->DepthMask(GL_TRUE);
    for (size_t i = 0; i < take->frame->water_count; i++)
        if (sees(take, take->frame->waters[i]))
            draw_surface(take, take->frame->waters[i], lamps, pictures);
    take->gl->DepthMask(GL_FALSE);
    take->gl->Disable(GL_DEPTH_TEST);
}
