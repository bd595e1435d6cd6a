/* Opens a file: its container, its JSON and its extensions. */
#include "scene/gltf/document.h"

#include "base/text.h"

#include <float.h>

enum {
    MOST_JSON_VALUES = 4000000,
    MOST_UNPACKED_MEGABYTES = 512,
    LONGEST_LIST = 300, /* Characters of extensions' names in a message. */
};

static const char *const read_extensions[] = {
    "EXT_mesh_gpu_instancing",
#ifndef SQUALL_FEW_FORMATS
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
#endif
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
};

void *squall_gltf_alloc(squall_gltf *gltf, size_t count, size_t size)
{
    void *memory = squall_gltf_ok(gltf) ? squall_arena_alloc(&gltf->scratch, count, size) : NULL;
    if (gltf->scratch.full)
        squall_builder_fail(gltf->builder, SQUALL_TOO_BIG, "it unpacks to over the limit of %d MB",
                            MOST_UNPACKED_MEGABYTES);
    if (!memory)
        squall_builder_fail(gltf->builder, SQUALL_NO_MEMORY, "out of memory");
    return memory;
}

/* ---- Values ---- */

const json_t *squall_gltf_extension(const json_t *object, const char *name)
{
    const json_t *extension = json_object_get(json_object_get(object, "extensions"), name);
    const size_t known = SQUALL_COUNT(read_extensions);
    return extension && squall_gltf_place(name, read_extensions, known) < known ? extension : NULL;
}

static bool is_whole_below(const json_t *value, double limit)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < limit && number == floor(number);
}

const json_t *squall_gltf_item(squall_gltf *gltf, const char *list, const json_t *reference, size_t *index)
{
    const json_t *items = json_object_get(gltf->root, list);
    if (reference && !is_whole_below(reference, (double)json_array_size(items)))
        squall_gltf_fail(gltf, "it names one of its %s that it lacks", list);
    if (!reference || !squall_gltf_ok(gltf))
        return NULL;
    *index = (size_t)json_number_value(reference);
    return json_array_get(items, *index);
}

size_t squall_gltf_whole(squall_gltf *gltf, const json_t *object, const char *key, size_t otherwise)
{
    const json_t *value = json_object_get(object, key);
    if (is_whole_below(value, UINT32_MAX))
        return (size_t)json_number_value(value);
    if (value)
        squall_gltf_fail(gltf, "a %s is not a whole number from 0 to 4 billion", key);
    return otherwise;
}

const char *squall_gltf_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static float float_of(const json_t *value, float otherwise)
{
    return json_is_number(value) ? (float)fmin(fmax(json_number_value(value), -FLT_MAX), FLT_MAX) : otherwise;
}

float squall_gltf_number(const json_t *object, const char *key, float otherwise)
{
    return float_of(json_object_get(object, key), otherwise);
}

void squall_gltf_numbers(const json_t *object, const char *key, float *numbers, size_t count)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < count; i++)
        numbers[i] = float_of(json_array_get(list, i), numbers[i]);
}

size_t squall_gltf_place(const char *text, const char *const *names, size_t count)
{
    size_t place = 0;
    while (place < count && strcmp(text, names[place]) != 0)
        place++;
    return place;
}

/* ---- Opening ---- */

/* Returns the JSON, and keeps any binary chunk. */
static squall_cursor open_container(squall_gltf *gltf, squall_bytes file)
{
    squall_cursor cursor = {.at = file.data, .left = file.size};
    if (!squall_cursor_match(&cursor, "glTF"))
        return cursor;
    squall_cursor_take(&cursor,
                       2 * sizeof(uint32_t)); /* The version and the length, which what follows gives too. */
    size_t json_length = squall_cursor_u32(&cursor);
    squall_cursor_u32(&cursor); /* "JSON" */
    squall_cursor json = squall_cursor_take(&cursor, json_length);
    if (json.failed)
        squall_gltf_fail(gltf, "the glTF file is damaged or cut short");
    size_t binary_length = squall_cursor_u32(&cursor);
    if (squall_cursor_u32(&cursor) == 0x4e4942) /* "BIN" */
        gltf->binary = squall_cursor_take(&cursor, binary_length);
    return json;
}

