#include "stage/set.h"

#include "stage/noise.h"

bool squall_set_init(squall_set *set, const squall_device *device, const squall_scene *scene)
{
    static const squall_contents nothing = {0};
    const squall_contents *contents = scene ? squall_scene_contents(scene) : &nothing;
    *set = (squall_set){.device = device, .scene = scene, .contents = contents, .skins = {.device = device}};
    if (!squall_models_init(&set->models, device, contents))
        return false;
    if (!contents->land_count)
        return true;
    set->grounds = squall_alloc(&device->host, contents->land_count, sizeof *set->grounds);
    for (size_t i = 0; i < contents->land_count; i++)
        if (!set->grounds || !squall_ground_init(&set->grounds[i], device, &contents->lands[i]))
            return false;
    return true;
}

void squall_set_free(squall_set *set)
{
    if (!set->device)
        return;
    for (size_t i = 0; set->grounds && i < set->contents->land_count; i++)
        squall_ground_free(&set->grounds[i], set->device);
    squall_free(&set->device->host, set->grounds);
    squall_models_free(&set->models, set->device);
    squall_skins_free(&set->skins);
    set->device->gl.DeleteTextures(1, &set->noise);
    *set = (squall_set){0};
}

bool squall_set_rearrange(squall_set *set, const squall_scene *scene)
{
    squall_models_free(&set->models, set->device);
    set->scene = scene;
    set->contents = squall_scene_contents(scene);
    for (size_t i = 0; i < set->contents->land_count; i++)
        set->grounds[i].land = &set->contents->lands[i];
    if (!squall_models_init(&set->models, set->device, set->contents))
        return false;
    if (set->skins.quality)
        squall_models_dress(&set->models, &set->skins);
    return true;
}

static bool load_noise(squall_set *set)
{
    const squall_device *device = set->device;
    squall_picture picture;
    if (!squall_stage_noise(&device->host, &picture))
        return false;
    if (!set->noise)
        device->gl.GenTextures(1, &set->noise);
    squall_device_bind_texture(device, SQUALL_UNIT_NOISE, set->noise);
    squall_skins_upload(&set->skins, picture, SQUALL_SKIN_NORMALS, -1, 0);
    squall_free(&device->host, picture.pixels);
    return true;
}

void squall_set_dress(squall_set *set, squall_take *take)
{
    if (set->skins.quality == take->quality)
        return;
    squall_skins_unload(&set->skins);
    set->skins.quality = take->quality;
    set->skins.anisotropic = take->anisotropic;
    squall_models_dress(&set->models, &set->skins);
    bool dressed = load_noise(set);
    for (size_t i = 0; dressed && i < set->contents->land_count; i++)
        dressed = squall_land_maps_dress(&set->grounds[i].maps, &set->skins, &set->contents->lands[i]);
    if (!dressed) {
        set->skins.quality = NULL;
        (void)squall_fail_memory(&take->error);
    }
}

void squall_set_draw(squall_set *set, squall_take *take, const squall_lens *lens)
{
    static const squall_model_pass passes[] = {
        [SQUALL_LENS_CAMERA] = SQUALL_PASS_OPAQUE,
        [SQUALL_LENS_SHADOW] = SQUALL_PASS_SHADOW,
        [SQUALL_LENS_LAMP] = SQUALL_PASS_LAMP_SHADOW,
        [SQUALL_LENS_COVER] = SQUALL_PASS_COVER,
    };
    squall_models_look(&set->models, take, lens);
    squall_models_draw(&set->models, take, passes[lens->purpose]);
    if (lens->purpose == SQUALL_LENS_CAMERA)
        squall_models_draw(&set->models, take, SQUALL_PASS_CUT_OUT);
    for (size_t i = 0; i < set->contents->land_count; i++)
        squall_ground_draw(&set->grounds[i], take, lens);
}
