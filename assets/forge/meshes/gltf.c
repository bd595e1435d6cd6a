/* Writes a mesh as binary glTF: a node to each level of detail, with `lit`, `daylit` and what turns below it,
 * and one `collider`. Pictures stay outside the file, so that all meshes share them. */
#include "mesh.h"

#include "base/text.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Lamplight is brighter than white, so that it blooms. */
static const double GLOW_STRENGTH = 3;

/* A mill turns once in this many seconds, in a wind of this many metres a second. */
static const float TURN_SECONDS = 8, TURN_WIND = 5;

enum { UNSIGNED_SHORT = 5123, FLOAT = 5126, ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };

typedef struct stored_vertex {
    squall_vec3 position, normal;
    float uv[2];
    uint16_t color[4];
} stored_vertex;

/* The items of one of glTF's arrays. */
typedef struct list {
    squall_buffer json;
    int count;
} list;

enum { ROOTS, NODES, MESHES, MATERIALS, TEXTURES, IMAGES, ACCESSORS, VIEWS, ANIMATIONS, LISTS };

typedef struct document {
    squall_host host;
    list lists[LISTS];
    squall_buffer binary;
    int materials[FORGE_STUFFS]; /* One more than each one's index; 0 until it is used. */
    double sway;
} document;

/* Returns the new item's index. */
SQUALL_PRINTF(2) static int add(list *items, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    squall_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    squall_buffer_format(&items->json, "%s%s", items->count ? "," : "", text);
    return items->count++;
}

static int add_texture(document *file, const char *name, const char *ending)
{
    return add(&file->lists[TEXTURES], "{\"source\":%d}",
               add(&file->lists[IMAGES], "{\"uri\":\"../textures/%s%s\"}", name, ending));
}

static int add_material(document *file, const forge_recipe *recipe)
{
    list keys = {.json.host = &file->host};
    const char *picture = recipe->picture ? recipe->picture : recipe->name;
    int texture = add_texture(file, picture, recipe->look == FORGE_CUT_OUT ? ".png" : ".jpg");
    if (recipe->glow[0] > 0)
        add(&keys, "\"emissiveTexture\":{\"index\":%d}", texture);
    add(&keys,
        "\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%d},\"metallicFactor\":%g,"
        "\"roughnessFactor\":%g}",
        texture, recipe->metalness, recipe->roughness);
    if (recipe->look == FORGE_TILING || recipe->uneven)
        add(&keys, "\"normalTexture\":{\"index\":%d}", add_texture(file, picture, "_normal.jpg"));
    if (recipe->look == FORGE_CUT_OUT)
        add(&keys, "\"alphaMode\":\"MASK\",\"doubleSided\":true,\"extras\":{\"sway\":%g}", file->sway);
    if (recipe->glow[0] > 0)
        add(&keys,
            "\"emissiveFactor\":[%g,%g,%g],\"extensions\":{\"KHR_materials_emissive_strength\":{"
            "\"emissiveStrength\":%g}}",
            recipe->glow[0], recipe->glow[1], recipe->glow[2], GLOW_STRENGTH);
    int index = add(&file->lists[MATERIALS], "{\"name\":\"%s\",%s}", recipe->name, keys.json.text);
    squall_buffer_free(&keys.json);
    return index;
}

static void pad(squall_buffer *buffer, char filler)
{
    while (buffer->length % 4)
        squall_buffer_add_bytes(buffer, &filler, 1);
}

static uint16_t as_short(float value)
{
    return (uint16_t)lroundf(squall_clamp(value, 0, 1) * UINT16_MAX);
}