/* Some exporters write names in their system's own encoding, which Jansson would refuse. */
static void mend_encoding(char *text, size_t size)
{
    for (size_t i = 0, length = 1; i < size; i += length ? length : 1) {
        length = (unsigned char)text[i] <= INT8_MAX ? 1 : squall_utf8_decode(text + i, &(int32_t){0});
        if (!length)
            text[i] = '?';
    }
}

static json_t *parse(squall_gltf *gltf, squall_bytes file)
{
    squall_cursor json = open_container(gltf, file);
    mend_encoding((char *)file.data + (json.at - file.data), json.left);
    squall_cursor_take(&json, squall_byte_order_mark(json.at, json.left));
    size_t values = 0;
    for (size_t i = 0; i < json.left; i++)
        values += json.at[i] == ',' || json.at[i] == '[' || json.at[i] == '{';
    if (!squall_builder_allows(gltf->builder, 0, values, MOST_JSON_VALUES, "values in its JSON"))
        return NULL;
    json_error_t error;
    json_t *root = json_loadb((const char *)json.at, json.left,
                              JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    if (!root)
        squall_gltf_fail(gltf, "not valid glTF (line %d: %s)", error.line, error.text);
    return root;
}

/* Those of one of the file's lists of extensions that are not read, between commas; or NULL. */
static const char *unread_among(squall_gltf *gltf, const char *key)
{
    const json_t *list = json_object_get(gltf->root, key);
    const size_t known = SQUALL_COUNT(read_extensions);
    char names[LONGEST_LIST] = "";
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        size_t length = strlen(names);
        if (name && squall_gltf_place(name, read_extensions, known) == known)
            squall_format(names + length, sizeof names - length, "%s%s", length ? ", " : "", name);
    }
    return names[0] ? squall_builder_keep(gltf->builder, names, strlen(names) + 1, 1) : NULL;
}

static void *one_to_each(squall_gltf *gltf, const char *list, size_t size)
{
    return squall_gltf_alloc(gltf, json_array_size(json_object_get(gltf->root, list)), size);
}

static void read_document(squall_gltf *gltf)
{
    const char *version = squall_gltf_text(json_object_get(gltf->root, "asset"), "version");
    const char *required = unread_among(gltf, "extensionsRequired");
    if (version[0] != '2')
        squall_gltf_fail(gltf, "not valid glTF (its version is \"%s\", and not 2.0)", version);
    if (required)
        squall_gltf_fail(gltf, "it requires %s, which Squall does not read; export it without", required);
    gltf->builder->unread = unread_among(gltf, "extensionsUsed");
    gltf->buffers = one_to_each(gltf, "buffers", sizeof *gltf->buffers);
    gltf->views = one_to_each(gltf, "bufferViews", sizeof *gltf->views);
    gltf->accessors = one_to_each(gltf, "accessors", sizeof *gltf->accessors);
    gltf->images = one_to_each(gltf, "images", sizeof *gltf->images);
    gltf->nodes = one_to_each(gltf, "nodes", sizeof *gltf->nodes);
    gltf->skins = one_to_each(gltf, "skins", sizeof *gltf->skins);
    if (squall_gltf_ok(gltf)) {
        squall_gltf_read_scene(gltf);
        squall_gltf_read_animations(gltf);
    }
    for (size_t i = 0; gltf->buffers && i < json_array_size(json_object_get(gltf->root, "buffers")); i++)
        squall_free(gltf->scratch.host, gltf->buffers[i].file);
    squall_arena_free(&gltf->scratch);
}

bool squall_gltf_read(squall_builder *builder, squall_bytes file)
{
    squall_gltf gltf = {
        .builder = builder,
        .scratch = {.host = builder->arena->host, .limit = (size_t)MOST_UNPACKED_MEGABYTES << 20},
        .file_bytes = file.size};
    json_t *root = parse(&gltf, file);
    gltf.root = root;
    /* Version 1 has maps where 2 has lists. */
    bool is_ours = !json_is_object(json_object_get(root, "meshes"));
    if (is_ours)
        read_document(&gltf);
    json_decref(root);
    return is_ours;
}
