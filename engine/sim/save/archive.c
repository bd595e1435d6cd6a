#include "sim/save/archive.h"

#include "base/assert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void refuse(squall_archive *archive, const char *key)
{
    if (!archive->status)
        archive->status = squall_fail(archive->error, SQUALL_BAD_FILE, "the save is damaged at \"%s\"",
                                      key ? key : "a list's item");
}

/* When reading, finds the next value's node; otherwise NULL. */
static const squall_node *step_to(squall_archive *archive, const char *key, squall_node_type type)
{
    const squall_node *parent = archive->open[archive->depth];
    size_t index = archive->next_item[archive->depth]++;
    const squall_node *node = parent && key ? squall_node_find(parent, key) : NULL;
    archive->absent = archive->status || !parent || (key && !node);
    if (archive->absent)
        return NULL;
    if (!key && index < parent->count)
        node = parent->children[index];
    if (node && node->type == type)
        return node;
    refuse(archive, key);
    return NULL;
}

static const squall_node *enter(squall_archive *archive, const char *key, squall_node_type type)
{
    const squall_node *node = step_to(archive, key, type);
    SQUALL_ASSERT(archive->depth + 1 < (int)SQUALL_COUNT(archive->open));
    archive->open[++archive->depth] = node;
    archive->next_item[archive->depth] = 0;
    archive->is_list[archive->depth] = type == SQUALL_NODE_LIST;
    squall_json *json = node ? archive->echo : archive->json;
    if (json)
        (type == SQUALL_NODE_MAP ? squall_json_begin_object : squall_json_begin_array)(json, key);
    return node;
}

void squall_archive_begin(squall_archive *archive, const char *key)
{
    enter(archive, key, SQUALL_NODE_MAP);
}

void squall_archive_end(squall_archive *archive)
{
    squall_json *json = archive->open[archive->depth--] ? archive->echo : archive->json;
    if (json)
        squall_json_end(json);
}

size_t squall_archive_begin_list(squall_archive *archive, const char *key, size_t count, size_t most)
{
    const squall_node *node = enter(archive, key, SQUALL_NODE_LIST);
    if (node && node->count > most)
        refuse(archive, key);
    return archive->item_count[archive->depth] = archive->json              ? count
                                                 : node && !archive->status ? node->count
                                                                            : 0;
}

bool squall_archive_next_record(squall_archive *archive)
{
    if (!archive->is_list[archive->depth])
        squall_archive_end(archive);
    bool more = !archive->status && archive->next_item[archive->depth] < archive->item_count[archive->depth];
    if (more)
        squall_archive_begin(archive, NULL);
    else
        squall_archive_end(archive);
    return more;
}

static void archive_number(squall_archive *archive, const char *key, double *value, double min, double max,
                           bool single)
{
    const squall_node *node = step_to(archive, key, SQUALL_NODE_SCALAR);
    double number = 0;
    if (node && squall_parse_number(node->text, &number) && number >= min && number <= max)
        *value = number;
    else if (!archive->absent)
        refuse(archive, key);
    squall_json *json = node ? archive->echo : archive->json;
    if (json && single)
        squall_json_float(json, key, (float)*value);
    else if (json)
        squall_json_double(json, key, *value);
}

void squall_archive_double(squall_archive *archive, const char *key, double *value, double min, double max)
{
    archive_number(archive, key, value, min, max, false);
}

void squall_archive_float(squall_archive *archive, const char *key, float *value, float min, float max)
{
    double number = *value;
    double rounding = 1e-5 * ((double)max - min);
    archive_number(archive, key, &number, min - rounding, max + rounding, true);
    *value = (float)number;
}

void squall_archive_int(squall_archive *archive, const char *key, int *value, int min, int max)
{
    double number = *value;
    squall_archive_double(archive, key, &number, min, max);
    *value = (int)number;
}

void squall_archive_count(squall_archive *archive, const char *key, int64_t *value)
{
    double number = (double)*value;
    squall_archive_double(archive, key, &number, -0x1p53, 0x1p53);
    *value = (int64_t)number;
}

void squall_archive_bool(squall_archive *archive, const char *key, bool *value)
{
    int number = *value;
    squall_archive_int(archive, key, &number, 0, 1);
    *value = number;
}

void squall_archive_text(squall_archive *archive, const char *key, const char **value)
{
    const squall_node *node = step_to(archive, key, SQUALL_NODE_SCALAR);
    if (node && !node->quoted && strcmp(node->text, "null") != 0)
        refuse(archive, key);
    if (!archive->json)
        *value = node && node->quoted ? node->text : NULL;
    squall_json *json = node ? archive->echo : archive->json;
    if (json)
        squall_json_text(json, key, *value);
}

void squall_archive_bits(squall_archive *archive, const char *key, uint64_t *value)
{
    char digits[17];
    const char *text = digits;
    squall_format(digits, sizeof digits, "%016" PRIx64, *value);
    squall_archive_text(archive, key, &text);
    if (text)
        *value = strtoull(text, NULL, 16);
    else
        refuse(archive, key);
}

void squall_archive_point(squall_archive *archive, const char *key, squall_point *value)
{
    double *numbers[] = {&value->x, &value->y, &value->z};
    squall_archive_begin_list(archive, key, 3, 3);
    for (size_t i = 0; i < 3; i++)
        squall_archive_double(archive, NULL, numbers[i], -2 * SQUALL_WORLD_LIMIT, 2 * SQUALL_WORLD_LIMIT);
    squall_archive_end(archive);
}

static void archive_triple(squall_archive *archive, const char *key, float *const numbers[3])
{
    squall_archive_begin_list(archive, key, 3, 3);
    for (size_t i = 0; i < 3; i++)
        squall_archive_float(archive, NULL, numbers[i], -(float)SQUALL_WORLD_LIMIT,
                             (float)SQUALL_WORLD_LIMIT);
    squall_archive_end(archive);
}

void squall_archive_vec3(squall_archive *archive, const char *key, squall_vec3 *value)
{
    archive_triple(archive, key, (float *[]){&value->x, &value->y, &value->z});
}

void squall_archive_color(squall_archive *archive, const char *key, squall_color *value)
{
    archive_triple(archive, key, (float *[]){&value->r, &value->g, &value->b});
}

void squall_archive_fade(squall_archive *archive, const char *key, squall_fade *value, float min, float max)
{
    squall_archive_begin_list(archive, key, 3, 3);
    squall_archive_float(archive, NULL, &value->value, min, max);
    squall_archive_float(archive, NULL, &value->target, min, max);
    squall_archive_float(archive, NULL, &value->seconds_left, 0, SQUALL_LONGEST_FADE_SECONDS);
    squall_archive_end(archive);
}

void squall_archive_weather(squall_archive *archive, const char *key, const squall_weather **value,
                            bool required)
{
    const char *name = NULL;
    if (archive->json && *value && !archive->status)
        archive->status = archive->name_weather(archive, value, &name);
    squall_archive_text(archive, key, &name);
    if (archive->json)
        return;
    *value = NULL;
    if (name && !archive->status)
        archive->status = archive->name_weather(archive, value, &name);
    else if (required)
        refuse(archive, key);
}
