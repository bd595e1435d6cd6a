#include "renderer/gpu_scene.h"

#include "renderer/terrain_changes.h"

squall_gpu_scene squall_gpu_scene_empty(squall_gpu *gpu)
{
    static const squall_contents nothing = {0};
    return (squall_gpu_scene){
        .gpu = gpu, .contents = &nothing, .smoothest_metal = INFINITY, .textures.gpu = gpu};
}

static void free_terrains(squall_gpu *gpu, squall_gpu_terrain *terrains, size_t count)
{
    for (size_t i = 0; i < count; i++)
        squall_gpu_terrain_free(&terrains[i], gpu);
    squall_free(&gpu->host, terrains);
}

void squall_gpu_scene_free(squall_gpu_scene *scene)
{
    squall_free(&scene->gpu->host, scene->enclosure);
    squall_occluders_free(&scene->occluders, &scene->gpu->host);
    free_terrains(scene->gpu, scene->terrains, scene->terrain_count);
    squall_models_free(&scene->models, scene->gpu);
    squall_impostors_free(&scene->impostors, scene->gpu);
    squall_texture_cache_free(&scene->textures);
    squall_gpu_texture_free(scene->gpu, &scene->noise);
    squall_gpu_texture_free(scene->gpu, &scene->noise_without_mipmaps);
    *scene = squall_gpu_scene_empty(scene->gpu);
}

/* `former`, which may be NULL, is taken over whole if it was much alike, and otherwise for its materials'
 * textures. */
static bool make_terrain(squall_gpu_terrain *terrain, squall_gpu *gpu, const squall_terrain *source,
                         squall_gpu_terrain *former)
{
    squall_box changed;
    if (former && squall_terrains_differ_within(former->source, source, &changed)) {
        *terrain = *former;
        terrain->source = source;
        *former = (squall_gpu_terrain){0};
        return changed.min.x > changed.max.x || squall_gpu_terrain_update(terrain, gpu, &changed, true);
    }
    if (former) {
        terrain->maps.materials = former->maps.materials;
        former->maps.materials = (squall_terrain_pictures){0};
        squall_gpu_terrain_free(former, gpu);
    }
    return squall_gpu_terrain_init(terrain, gpu, source);
}

static double top_of(const squall_contents *contents)
{
    const double TALLEST_SCATTER = 60; /* Metres above its terrain. */
    double top = 0;
    for (size_t i = 0; i < contents->instance_count; i++)
        top = fmax(top, contents->instances[i]->pose.position.y + contents->instances[i]->bounds.max.y);
    for (size_t i = 0; i < contents->terrain_count; i++)
        top = fmax(top,
                   contents->terrains[i]->pose.position.y + contents->terrains[i]->highest + TALLEST_SCATTER);
    return top;
}

/* What is only partly metal counts as rough, and what has a roughness map as polished. */
static float roughness_as_metal(float metalness, float roughness, const squall_texture_source *map)
{
    return metalness == 0 ? INFINITY : metalness < 0.75F ? 1 : map->path ? 0 : roughness;
}

static float smoothest_metal_of(const squall_contents *contents)
{
    float least = INFINITY;
    for (size_t i = 0; i < contents->model_count; i++) {
        for (size_t j = 0; j < contents->models[i]->surface_count; j++) {
            const squall_material *each = contents->models[i]->surfaces[j]->material;
            least =
                fminf(least, roughness_as_metal(each->specular_glossiness ? 1 : each->metalness,
                                                each->roughness, &each->maps[SQUALL_MAP_ROUGHNESS].texture));
        }
    }
    for (size_t i = 0; i < contents->terrain_count; i++) {
        for (size_t j = 0; j < contents->terrains[i]->material_count; j++) {
            const squall_terrain_material *each = contents->terrains[i]->materials[j];
            least = fminf(least, roughness_as_metal(each->metalness, each->roughness,
                                                    &each->maps[SQUALL_MAP_ROUGHNESS]));
        }
    }
    return least;
}

