/* The files are compared as they were written. The list is of what a scene does not use, so a new key
 * counts as part of it until it is added here, and the worst that can happen is a slower reload. */
#include "tools/common/scene_edits.h"

#include <string.h>

static const char *const keys_outside_scene[] = {
    "name",    "description", "start",   "clock",  "location", "calendar", "sky",      "fog",    "light",
    "suns",    "weather",     "climate", "events", "ambience", "reverb",   "emitters", "lights", "sounds",
    "portals", "regions",     "script",  "forces", "look",     "cameras",  NULL};

/* What the scene only collides with or keeps scatter from, and what poses an item of the scenery. */
static const char *const unseen_keys[] = {"water", "colliders", "catch_planes", NULL};
static const char *const posing_keys[] = {"position", "rotation", "scale", "size", "color", NULL};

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

static bool same_key(const squall_node *a, const squall_node *b, const char *key)
{
    return same_node(squall_node_find(a, key), squall_node_find(b, key));
}

static bool is_only_posed(const squall_zone *a, const squall_zone *b)
{
    bool alike = a->scenery.count == b->scenery.count;
    for (size_t i = 0; alike && i < a->scenery.count; i++)
        for (size_t field = 0; alike && field < squall_scenery_table.field_count; field++) {
            const char *key = squall_scenery_table.fields[field].name;
            alike = squall_name_index(posing_keys, key) >= 0 ||
                    same_key(a->scenery.items[i].node, b->scenery.items[i].node, key);
        }
    return alike;
}

static bool same_pose(const squall_placed_prefab *a, const squall_placed_prefab *b)
{
    return same_key(a->node, b->node, "position") && same_key(a->node, b->node, "on_ground") &&
           same_key(a->node, b->node, "rotation") && same_key(a->node, b->node, "scale");
}

/* Roads, rivers and scatter must be laid anew, and so must a row whose length on the map may change. */
static bool can_be_posed(const squall_placed_prefab *was, const squall_placed_prefab *is)
{
    const squall_zone *prefab = is->prefab.prefab;
    bool keeps_lengths =
        was->scale == is->scale && was->rotation.x == is->rotation.x && was->rotation.z == is->rotation.z;
    for (const squall_path *path = prefab->paths.items; path < prefab->paths.items + prefab->paths.count;
         path++)
        if (path->flatten || path->river || path->material || !keeps_lengths)
            return false;
    return !prefab->scatter.count;
}

/* A prefab's own file may have changed too. */
static squall_scene_edit compare_copies(const squall_zone *a, const squall_zone *b)
{
    if (a->prefabs.count != b->prefabs.count)
        return SQUALL_SCENE_CHANGED;
    squall_scene_edit edit = SQUALL_SCENE_SAME;
    for (size_t i = 0; i < a->prefabs.count; i++) {
        const squall_placed_prefab *was = &a->prefabs.items[i], *is = &b->prefabs.items[i];
        if (was->prefab.prefab->expansion.hash != is->prefab.prefab->expansion.hash)
            return SQUALL_SCENE_CHANGED;
        if (same_pose(was, is))
            continue;
        if (!can_be_posed(was, is))
            return SQUALL_SCENE_CHANGED;
        edit = SQUALL_SCENE_MOVED;
    }
    return edit;
}

squall_scene_edit squall_compare_scenes(const squall_zone *a, const squall_zone *b)
{
    squall_scene_edit edit = compare_copies(a, b);
    for (size_t i = 0; edit != SQUALL_SCENE_CHANGED && i < squall_zone_table.field_count; i++) {
        const char *key = squall_zone_table.fields[i].name;
        if (squall_name_index(keys_outside_scene, key) >= 0 || strcmp(key, "prefabs") == 0 ||
            same_key(a->header.node, b->header.node, key))
            continue;
        if (squall_name_index(unseen_keys, key) < 0 && !(strcmp(key, "scenery") == 0 && is_only_posed(a, b)))
            return SQUALL_SCENE_CHANGED;
        edit = SQUALL_SCENE_MOVED;
    }
    return edit;
}
