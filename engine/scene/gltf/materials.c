/* A file's materials, with their textures. */
#include "scene/gltf/document.h"

/* The format's own numbers for a sampler's settings. */
enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static const float MOST_SWAY = 100; /* Metres. */
static const float MOST_GLOW = 1000, MOST_NORMAL_SCALE = 100;

/* Materials that share a picture share one copy of it, and one warning if it is missing. */
static squall_texture_source read_image(squall_gltf *gltf, const json_t *reference)
{
    size_t index = 0;
    const json_t *image = squall_gltf_item(gltf, "images", reference, &index);
    if (!image)
        return (squall_texture_source){0};
    squall_texture_source *source = &gltf->images[index].source;
    if (gltf->images[index].read)
        return *source;
    gltf->images[index].read = true;
    const char *uri = squall_gltf_text(image, "uri");
    squall_cursor bytes = uri[0] ? squall_gltf_uri_data(gltf, uri) : squall_gltf_view(gltf, image);
    char name[SQUALL_PATH_BYTES];
    if (!bytes.failed && squall_builder_allows(gltf->builder, gltf->image_bytes, bytes.left,
                                               SQUALL_MAX_MESH_FILE_BYTES, "bytes of pictures")) {
        gltf->image_bytes += bytes.left;
        *source = squall_builder_embed(gltf->builder, index, bytes.at, bytes.left);
    } else if (squall_gltf_ok(gltf) && uri[0] && squall_gltf_uri_name(uri, name)) {
        source->path = squall_builder_find_texture(gltf->builder, name);
    }
    return *source;
}

static squall_texture_wrap wrap_of(size_t mode)
{
    return mode == CLAMP_TO_EDGE     ? SQUALL_WRAP_CLAMP
           : mode == MIRRORED_REPEAT ? SQUALL_WRAP_MIRROR
                                     : SQUALL_WRAP_REPEAT;
}

static squall_texture_source read_texture(squall_gltf *gltf, const json_t *reference)
{
    const json_t *texture = squall_gltf_item(gltf, "textures", reference, &(size_t){0});
    const json_t *webp = squall_gltf_extension(texture, "EXT_texture_webp");
    const json_t *sampler =
        squall_gltf_item(gltf, "samplers", json_object_get(texture, "sampler"), &(size_t){0});
    squall_texture_source source = read_image(gltf, json_object_get(webp ? webp : texture, "source"));
    source.wrap_u = wrap_of(squall_gltf_whole(gltf, sampler, "wrapS", 0));
    source.wrap_v = wrap_of(squall_gltf_whole(gltf, sampler, "wrapT", 0));
    source.nearest = squall_gltf_whole(gltf, sampler, "magFilter", 0) == NEAREST;
    return source;
}

static squall_material_layer read_layer(squall_gltf *gltf, const json_t *owner, const char *key,
                                        squall_gltf_material *into)
{
    const json_t *info = json_object_get(owner, key);
    const json_t *transform = squall_gltf_extension(info, "KHR_texture_transform");
    squall_material_layer layer = squall_layer_of(read_texture(gltf, json_object_get(info, "index")));
    squall_gltf_numbers(transform, "scale", layer.scale, 2);
    squall_gltf_numbers(transform, "offset", layer.offset, 2);
    layer.rotation = -squall_gltf_number(transform, "rotation", 0);
    size_t set = squall_gltf_whole(gltf, transform, "texCoord", squall_gltf_whole(gltf, info, "texCoord", 0));
    layer.second_uv = set > 0;
    into->second_uv_set = set > 0 ? set : into->second_uv_set;
    return layer;
}

static float share_of(const json_t *object, const char *key, float otherwise)
{
    return squall_clamp(squall_gltf_number(object, key, otherwise), 0, 1);
}

static squall_color color_of(const json_t *object, const char *key, float otherwise, float *alpha)
{
    float read[] = {otherwise, otherwise, otherwise, 1};
    squall_gltf_numbers(object, key, read, SQUALL_COUNT(read));
    if (alpha)
        *alpha = squall_clamp(read[3], 0, 1);
    return (squall_color){squall_clamp(read[0], 0, MOST_GLOW), squall_clamp(read[1], 0, MOST_GLOW),
                          squall_clamp(read[2], 0, MOST_GLOW)};
}

