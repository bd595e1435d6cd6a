/* Where a file's bytes are: URIs, buffers, and the views of them, which meshoptimizer may have packed. */
#include "base/text.h"
#include "scene/gltf/document.h"

#include <ctype.h>
#ifndef SQUALL_FEW_FORMATS
#include <meshoptimizer.h>
#endif
#include <stdlib.h>

enum { LONGEST_PACKED_ELEMENT = 256 }; /* Bytes. */

squall_cursor squall_gltf_uri_data(squall_gltf *gltf, const char *uri)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = squall_starts_with(uri, "data:") ? strstr(uri, ";base64,") : NULL;
    unsigned char *bytes = text ? squall_gltf_alloc(gltf, strlen(text), 1) : NULL;
    if (!bytes)
        return (squall_cursor){.failed = true};
    unsigned char values[UINT8_MAX + 1] = {0}; /* Plus one. */
    for (size_t i = 0; digits[i]; i++)
        values[(unsigned char)digits[i]] = (unsigned char)(i + 1);
    size_t size = 0;
    unsigned bits = 0, held = 0;
    for (text = strchr(text, ',') + 1; *text; text++) {
        unsigned value = values[(unsigned char)*text];
        if (!value)
            continue;
        bits = bits << 6 | (value - 1);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (unsigned char)(bits >> held);
        }
    }
    return (squall_cursor){.at = bytes, .left = size};
}

bool squall_gltf_uri_name(const char *uri, char name[SQUALL_PATH_BYTES])
{
    size_t length = 0;
    for (; *uri && length + 1 < SQUALL_PATH_BYTES; length++) {
        char digits[3] = {0};
        bool escaped = uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        name[length] = (char)(escaped ? strtol(memcpy(digits, uri + 1, 2), NULL, 16) : *uri);
        uri += escaped ? 3 : 1;
    }
    name[length] = '\0';
    return !*uri;
}

static void load_buffer(squall_gltf *gltf, const char *uri, squall_gltf_buffer *buffer)
{
    buffer->bytes = uri[0] ? squall_gltf_uri_data(gltf, uri) : gltf->binary;
    if (!uri[0] || !buffer->bytes.failed || !squall_gltf_ok(gltf))
        return;
    char folder[SQUALL_PATH_BYTES], name[SQUALL_PATH_BYTES], path[SQUALL_PATH_BYTES];
    squall_path_folder(folder, gltf->builder->path);
    squall_bytes file = {0};
    squall_status status = SQUALL_NOT_FOUND;
    if (squall_gltf_uri_name(uri, name) && squall_path_join(path, folder, name))
        status = squall_file_read(gltf->builder->arena->host, path,
                                  SQUALL_MAX_MESH_FILE_BYTES - gltf->file_bytes, &file, NULL);
    if (status == SQUALL_TOO_BIG)
        squall_builder_fail(gltf->builder, status, "with \"%s\" it is over the limit of %d MB", name,
                            SQUALL_MAX_MESH_FILE_BYTES >> 20);
    else if (status == SQUALL_NO_MEMORY)
        squall_builder_fail(gltf->builder, status, "out of memory");
    else if (status != SQUALL_OK)
        squall_gltf_fail(gltf, "cannot read its buffer \"%s\"", name);
    gltf->file_bytes += file.size;
    *buffer = (squall_gltf_buffer){{.at = file.data, .left = file.size}, file.data};
}

/* `range` gives a buffer, an offset and a length. */
static squall_cursor bytes_in(squall_gltf *gltf, const json_t *range)
{
    size_t index = 0;
    const json_t *buffer = squall_gltf_item(gltf, "buffers", json_object_get(range, "buffer"), &index);
    if (buffer && !gltf->buffers[index].bytes.at)
        load_buffer(gltf, squall_gltf_text(buffer, "uri"), &gltf->buffers[index]);
    squall_cursor rest = buffer ? gltf->buffers[index].bytes : (squall_cursor){0};
    size_t offset = squall_gltf_whole(gltf, range, "byteOffset", 0);
    size_t length = squall_gltf_whole(gltf, range, "byteLength", 0);
    if (rest.at && offset <= rest.left && length <= rest.left - offset)
        return (squall_cursor){.at = rest.at + offset, .left = length};
    squall_gltf_fail(gltf, "a buffer is missing or cut short");
    return (squall_cursor){.failed = true};
}

/* ---- EXT_meshopt_compression ----
 * The library asserts that a stride suits its task, so each is checked first. */

#ifndef SQUALL_FEW_FORMATS

static bool unfilter(void *elements, size_t count, size_t stride, const char *filter)
{
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(elements, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(elements, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0)
        meshopt_decodeFilterExp(elements, count, stride);
    else
        return !filter[0] || strcmp(filter, "NONE") == 0;
    return true;
}

static bool decode(void *elements, size_t count, size_t stride, const json_t *packing, squall_cursor packed)
{
    const char *mode = squall_gltf_text(packing, "mode");
    if (strcmp(mode, "ATTRIBUTES") == 0)
        return stride > 0 && stride % 4 == 0 && stride <= LONGEST_PACKED_ELEMENT &&
               meshopt_decodeVertexBuffer(elements, count, stride, packed.at, packed.left) == 0 &&
               unfilter(elements, count, stride, squall_gltf_text(packing, "filter"));
    if (stride != sizeof(uint16_t) && stride != sizeof(uint32_t))
        return false;
    if (strcmp(mode, "TRIANGLES") == 0)
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(elements, count, stride, packed.at, packed.left) == 0;
    return strcmp(mode, "INDICES") == 0 &&
           meshopt_decodeIndexSequence(elements, count, stride, packed.at, packed.left) == 0;
}

static squall_cursor unpack(squall_gltf *gltf, const json_t *packing)
{
    squall_cursor packed = bytes_in(gltf, packing);
    size_t count = squall_gltf_whole(gltf, packing, "count", 0);
    size_t stride = squall_gltf_whole(gltf, packing, "byteStride", 0);
    unsigned char *elements = squall_gltf_alloc(gltf, count, stride);
    if (elements && decode(elements, count, stride, packing, packed))
        return (squall_cursor){.at = elements, .left = count * stride};
    squall_gltf_fail(gltf, "its EXT_meshopt_compression data is damaged");
    return (squall_cursor){.failed = true};
}

#endif

squall_cursor squall_gltf_view(squall_gltf *gltf, const json_t *owner)
{
    size_t index = 0;
    const json_t *view = squall_gltf_item(gltf, "bufferViews", json_object_get(owner, "bufferView"), &index);
    if (!view)
        return (squall_cursor){.failed = true};
    if (gltf->views[index].at)
        return gltf->views[index];
#ifndef SQUALL_FEW_FORMATS
    const json_t *packing = squall_gltf_extension(view, "EXT_meshopt_compression");
    if (packing)
        return gltf->views[index] = unpack(gltf, packing);
#endif
    return gltf->views[index] = bytes_in(gltf, view);
}
