/* Turns Assimp's materials into ours. */
#include "scene/assimp_reader.h"

#include "base/text.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

#define MOST_GLOW 1000.0F

static float number_of(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                       float otherwise)
{
    float value = 0;
    bool found =
        aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned){1}) == aiReturn_SUCCESS;
    return found && isfinite(value) ? value : otherwise;
}

static int whole_number_of(const struct aiMaterial *material, const char *key, unsigned type, unsigned index)
{
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, &(unsigned){1});
    return value;
}

static struct aiString text_of(const struct aiMaterial *material, const char *key, unsigned type,
                               unsigned index)
{
    struct aiString text = {0};
    aiGetMaterialString(material, key, type, index, &text);
    return text;
}

static squall_color color_of(const squall_assimp_source *source, const struct aiMaterial *material,
                             const char *key, unsigned type, unsigned index, float otherwise)
{
    struct aiColor4D read = {otherwise, otherwise, otherwise, 1};
    aiGetMaterialColor(material, key, type, index, &read);
    squall_color color = {fminf(fmaxf(read.r, 0), MOST_GLOW), fminf(fmaxf(read.g, 0), MOST_GLOW),
                          fminf(fmaxf(read.b, 0), MOST_GLOW)};
    return source->linear ? color : squall_color_from_srgb(color);
}

/* ---- Textures ---- */

/* Most formats name a picture within the file as `*0`, and FBX by the file that it once was. Materials that
 * share one share one copy of it. */
static squall_texture_source find_picture(const squall_assimp_source *source, const char *name)
{
    for (unsigned i = 0; i < source->scene->mNumTextures; i++) {
        const struct aiTexture *within = source->scene->mTextures[i];
        char key[16];
        squall_format(key, sizeof key, "*%u", i);
        if (strcmp(name, key) != 0 &&
            strcmp(squall_path_name(name), squall_path_name(within->mFilename.data)) != 0)
            continue;
        if (within->mHeight || !within->pcData) /* A height marks raw pixels. */
            break;
        if (!source->embedded[i].path)
            source->embedded[i] = squall_builder_embed(source->builder, i, within->pcData, within->mWidth);
        return source->embedded[i];
    }
    return (squall_texture_source){.path = squall_builder_find_texture(source->builder, name)};
}

static squall_texture_wrap wrap_of(int mode)
{
    return mode == aiTextureMapMode_Clamp    ? SQUALL_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? SQUALL_WRAP_MIRROR
                                             : SQUALL_WRAP_REPEAT;
}

static squall_texture_source read_texture(const squall_assimp_source *source,
                                          const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString name = text_of(material, AI_MATKEY_TEXTURE(type, 0));
    if (!name.data[0])
        return (squall_texture_source){0};
    squall_texture_source texture = find_picture(source, name.data);
    texture.wrap_u = wrap_of(whole_number_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    texture.wrap_v = wrap_of(whole_number_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0)));
    return texture;
}

/* Assimp scales and turns about a picture's centre, with v upward; we do about its top left corner. */
static void read_placement(const struct aiMaterial *material, enum aiTextureType type,
                           squall_material_layer *layer)
{
    float read[5];
    unsigned count = SQUALL_COUNT(read);
    if (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), read, &count) != aiReturn_SUCCESS ||
        count < SQUALL_COUNT(read) || !isfinite(read[0] + read[1] + read[2] + read[3] + read[4]))
        return;
    float sine = sinf(-read[4]);
    float cosine = cosf(read[4]);
    layer->scale[0] = read[2];
    layer->scale[1] = read[3];
    layer->rotation = read[4];
    layer->offset[0] = read[0] - read[2] / 2 * (sine - cosine + 1);
    layer->offset[1] = read[3] / 2 * (sine + cosine - 1) + 1 - read[3] - read[1];
}

static squall_material_layer read_layer(const squall_assimp_source *source, const struct aiMaterial *from,
                                        enum aiTextureType type)
{
    squall_material_layer layer = squall_layer_of(read_texture(source, from, type));
    layer.second_uv = whole_number_of(from, AI_MATKEY_UVWSRC(type, 0)) == 1;
    read_placement(from, type, &layer);
    return layer;
}

/* ---- Materials ---- */

static void read_blend(const struct aiMaterial *from, squall_material *material)
{
    float opacity = squall_clamp(number_of(from, AI_MATKEY_OPACITY, 1), 0, 1);
    /* Older exporters often write an opacity of 0 for none at all. */
    bool blended = opacity > 0 && opacity < 1;
    if (blended)
        material->blend = SQUALL_BLEND_ALPHA;
    else if (aiGetMaterialTextureCount(from, aiTextureType_OPACITY))
        material->blend = SQUALL_BLEND_CUT_OUT;
    material->alpha = blended ? opacity : 1;
    if (material->blend != SQUALL_BLEND_OPAQUE)
        material->layers[0].texture.alpha = SQUALL_ALPHA_STORED;
}

/* Or else from the exponent of a Blinn-Phong highlight. Assimp gives a roughness of 1 for none. */
static float read_roughness(const struct aiMaterial *from, float otherwise)
{
    float exponent = number_of(from, AI_MATKEY_SHININESS, 0);
    float given = number_of(from, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    return given < 1 ? fmaxf(given, 0) : exponent > 0 ? powf(2 / (exponent + 2), 0.25F) : otherwise;
}

/* In these formats a picture takes the place of the colour or the number. */
squall_material squall_assimp_read_material(const squall_assimp_source *source, const struct aiMaterial *from)
{
    static const enum aiTextureType types[SQUALL_MAP_COUNT] = {
        [SQUALL_MAP_NORMAL] = aiTextureType_NORMALS,
        [SQUALL_MAP_OCCLUSION] = aiTextureType_AMBIENT_OCCLUSION,
        [SQUALL_MAP_ROUGHNESS] = aiTextureType_DIFFUSE_ROUGHNESS,
        [SQUALL_MAP_METALNESS] = aiTextureType_METALNESS,
        [SQUALL_MAP_EMISSIVE] = aiTextureType_EMISSIVE,
    };
    squall_material material = squall_material_default();
    squall_material_layer *maps = material.maps;
    for (int map = 0; map < SQUALL_MAP_COUNT; map++)
        if (types[map] != aiTextureType_NONE)
            maps[map] = read_layer(source, from, types[map]);
    material.layers[0] = read_layer(source, from, aiTextureType_DIFFUSE);
    material.layer_count = material.layers[0].texture.path != NULL;
    if (material.layer_count == 0)
        material.color = color_of(source, from, AI_MATKEY_COLOR_DIFFUSE, 1);
    material.roughness =
        maps[SQUALL_MAP_ROUGHNESS].texture.path ? 1 : read_roughness(from, material.roughness);
    material.metalness = maps[SQUALL_MAP_METALNESS].texture.path
                             ? 1
                             : squall_clamp(number_of(from, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
    material.emissive = color_of(source, from, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (maps[SQUALL_MAP_EMISSIVE].texture.path && squall_color_luminance(material.emissive) == 0)
        material.emissive = (squall_color){1, 1, 1};
    material.two_sided = whole_number_of(from, AI_MATKEY_TWOSIDED) != 0;
    material.sway = squall_sway_by_name(text_of(from, AI_MATKEY_NAME).data);
    read_blend(from, &material);
    return material;
}
