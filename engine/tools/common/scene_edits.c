/* The files are compared as they were written. The list is of what a scene does not use, so a new key
 * counts as part of it until it is added here, and the worst that can happen is a slower reload. */
#include "tools/common/scene_edits.h"

#include <string.h>

static const char *const keys_outside_scene[] = {
    "name",   "description", "start",  "clock",   "location", "calendar", "sky",
    "fog",    "light",       "suns",   "weather", "climate",  "events",   "ambience",
    "reverb", "emitters",    "lights", "sounds",  "portals",  "regions",  "script",
};

static bool is_outside_scene(const char *key)
{
    for (size_t i = 0; i < SQUALL_COUNT(keys_outside_scene); i++)
        if (strcmp(key, keys_outside_scene[i]) == 0)
            return true;
    return false;
}

static bool same_node(const squall_node *a, const squall_node *b)
{
    if (!a || !b)
        return a == b;
    if (a->type != b->type || a->count != b->count || strcmp(a->source->folder, b->source->folder) != 0)
        return false;
    if (a->type == SQUALL_NODE_SCALAR)
        return a->quoted == b->quoted && strcmp(a->text, b->text) == 0;
    size_t children = a->type == SQUALL_NODE_MAP ? 2 * a->count : a->count;
    for (size_t i = 0; i < children; i++)
        if (!same_node(a->children[i], b->children[i]))
            return false;
    return true;
}

bool squall_zones_share_scene(const squall_zone *a, const squall_zone *b)
{
    for (size_t i = 0; i < squall_zone_table.field_count; i++) {
        const char *key = squall_zone_table.fields[i].name;
        if (!is_outside_scene(key) &&
            !same_node(squall_node_find(a->header.node, key), squall_node_find(b->header.node, key)))
            return false;
    }
    return true;
}
