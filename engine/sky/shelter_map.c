/* The frame's shelter map as a texture; and for a host, which has no unit to spare, under the sky map. */
#include "sky/passes.h"

enum { SIDE = SQUALL_SHELTER_SIDE };

/* A half float tells heights apart to a few centimetres, up to some tens of metres from where they count. */
static const double LEVEL_STEP_METRES = 16;

const squall_shelter_map *squall_shelter_map_upload(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    const squall_shelter_map *map = squall_frame_shelter(context->frame);
    if (map && map->digest != kept->shelter_digest) {
        squall_gpu_texture_make(
            context->gpu, &kept->shelter_texels,
            (squall_gpu_texture_desc){.width = SIDE, SIDE, .filter = SQUALL_FILTER_NEAREST});
        squall_gpu_texture_write(context->gpu, &kept->shelter_texels, 0, 0, map->texels);
        kept->shelter_digest = map->digest;
    }
    return map;
}

void squall_shelter_map_pack(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    const squall_shelter_map *map = squall_shelter_map_upload(context);
    squall_gpu_texture_desc sky = kept->sky_map.desc, atlas = sky;
    context->shelter = (struct squall_shelter_values){.sky_share = 1};
    if (!map || !sky.width)
        return;
    int rows = (SIDE * SIDE + sky.width - 1) / sky.width;
    atlas.height += rows;
    squall_point corner = map->corner;
    corner.y = round(context->view.eye.y / LEVEL_STEP_METRES) * LEVEL_STEP_METRES;
    context->shelter = (struct squall_shelter_values){squall_point_from(context->view.eye, corner),
                                                      (float)sky.height / (float)atlas.height};

    uint64_t key = map->digest + (uint64_t)(int64_t)corner.y;
    if (squall_gpu_texture_make(context->gpu, &kept->host_sky_map, atlas) || key != kept->packed_shelter) {
        squall_gpu_pass pass = squall_sky_lut_pass("shelter", "sky/shelter_map.frag", &kept->host_sky_map);
        pass.target.viewport = (squall_rectangle){0, sky.height, sky.width, rows};
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("shelter_texels", &kept->shelter_texels),
                        SQUALL_FLOATS("shelter_corner", (float)map->first[0],
                                      (float)(map->corner.y - corner.y), (float)map->first[1]),
                        SQUALL_FLOATS("sky_size", (float)sky.width, (float)sky.height));
        squall_sky_draw(context, &pass, 1);
    }
    kept->packed_shelter = key;
    squall_gpu_copy(context->gpu, &kept->host_sky_map, &kept->sky_map);
}