/* Returns the first of four accessors: position, normal, texture coordinates and colour. */
static int add_vertices(document *file, const forge_part *part)
{
    int view = add(&file->lists[VIEWS],
                   "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"byteStride\":%zu,\"target\":%d}",
                   file->binary.length, part->corner_count * sizeof(stored_vertex), sizeof(stored_vertex),
                   ARRAY_BUFFER);
    squall_vec3 low = part->corners[0].position;
    squall_vec3 high = low;
    for (const forge_corner *corner = part->corners; corner < part->corners + part->corner_count; corner++) {
        squall_vec3 at = corner->position;
        squall_vec3 normal = squall_vec3_length(corner->normal) > 0 ? corner->normal : (squall_vec3){0, 1, 0};
        stored_vertex vertex = {
            at,
            normal,
            {corner->uv[0], corner->uv[1]},
            {as_short(corner->color.r), as_short(corner->color.g), as_short(corner->color.b), UINT16_MAX}};
        squall_buffer_add_bytes(&file->binary, &vertex, sizeof vertex);
        low = (squall_vec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
        high = (squall_vec3){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
    }
    char bounds[160];
    squall_format(bounds, sizeof bounds, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", low.x, low.y,
                  low.z, high.x, high.y, high.z);
    const struct {
        size_t offset;
        int type, width;
        const char *more;
    } attributes[] = {
        {offsetof(stored_vertex, position), FLOAT, 3, bounds},
        {offsetof(stored_vertex, normal), FLOAT, 3, ""},
        {offsetof(stored_vertex, uv), FLOAT, 2, ""},
        {offsetof(stored_vertex, color), UNSIGNED_SHORT, 4, ",\"normalized\":true"},
    };
    int first = file->lists[ACCESSORS].count;
    for (size_t i = 0; i < SQUALL_COUNT(attributes); i++)
        add(&file->lists[ACCESSORS],
            "{\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%zu,\"type\":\"VEC%d\"%s}",
            view, attributes[i].offset, attributes[i].type, part->corner_count, attributes[i].width,
            attributes[i].more);
    return first;
}

static int add_indices(document *file, const forge_part *part)
{
    size_t size = part->index_count * sizeof *part->indices;
    int view = add(&file->lists[VIEWS], "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}",
                   file->binary.length, size, ELEMENT_ARRAY_BUFFER);
    squall_buffer_add_bytes(&file->binary, part->indices, size);
    pad(&file->binary, 0);
    return add(&file->lists[ACCESSORS],
               "{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"SCALAR\"}", view,
               UNSIGNED_SHORT, part->index_count);
}

/* Adds a node to `siblings`, unless it would be empty. */
static void add_node(document *file, list *siblings, const char *name, const forge_part parts[FORGE_STUFFS],
                     const list *children)
{
    list primitives = {.json.host = &file->host};
    for (int stuff = 0; stuff < FORGE_STUFFS; stuff++) {
        if (!parts[stuff].index_count)
            continue;
        if (!file->materials[stuff])
            file->materials[stuff] = 1 + add_material(file, &forge_recipes[stuff]);
        int first = add_vertices(file, &parts[stuff]);
        add(&primitives,
            "{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"TEXCOORD_0\":%d,\"COLOR_0\":%d},\"indices\":%d,"
            "\"material\":%d}",
            first, first + 1, first + 2, first + 3, add_indices(file, &parts[stuff]),
            file->materials[stuff] - 1);
    }
    if (primitives.count) {
        char below[64] = "";
        if (children && children->count)
            squall_format(below, sizeof below, ",\"children\":[%s]", children->json.text);
        int mesh = add(&file->lists[MESHES], "{\"primitives\":[%s]}", primitives.json.text);
        add(siblings, "%d", add(&file->lists[NODES], "{\"name\":\"%s\",\"mesh\":%d%s}", name, mesh, below));
    }
    squall_buffer_free(&primitives.json);
}

static bool has_any(const forge_part parts[FORGE_STUFFS])
{
    for (int stuff = 0; stuff < FORGE_STUFFS; stuff++)
        if (parts[stuff].index_count)
            return true;
    return false;
}

/* Returns its node, whose child takes the parts back to the hub from where they were drawn. */
static int add_hub(document *file, list *siblings, const forge_part parts[FORGE_STUFFS], squall_vec3 hub)
{
    static const char format[] = "{\"translation\":[%.9g,%.9g,%.9g],\"children\":[%d]}";
    list turning = {.json.host = &file->host};
    list *nodes = &file->lists[NODES];
    add_node(file, &turning, "turning", parts, NULL);
    squall_buffer_free(&turning.json);
    int node =
        add(nodes, format, hub.x, hub.y, hub.z, add(nodes, format, -hub.x, -hub.y, -hub.z, nodes->count - 1));
    add(siblings, "%d", node);
    return node;
}

static int add_keys(document *file, const void *values, size_t size, size_t count, const char *members)
{
    int view = add(&file->lists[VIEWS], "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                   file->binary.length, size);
    squall_buffer_add_bytes(&file->binary, values, size);
    return add(&file->lists[ACCESSORS], "{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,%s}", view,
               FLOAT, count, members);
}

static void add_turn(document *file, const list *channels, squall_vec3 axle)
{
    enum { QUARTERS = 4 };
    float times[QUARTERS + 1], turns[QUARTERS + 1][4];
    for (int i = 0; i <= QUARTERS; i++) {
        float half_angle = SQUALL_PI * (float)i / QUARTERS;
        squall_vec3 axis = squall_vec3_scale(axle, sinf(half_angle));
        times[i] = TURN_SECONDS * (float)i / QUARTERS;
        memcpy(turns[i], (const float[]){axis.x, axis.y, axis.z, cosf(half_angle)}, sizeof turns[i]);
    }
    char scalars[80];
    squall_format(scalars, sizeof scalars, "\"type\":\"SCALAR\",\"min\":[0],\"max\":[%g]", TURN_SECONDS);
    int input = add_keys(file, times, sizeof times, QUARTERS + 1, scalars);
    add(&file->lists[ANIMATIONS],
        "{\"name\":\"turn\",\"extras\":{\"wind\":%g},\"samplers\":[{\"input\":%d,\"output\":%d}],"
        "\"channels\":[%s]}",
        TURN_WIND, input, add_keys(file, turns, sizeof turns, QUARTERS + 1, "\"type\":\"VEC4\""),
        channels->json.text);
}

static void write_file(const document *file, const char *path)
{
    static const char *const names[LISTS] = {NULL,     "nodes",     "meshes",      "materials", "textures",
                                             "images", "accessors", "bufferViews", "animations"};
    squall_buffer json = {.host = &file->host};
    squall_buffer_format(
        &json,
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Squall's forge\"},"
        "\"extensionsUsed\":[\"KHR_materials_emissive_strength\"],\"scene\":0,\"scenes\":[{\"nodes\":[%s]}]",
        file->lists[ROOTS].json.text);
    for (int i = NODES; i < LISTS; i++)
        if (file->lists[i].count)
            squall_buffer_format(&json, ",\"%s\":[%s]", names[i], file->lists[i].json.text);
    squall_buffer_format(&json, ",\"buffers\":[{\"byteLength\":%zu}]}", file->binary.length);
    pad(&json, ' ');

    const struct {
        char magic[4];
        uint32_t version, length;
    } header = {"glTF", 2, (uint32_t)(28 + json.length + file->binary.length)};
    const struct {
        uint32_t length;
        char type[4];
    } chunks[] = {{(uint32_t)json.length, "JSON"}, {(uint32_t)file->binary.length, "BIN"}};
    FILE *out = fopen(path, "wb");
    if (!out || !fwrite(&header, sizeof header, 1, out) || !fwrite(&chunks[0], sizeof *chunks, 1, out) ||
        !fwrite(json.text, json.length, 1, out) || !fwrite(&chunks[1], sizeof *chunks, 1, out) ||
        !fwrite(file->binary.text, file->binary.length, 1, out) || fclose(out) != 0)
        forge_fail("cannot write %s", path);
    squall_buffer_free(&json);
}

void forge_mesh_save(const forge_mesh *mesh, const char *path, double sway)
{
    static const char *const levels[FORGE_LEVELS] = {"lod0", "lod1", "lod2", "lod3"};
    document file = {.host = squall_host_adopt(NULL), .sway = sway};
    file.binary.host = &file.host;
    for (int i = 0; i < LISTS; i++)
        file.lists[i].json.host = &file.host;
    list channels = {.json.host = &file.host};
    for (int level = 0; level < FORGE_LEVELS; level++) {
        list children = {.json.host = &file.host};
        add_node(&file, &children, "lit", mesh->parts[level][FORGE_LIT], NULL);
        add_node(&file, &children, "daylit", mesh->parts[level][FORGE_DAYLIT], NULL);
        if (has_any(mesh->parts[level][FORGE_TURNING]))
            add(&channels, "{\"sampler\":0,\"target\":{\"node\":%d,\"path\":\"rotation\"}}",
                add_hub(&file, &children, mesh->parts[level][FORGE_TURNING], mesh->hub));
        add_node(&file, &file.lists[ROOTS], levels[level], mesh->parts[level][FORGE_ALWAYS], &children);
        squall_buffer_free(&children.json);
    }
    add_node(&file, &file.lists[ROOTS], "collider", mesh->parts[0][FORGE_COLLIDER], NULL);
    if (channels.count)
        add_turn(&file, &channels, mesh->axle);
    squall_buffer_free(&channels.json);
    write_file(&file, path);
    for (int i = 0; i < LISTS; i++)
        squall_buffer_free(&file.lists[i].json);
    squall_buffer_free(&file.binary);
}
