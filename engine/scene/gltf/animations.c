/* A file's animations, as clips. */
#include "scene/gltf/document.h"

static const float MOST_WIND = 1000; /* Metres a second. */

static const float *keep_numbers(squall_gltf *gltf, const squall_gltf_accessor *accessor)
{
    float *numbers = squall_builder_add_keys(gltf->builder, accessor->count * accessor->components);
    for (size_t i = 0; numbers && i < accessor->count; i++)
        squall_gltf_element(accessor, i, numbers + i * accessor->components, accessor->components);
    return numbers;
}

/* One that moves nothing in the scene, or that only an extension can read, is left out. */
static void read_channel(squall_gltf *gltf, const json_t *source, const json_t *samplers)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    const json_t *target = json_object_get(source, "target");
    size_t index = 0, path = squall_gltf_place(squall_gltf_text(target, "path"), paths, SQUALL_COUNT(paths));
    if (!squall_gltf_item(gltf, "nodes", json_object_get(target, "node"), &index) ||
        path == SQUALL_COUNT(paths))
        return;
    const squall_gltf_node *node = &gltf->nodes[index];
    const size_t widths[] = {3, 4, 3, node->weight_count};
    if (!node->joint || !widths[path])
        return;

    const json_t *sampler = json_array_get(samplers, squall_gltf_whole(gltf, source, "sampler", 0));
    squall_gltf_accessor times = squall_gltf_open_accessor(gltf, sampler, "input");
    squall_gltf_accessor values = squall_gltf_open_accessor(gltf, sampler, "output");
    size_t interpolation = squall_gltf_place(squall_gltf_text(sampler, "interpolation"), interpolations,
                                             SQUALL_COUNT(interpolations)) %
                           SQUALL_COUNT(interpolations);
    if (times.components != 1 ||
        values.count * values.components <
            times.count * widths[path] * (interpolation == SQUALL_INTERPOLATE_CUBIC ? 3 : 1))
        squall_gltf_fail(gltf, "an animation lacks the times or the values of its keys");
    squall_builder_add_channel(
        gltf->builder,
        (squall_channel){.path = (squall_channel_path)path,
                         .target = path == SQUALL_PATH_WEIGHTS ? (uint32_t)node->first_weight : node->joint,
                         .interpolation = (squall_interpolation)interpolation,
                         .key_count = times.count,
                         .width = widths[path],
                         .times = keep_numbers(gltf, &times),
                         .values = keep_numbers(gltf, &values)});
}

void squall_gltf_read_animations(squall_gltf *gltf)
{
    const json_t *animations = json_object_get(gltf->root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *animation = json_array_get(animations, i),
                     *channels = json_object_get(animation, "channels");
        for (size_t j = 0; j < json_array_size(channels); j++)
            read_channel(gltf, json_array_get(channels, j), json_object_get(animation, "samplers"));
        float wind = squall_gltf_number(json_object_get(animation, "extras"), "wind", 0);
        squall_builder_end_clip(gltf->builder, (squall_clip){.name = squall_gltf_text(animation, "name"),
                                                             .wind = squall_clamp(wind, 0, MOST_WIND)});
    }
}
