#include "content/node.h"

#include "base/random.h"
#include "base/text.h"

#include <string.h>

const squall_node *squall_node_find(const squall_node *map, const char *key)
{
    for (size_t i = 0; map && map->type == SQUALL_NODE_MAP && i < map->count; i++)
        if (squall_same_name(map->children[2 * i]->text, key))
            return map->children[2 * i + 1];
    return NULL;
}

const squall_node *squall_node_of_key(const squall_node *map, const char *key)
{
    const squall_node *value = squall_node_find(map, key);
    return value ? value : map;
}

/* A ramp or a curve is written as a map, but is one value. */
static bool has_separate_keys(const squall_node *node)
{
    if (node->type != SQUALL_NODE_MAP || squall_node_find(node, "from"))
        return false;
    const char *first = node->count ? node->children[0]->text : "";
    const char *rest = first + strspn(first, "0123456789 ");
    bool is_time =
        rest != first && (*rest == ':' || squall_same_name(rest, "am") || squall_same_name(rest, "pm"));
    return !is_time && !squall_parse_number(first, &(double){0});
}

const squall_node *squall_node_merge(squall_arena *arena, const squall_node *over, const squall_node *under)
{
    if (!under || !has_separate_keys(over) || !has_separate_keys(under))
        return over;
    squall_node *merged = squall_arena_alloc(arena, 1, sizeof *merged);
    const squall_node **children =
        squall_arena_alloc(arena, 2 * (over->count + under->count), sizeof(void *));
    if (!merged || !children)
        return NULL;
    *merged = *over;
    merged->children = children;
    for (size_t i = 0; i < over->count; i++) {
        const squall_node *key = over->children[2 * i];
        *children++ = key;
        *children = squall_node_merge(arena, over->children[2 * i + 1], squall_node_find(under, key->text));
        if (!*children++)
            return NULL;
    }
    for (size_t i = 0; i < under->count; i++) {
        if (squall_node_find(over, under->children[2 * i]->text))
            continue;
        *children++ = under->children[2 * i];
        *children++ = under->children[2 * i + 1];
        merged->count++;
    }
    return merged;
}

bool squall_looks_like_hex_color(const char *text)
{
    if (text[0] != '#')
        return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    return (digits == 3 || digits == 6) && strchr(" ,]}\r\n", text[1 + digits]);
}

bool squall_node_is_empty(const squall_node *node)
{
    return node->type == SQUALL_NODE_SCALAR && !node->quoted &&
           (node->text[0] == '\0' || strcmp(node->text, "~") == 0 || squall_same_name(node->text, "null"));
}

uint64_t squall_node_hash(const squall_node *node, uint64_t hash)
{
    for (const char *letter = node->type == SQUALL_NODE_SCALAR ? node->text : ""; *letter; letter++)
        hash = squall_hash(hash + (unsigned char)*letter);
    size_t children = node->type == SQUALL_NODE_SCALAR ? 0 : node->count << (node->type == SQUALL_NODE_MAP);
    for (size_t i = 0; i < children; i++)
        hash = squall_node_hash(node->children[i], hash + 1);
    return hash;
}
