#include "tools/editor/key_text.h"

#include "content/read.h"
#include "tools/authoring/transcribe.h"

_Static_assert((int)SQUALL_UI_MOST_KEYS == (int)SQUALL_MAX_KEYS, "a plot holds any curve");

/* The keys before an edit, with the nodes of those places and values that are written out. */
typedef struct spelt_keys {
    squall_ui_keys keys;
    const squall_node *places[SQUALL_MAX_KEYS], *values[SQUALL_MAX_KEYS];
} spelt_keys;

squall_ui_keys squall_keys_of(const squall_field *field, const void *value)
{
    const squall_curve *curve = value;
    const squall_gradient *gradient = value;
    bool of_colors = field->type == SQUALL_FIELD_GRADIENT;
    squall_ui_keys keys = {.count = of_colors ? gradient->count : curve->count};
    for (size_t i = 0; i < keys.count; i++)
        keys.items[i] =
            of_colors ? (squall_ui_key){gradient->at[i], .srgb = squall_color_to_srgb(gradient->value[i])}
                      : (squall_ui_key){curve->at[i], .value = curve->value[i]};
    return keys;
}

void squall_add_hex_color(squall_buffer *text, squall_color srgb)
{
    squall_buffer_format(text, "\"#%02lx%02lx%02lx\"", lroundf(squall_clamp(srgb.r, 0, 1) * 255),
                         lroundf(squall_clamp(srgb.g, 0, 1) * 255),
                         lroundf(squall_clamp(srgb.b, 0, 1) * 255));
}

/* A map's entries may be in any order, so each is read as a map of its own. */
static spelt_keys read_entries(squall_arena *arena, const squall_field *field, const squall_node *map)
{
    spelt_keys old = {.keys.count = map->count};
    for (size_t i = 0; i < map->count; i++) {
        squall_node entry = *map;
        entry.children += 2 * i;
        entry.count = entry.own_count = 1;
        union {
            squall_gradient gradient;
            squall_curve curve;
        } value = {0};
        squall_read_plain(&(squall_problems){.arena = arena}, field, &entry, &value);
        old.keys.items[i] = squall_keys_of(field, &value).items[0];
        old.places[i] = entry.children[0];
        old.values[i] = entry.children[1];
    }
    return old;
}

static spelt_keys spelling_of(squall_arena *arena, const squall_field *field, const void *value,
                              const squall_node *node)
{
    if (node && node->type == SQUALL_NODE_MAP)
        return read_entries(arena, field, node);
    spelt_keys old = {.keys = squall_keys_of(field, value)};
    for (size_t i = 0; node && i < old.keys.count; i++)
        old.values[i] = node->count == old.keys.count ? node->children[i] : old.keys.count == 1 ? node : NULL;
    return old;
}

static bool have_one_value(const squall_ui_key *a, const squall_ui_key *b)
{
    return a->value == b->value && a->srgb.r == b->srgb.r && a->srgb.g == b->srgb.g && a->srgb.b == b->srgb.b;
}

/* 1/3 should not have eight digits. */
static void add_place(const squall_transcriber *out, const squall_field *field, const spelt_keys *old,
                      float at)
{
    for (size_t i = 0; i < old->keys.count; i++)
        if (old->places[i] && old->keys.items[i].at == at) {
            squall_transcribe(out, old->places[i], NULL);
            return;
        }
    if (field->hourly)
        squall_library_write_field(out->library, &(squall_field){.type = SQUALL_FIELD_TIME},
                                   &(int){(int)lroundf(at * SQUALL_DAY_SECONDS)}, out->text);
    else
        squall_buffer_add_float(out->text, roundf(at * 1e4F) / 1e4F);
}

static void add_value(const squall_transcriber *out, const squall_field *field, const spelt_keys *old,
                      const squall_ui_key *key)
{
    size_t found = old->keys.count;
    for (size_t i = 0; i < old->keys.count; i++)
        if (have_one_value(&old->keys.items[i], key) &&
            (found == old->keys.count || old->keys.items[i].at == key->at))
            found = i;
    squall_color linear = squall_color_from_srgb(key->srgb);
    if (found < old->keys.count && old->values[found])
        squall_transcribe(out, old->values[found], NULL);
    else if (field->type == SQUALL_FIELD_CURVE)
        squall_buffer_add_float(out->text, key->value);
    else if (found < old->keys.count) /* A default's. */
        squall_library_write_field(out->library, &(squall_field){.type = SQUALL_FIELD_COLOR}, &linear,
                                   out->text);
    else
        squall_add_hex_color(out->text, key->srgb);
}

static bool are_evenly_spaced(const squall_ui_keys *keys)
{
    bool even = true;
    for (size_t i = 0; i < keys->count; i++)
        even &= fabsf(keys->items[i].at - (float)i / (float)(keys->count - 1)) < 1e-6F;
    return even;
}

void squall_add_keys(squall_buffer *text, const squall_field *field, const void *value,
                     const squall_node *node, const squall_ui_keys *keys)
{
    squall_library library;
    squall_library_init(&library, text->host);
    const squall_transcriber out = {&library, "", text, NULL};
    const spelt_keys old = spelling_of(&library.arena, field, value, node);
    /* Two numbers in brackets could be taken for a range. */
    bool may_be_range = field->type == SQUALL_FIELD_CURVE && keys->count == 2 && !(node && node->count == 2);
    bool placed =
        keys->count > 1 && (field->hourly || old.places[0] || may_be_range || !are_evenly_spaced(keys));
    squall_buffer_add(text, placed ? "{" : keys->count > 1 ? "[" : "");
    for (size_t i = 0; i < keys->count; i++) {
        squall_buffer_add(text, i ? ", " : "");
        if (placed) {
            add_place(&out, field, &old, keys->items[i].at);
            squall_buffer_add(text, ": ");
        }
        add_value(&out, field, &old, &keys->items[i]);
    }
    squall_buffer_add(text, placed ? "}" : keys->count > 1 ? "]" : "");
    squall_library_free(&library);
}
