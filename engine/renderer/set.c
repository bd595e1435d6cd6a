#include "renderer/set.h"

#include "renderer/noise.h"

static void free_grounds(const squall_device *device, squall_ground *grounds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        squall_ground_free(&grounds[i], device);
    squall_free(&device->host, grounds);
}

/* `former`, which may be NULL, is taken over whole if its land was alike, and otherwise for its pictures. */
static bool lay_ground(squall_ground *ground, const squall_device *device, const squall_terrain *land,
                       squall_ground *former)
{
    if (!former)
        return squall_ground_init(ground, device, land);
    if (squall_terrains_alike(former->land, land)) {
        *ground = *former;
        ground->land = land;
        *former = (squall_ground){0};
        return true;
    }
    squall_terrain_pictures pictures = former->maps.pictures;
    former->maps.pictures.texture = 0;
    squall_ground_free(former, device);
    bool laid = squall_ground_init(ground, device, land);
    ground->maps.pictures = pictures;
    return laid;
}

static bool lay_grounds(squall_set *set)
{
    const squall_contents *contents = set->contents;
    squall_ground *former = set->grounds;
    size_t former_count = set->ground_count;
    set->ground_count = 0;
    set->grounds = contents->terrain_count
                       ? squall_alloc(&set->device->host, contents->terrain_count, sizeof *set->grounds)
                       : NULL;
    bool laid = set->grounds || !contents->terrain_count;
    for (size_t i = 0; laid && i < contents->terrain_count; i++)
        laid = lay_ground(&set->grounds[set->ground_count++], set->device, contents->terrains[i],
                          i < former_count ? &former[i] : NULL);
    free_grounds(set->device, former, former_count);
    return laid;
}

bool squall_set_init(squall_set *set, const squall_device *device, const squall_scene *scene)
{
    static const squall_contents nothing = {0};
    const squall_contents *contents = scene ? squall_scene_contents(scene) : &nothing;
    *set = (squall_set){.device = device, .scene = scene, .contents = contents, .skins = {.device = device}};
    return squall_models_init(&set->models, device, contents) && lay_grounds(set);
}

void squall_set_free(squall_set *set)
{
    if (!set->device)
        return;
    free_grounds(set->device, set->grounds, set->ground_count);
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
    set->dressed = false;
    return squall_models_init(&set->models, set->device, set->contents) && lay_grounds(set);
}

void squall_set_doubt_pictures(squall_set *set)
{
    squall_skins_doubt(&set->skins);
    set->dressed = false;
}

static bool load_noise(squall_set *set)
{
    const squall_device *device = set->device;
    squall_picture picture;
    if (!squall_renderer_noise(&device->host, &picture))
        return false;
    if (!set->noise)
        device->gl.GenTextures(1, &set->noise);
    squall_device_bind_texture(device, SQUALL_UNIT_NOISE, set->noise);
    squall_skins_upload(&set->skins, picture, SQUALL_SKIN_NORMALS, -1, 0);
    squall_free(&device->host, picture.pixels);
    return true;
}

static bool change_quality(squall_set *set, const squall_take *take)
{
    squall_skins_unload(&set->skins);
    set->skins.quality = take->quality;
    set->skins.anisotropic = take->anisotropic;
    return load_noise(set);
}

void squall_set_dress(squall_set *set, squall_take *take)
{
    bool same_quality = set->skins.quality == take->quality;
    if (same_quality && set->dressed)
        return;
    set->dressed = same_quality || change_quality(set, take);
    squall_models_dress(&set->models, &set->skins);
    for (size_t i = 0; set->dressed && i < set->ground_count; i++)
        set->dressed =
            squall_terrain_maps_dress(&set->grounds[i].maps, &set->skins, set->contents->terrains[i]);
    if (!set->dressed) {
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
    for (size_t i = 0; i < set->ground_count; i++)
        squall_ground_draw(&set->grounds[i], take, lens);
}