static void read_metallic_roughness(squall_gltf *gltf, const json_t *from, squall_gltf_material *into)
{
    squall_material *material = &into->material;
    material->color = color_of(from, "baseColorFactor", 1, &material->alpha);
    material->layers[0] = read_layer(gltf, from, "baseColorTexture", into);
    material->metalness = share_of(from, "metallicFactor", 1);
    material->roughness = share_of(from, "roughnessFactor", 1);
    material->maps[SQUALL_MAP_ROUGHNESS] = material->maps[SQUALL_MAP_METALNESS] =
        read_layer(gltf, from, "metallicRoughnessTexture", into);
}

static void read_specular_glossiness(squall_gltf *gltf, const json_t *from, squall_gltf_material *into)
{
    squall_material *material = &into->material;
    material->specular_glossiness = true;
    material->color = color_of(from, "diffuseFactor", 1, &material->alpha);
    material->layers[0] = read_layer(gltf, from, "diffuseTexture", into);
    material->specular = color_of(from, "specularFactor", 1, NULL);
    material->roughness = 1 - share_of(from, "glossinessFactor", 1);
    material->maps[SQUALL_MAP_ROUGHNESS] = read_layer(gltf, from, "specularGlossinessTexture", into);
    material->maps[SQUALL_MAP_ROUGHNESS].texture.alpha = SQUALL_ALPHA_STORED;
}

static void read_maps(squall_gltf *gltf, const json_t *from, squall_gltf_material *into)
{
    squall_material *material = &into->material;
    const json_t *glass = squall_gltf_extension(from, "KHR_materials_transmission");
    float strength = squall_gltf_number(squall_gltf_extension(from, "KHR_materials_emissive_strength"),
                                        "emissiveStrength", 1);
    material->maps[SQUALL_MAP_NORMAL] = read_layer(gltf, from, "normalTexture", into);
    material->normal_scale =
        squall_clamp(squall_gltf_number(json_object_get(from, "normalTexture"), "scale", 1),
                     -MOST_NORMAL_SCALE, MOST_NORMAL_SCALE);
    material->maps[SQUALL_MAP_OCCLUSION] = read_layer(gltf, from, "occlusionTexture", into);
    material->occlusion_strength = share_of(json_object_get(from, "occlusionTexture"), "strength", 1);
    material->maps[SQUALL_MAP_EMISSIVE] = read_layer(gltf, from, "emissiveTexture", into);
    material->emissive =
        squall_color_scale(color_of(from, "emissiveFactor", 0, NULL), squall_clamp(strength, 0, MOST_GLOW));
    material->maps[SQUALL_MAP_TRANSMISSION] = read_layer(gltf, glass, "transmissionTexture", into);
    material->transmission = share_of(glass, "transmissionFactor", 0);
}

static void read_alpha(const json_t *from, squall_material *material)
{
    const char *mode = squall_gltf_text(from, "alphaMode");
    material->blend = strcmp(mode, "BLEND") == 0  ? SQUALL_BLEND_ALPHA
                      : strcmp(mode, "MASK") == 0 ? SQUALL_BLEND_CUT_OUT
                                                  : SQUALL_BLEND_OPAQUE;
    material->alpha_cutoff = squall_max(squall_gltf_number(from, "alphaCutoff", material->alpha_cutoff), 0);
    if (material->blend == SQUALL_BLEND_OPAQUE)
        material->alpha = 1;
    else
        material->layers[0].texture.alpha = SQUALL_ALPHA_STORED;
}

squall_gltf_material squall_gltf_read_material(squall_gltf *gltf, const json_t *reference)
{
    squall_gltf_material read = {squall_material_default(), .second_uv_set = 1};
    const json_t *from = squall_gltf_item(gltf, "materials", reference, &(size_t){0});
    if (!from)
        return read;
    squall_material *material = &read.material;
    const json_t *older = squall_gltf_extension(from, "KHR_materials_pbrSpecularGlossiness");
    if (older)
        read_specular_glossiness(gltf, older, &read);
    else
        read_metallic_roughness(gltf, json_object_get(from, "pbrMetallicRoughness"), &read);
    material->layer_count = material->layers[0].texture.path != NULL;
    read_maps(gltf, from, &read);
    read_alpha(from, material);
    material->two_sided = json_is_true(json_object_get(from, "doubleSided"));
    material->unlit = squall_gltf_extension(from, "KHR_materials_unlit") != NULL;
    float by_name = squall_sway_by_name(squall_gltf_text(from, "name"));
    material->sway =
        squall_clamp(squall_gltf_number(json_object_get(from, "extras"), "sway", by_name), 0, MOST_SWAY);
    return read;
}