bool squall_gpu_scene_update(squall_gpu_scene *scene, const squall_scene *source)
{
    squall_gpu_terrain *former = scene->terrains;
    size_t former_count = scene->terrain_count;
    const squall_contents *contents = squall_scene_contents(source);
    scene->top = top_of(contents);
    if (source == scene->source) { /* Only its scenery can have moved. */
        squall_culling_free(&scene->models.culling);
        return squall_culling_init(&scene->models.culling, &scene->gpu->host, contents);
    }
    squall_models_free(&scene->models, scene->gpu);
    squall_impostors_free(&scene->impostors, scene->gpu);
    scene->source = source;
    scene->contents = contents;
    scene->textures_loaded = false;
    scene->smoothest_metal = smoothest_metal_of(contents);
    scene->terrain_count = 0;
    scene->terrains = squall_alloc(&scene->gpu->host, contents->terrain_count + 1, sizeof *scene->terrains);
    bool made = scene->terrains && squall_models_init(&scene->models, scene->gpu, contents) &&
                squall_impostors_init(&scene->impostors, scene->gpu, contents);
    for (size_t i = 0; made && i < contents->terrain_count; i++)
        made = make_terrain(&scene->terrains[scene->terrain_count++], scene->gpu, contents->terrains[i],
                            i < former_count ? &former[i] : NULL);
    free_terrains(scene->gpu, former, former_count);
    return made;
}

static bool change_quality(squall_gpu_scene *scene, const squall_render_quality *quality)
{
    squall_texture_cache_empty(&scene->textures);
    squall_gpu_texture_free(scene->gpu, &scene->noise);
    scene->textures.largest_side = quality->texture_side;
    scene->textures.filter = quality->texture_filter;
    scene->textures.color_format = quality->color_format;
    scene->textures_quality = quality->level;
    squall_picture noise;
    if (!squall_noise_picture(&scene->gpu->host, &noise))
        return false;
    squall_gpu_texture_desc desc = {.width = noise.width, noise.height, .repeat_u = true, .repeat_v = true};
    squall_gpu_texture_make(scene->gpu, &scene->noise_without_mipmaps, desc);
    squall_gpu_texture_write(scene->gpu, &scene->noise_without_mipmaps, 0, 0, noise.pixels);
    squall_texture_cache_upload(&scene->textures, &scene->noise, desc, 0, noise, SQUALL_USE_DATA, 0);
    squall_free(&scene->gpu->host, noise.pixels);
    return true;
}

void squall_gpu_scene_load_textures(squall_gpu_scene *scene, const squall_render_quality *quality)
{
    bool same_quality = scene->noise.id && scene->textures_quality == quality->level;
    if (same_quality && scene->textures_loaded)
        return;
    bool loaded = same_quality || change_quality(scene, quality);
    squall_models_load_textures(&scene->models, &scene->textures, quality);
    squall_impostors_drop_atlases(&scene->impostors, scene->gpu);
    for (size_t i = 0; loaded && i < scene->terrain_count; i++)
        loaded = squall_terrain_maps_load_textures(&scene->terrains[i].maps, scene->terrains[i].source,
                                                   &scene->textures, quality);
    scene->textures_loaded = loaded;
    if (!loaded)
        squall_gpu_fail_memory(scene->gpu);
}

void squall_gpu_scene_draw(squall_render_context *context, const squall_frustum *frustum,
                           squall_gpu_target target)
{
    static const squall_model_pass passes[] = {
        [SQUALL_FRUSTUM_CAMERA] = SQUALL_PASS_OPAQUE,
        [SQUALL_FRUSTUM_SUN] = SQUALL_PASS_SUN_SHADOW,
        [SQUALL_FRUSTUM_LAMP] = SQUALL_PASS_LAMP_SHADOW,
        [SQUALL_FRUSTUM_COVER] = SQUALL_PASS_COVER,
    };
    squall_models_draw(context, frustum, passes[frustum->purpose], target);
    if (frustum->purpose == SQUALL_FRUSTUM_CAMERA)
        squall_models_draw(context, frustum, SQUALL_PASS_CUT_OUT, target);
    for (size_t i = 0; i < context->scene->terrain_count; i++)
        squall_gpu_terrain_draw(&context->scene->terrains[i], context, frustum, target);
    /* Last, for hills hide many of them. */
    if (frustum->purpose == SQUALL_FRUSTUM_CAMERA)
        squall_impostors_draw(context, frustum, target);
}
