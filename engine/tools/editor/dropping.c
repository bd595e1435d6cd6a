#include "tools/editor/dropping.h"

#include "scene/scene.h"
#include "tools/authoring/collect.h"
#include "tools/authoring/transcribe.h"
#include "tools/common/host.h"

#include <string.h>

#define SPREAD_UNITS 70.0F /* In the window, between the things of one drop. */
#define TILE_METRES "2"
enum { MOST_FILES = 64, SPREAD_ACROSS = 6 };

/* With no list, the key is the zone's own. */
static const struct use {
    squall_file_kind kind;
    const char *list, *key, *outcome;
} uses[] = {
    {SQUALL_FILE_MESH, "scenery", "mesh", NULL},
    {SQUALL_FILE_PREFAB, "prefabs", "prefab", NULL},
    {SQUALL_FILE_EMITTER, "emitters", "emitter", NULL},
    {SQUALL_FILE_SOUND, "sounds", "sound", NULL},
    {SQUALL_FILE_WEATHER, NULL, "weather.start", "The zone's weather"},
    {SQUALL_FILE_CLIMATE, NULL, "climate", "The zone's climate"},
    {SQUALL_FILE_LUT, NULL, "look.lut", "The zone's colour table"},
};

/* What a picture is for, by the last word of its name. */
static const struct role {
    const char *key, *title, *words[5];
} roles[] = {
    {"texture", "Texture", {NULL}},
    {"normal_map", "Normal map", {"normal", "normalgl", "nrm", NULL}},
    {"roughness_map", "Roughness map", {"roughness", "rough", NULL}},
    {"metalness_map", "Metalness map", {"metalness", "metallic", NULL}},
    {"occlusion_map", "Occlusion map", {"occlusion", "ambientocclusion", "ao", NULL}},
    {"emissive_map", "Emissive map", {"emissive", "emission", NULL}},
};

static const struct use *use_of(squall_file_kind kind)
{
    for (size_t i = 0; i < SQUALL_COUNT(uses); i++)
        if (uses[i].kind == kind)
            return &uses[i];
    return NULL;
}

static SQUALL_PRINTF(2) void tell(squall_drop *drop, const char *format, ...)
{
    SQUALL_FORMAT_ARGUMENTS(drop->outcome, format);
}

/* With no name it takes the key out. */
static void set_name(squall_drop *drop, const char *owner, const char *key, const char *name)
{
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_format(path, sizeof path, "%s%s%s", owner, *owner ? "." : "", key);
    squall_buffer value = {.host = drop->batch.arena.host};
    if (name)
        squall_add_scalar(&value, name);
    squall_edit_batch_add(&drop->batch, name ? SQUALL_EDIT_SET : SQUALL_EDIT_UNSET, path,
                          name ? &value : NULL);
    squall_buffer_free(&value);
}

/* ---- Pictures ---- */

/* The last word of a stem follows an underscore, a hyphen or a space. */
static bool ends_with_one_of(const char *name, const char *const *words)
{
    char stem[SQUALL_PATH_BYTES];
    squall_path_stem(stem, sizeof stem, name);
    const char *word = stem + strlen(stem);
    while (word > stem && !strchr("_- ", word[-1]))
        word--;
    return squall_name_index(words, word) >= 0;
}

static const struct role *role_of(const char *name)
{
    size_t place = SQUALL_COUNT(roles) - 1;
    while (place && !ends_with_one_of(name, roles[place].words))
        place--;
    return &roles[place];
}

static bool is_heightmap(const squall_editor *editor, const char *name)
{
    static const char *const words[] = {"height", "heights", "heightmap", NULL};
    static const char *const formats[] = {"r16", "r32", "raw", NULL};
    char path[SQUALL_PATH_BYTES];
    return ends_with_one_of(name, words) || (squall_file_find(editor->document.inner, SQUALL_FILE_TEXTURE,
                                                              squall_editor_folder(editor), name, path) &&
                                             squall_name_index(formats, squall_path_extension(path)) >= 0);
}

/* The one that is named as the shipped ones are. */
static bool find_normal_map(const squall_editor *editor, const char *texture, char name[SQUALL_PATH_BYTES])
{
    char path[SQUALL_PATH_BYTES];
    size_t extension =
        squall_file_kind_suits(SQUALL_FILE_TEXTURE, texture) ? strlen(squall_path_extension(texture)) + 1 : 0;
    squall_format(name, SQUALL_PATH_BYTES, "%.*s_normal", (int)(strlen(texture) - extension), texture);
    return squall_file_find(editor->document.inner, SQUALL_FILE_TEXTURE, squall_editor_folder(editor), name,
                            path);
}

/* A texture brings its own bumps, and takes the last one's away. Returns whether it brought any. */
static bool dress(squall_drop *drop, const squall_editor *editor, const char *owner, const char *name)
{
    const struct role *role = role_of(name);
    char normal_map[SQUALL_PATH_BYTES], key[SQUALL_EDIT_PATH_BYTES];
    set_name(drop, owner, role->key, name);
    if (role != roles)
        return false;
    bool has_bumps = find_normal_map(editor, name, normal_map);
    squall_format(key, sizeof key, "%s.normal_map", owner);
    if (has_bumps || squall_origin_of(editor->file.kind, editor->file.description, key).removable)
        set_name(drop, owner, "normal_map", has_bumps ? normal_map : NULL);
    return has_bumps;
}

static void tell_why_not(squall_drop *drop, const squall_field *list, const struct role *role)
{
    const squall_table *table = list ? list->table : NULL;
    if (table == &squall_placed_prefab_table)
        tell(drop, "A prefab's pictures are set in its own file");
    else if (table == &squall_water_table || table == &squall_path_table)
        tell(drop, "%s has no %s", table == &squall_water_table ? "Water" : "A river or a row", role->key);
    else
        tell(drop, "Drag a picture onto scenery, water, the ground or the sky");
}

static bool dress_item(squall_drop *drop, const squall_editor *editor, squall_selection item,
                       const char *name)
{
    const struct role *role = role_of(name);
    squall_object object;
    char owner[SQUALL_EDIT_PATH_BYTES];
    if (!squall_object_find(&editor->file, item, &object) ||
        !squall_table_find(item.list->table, role->key)) {
        tell_why_not(drop, item.list, role);
        return false;
    }
    squall_selection_path(item, NULL, owner);
    const squall_scenery *scenery =
        item.list->table == &squall_scenery_table ? (const void *)object.item : NULL;
    /* One with bumps is a material, which repeats. Any other picture is stretched once over each face. */
    if (!scenery)
        set_name(drop, owner, role->key, name);
    else if (dress(drop, editor, owner, name) && !scenery->mesh.name &&
             !squall_node_find(scenery->node, "tile"))
        set_name(drop, owner, "tile", TILE_METRES);
    squall_group_add(&drop->touched, item);
    tell(drop, "%s of %s", role->title, object.name);
    return true;
}

static size_t material_at(const squall_terrain *ground, squall_point place)
{
    squall_vec3 at =
        squall_basis_apply_transposed(&ground->pose.basis, squall_point_from(place, ground->pose.position));
    squall_terrain_sample sample;
    squall_terrain_sample_row(ground, &at.x, 1, at.z, &sample);
    size_t most = 0;
    for (size_t i = 1; i < ground->material_count; i++)
        most = sample.weights[i] > sample.weights[most] ? i : most;
    return most;
}

static void dress_ground(squall_drop *drop, const squall_editor *editor, const squall_hit *hit,
                         const char *name)
{
    const squall_terrain_desc *terrain = &squall_editor_zone(editor)->terrain.items[hit->item];
    char owner[SQUALL_EDIT_PATH_BYTES];
    size_t place = material_at(squall_scene_contents(editor->file.scene)->terrains[hit->item], hit->position);
    const squall_terrain_material_desc *material =
        place < terrain->materials.count ? &terrain->materials.items[place] : NULL;
    squall_format(owner, sizeof owner, "terrain.%zu.materials", hit->item);
    if (!material && !drop->ground)
        squall_edit_batch_add_yaml(&drop->batch, SQUALL_EDIT_APPEND, owner, "{}");
    squall_format(owner, sizeof owner, "terrain.%zu.materials.%zu", hit->item, place);
    dress(drop, editor, owner, name);
    drop->ground = hit->item + 1;
    const char *was = !material ? NULL : material->name ? material->name : material->texture.name;
    tell(drop, "%s of the ground%s%s", role_of(name)->title, was ? ", in place of " : "",
         was ? squall_path_name(was) : "");
}

static void dress_sky(squall_drop *drop, const char *name)
{
    const char *file = squall_path_name(name);
    const char *key = squall_contains(file, "stars")     ? "stars"
                      : !squall_contains(file, "clouds") ? "day"
                      : squall_contains(file, "storm")   ? "storm_clouds"
                                                         : "clouds";
    set_name(drop, "sky", key, name);
    tell(drop, "The sky's picture: %s", key);
}

/* Ground that was endless stays so. */
static void shape_ground(squall_drop *drop, const squall_zone *zone, size_t index, const char *name)
{
    char owner[SQUALL_EDIT_PATH_BYTES];
    squall_format(owner, sizeof owner, "terrain.%zu", index);
    const squall_terrain_desc *terrain = zone->terrain.count ? &zone->terrain.items[index] : NULL;
    if (!terrain)
        squall_edit_batch_add_yaml(&drop->batch, SQUALL_EDIT_APPEND, "terrain", "{}");
    set_name(drop, owner, "heightmap", name);
    squall_format(owner, sizeof owner, "terrain.%zu.horizon", index);
    if (terrain && !terrain->heightmap.name && !terrain->has_size && !terrain->has_horizon)
        squall_edit_batch_add_yaml(&drop->batch, SQUALL_EDIT_SET, owner, "{hills: 0}");
    tell(drop, "Heightmap of the ground");
}

static bool add_picture(squall_drop *drop, const squall_editor *editor, const char *name,
                        const squall_screen_point *at)
{
    squall_hit hit;
    squall_selection item = editor->selection;
    bool is_sky = at && !squall_surface_at(editor, *at, &hit, &item);
    bool is_ground = at && !is_sky && !item.list && hit.list == SQUALL_LIST_TERRAIN;
    if (at && !is_sky && !item.list && !is_ground)
        item = squall_owner_of(&editor->file,
                               hit.list == SQUALL_LIST_PATHS ? SQUALL_PREFAB_PATHS : SQUALL_PREFAB_SCENERY,
                               hit.item);
    bool has_land = squall_file_is_whole_zone(&editor->file);
    if (is_heightmap(editor, name)) {
        if (!has_land || (item.list && item.list->table == &squall_scenery_table)) {
            tell(drop, "A heightmap is for a zone's ground");
            return false;
        }
        shape_ground(drop, squall_editor_zone(editor), is_ground ? hit.item : 0, name);
    } else if (has_land && is_sky) {
        dress_sky(drop, name);
    } else if (has_land && is_ground) {
        dress_ground(drop, editor, &hit, name);
    } else {
        return dress_item(drop, editor, item, name);
    }
    return true;
}

/* ---- Any file ---- */

bool squall_drop_makes_item(const squall_editor *editor, squall_file_kind kind, const char *name,
                            squall_new_item *item)
{
    const struct use *use = use_of(kind);
    const squall_field *list = use && use->list ? squall_file_list(&editor->file, use->list) : NULL;
    if (list)
        *item = squall_new_item_for(editor, list, use->key, name);
    return list != NULL;
}

void squall_drop_add_item(squall_drop *drop, const squall_editor *editor, squall_new_item *item,
                          const squall_screen_point *at)
{
    squall_new_item_edit(&drop->batch, item, squall_place(editor, item, at));
    squall_selection place = item->place;
    while (squall_group_has(&drop->touched, place))
        place.index++;
    squall_group_add(&drop->touched, place);
    tell(drop, "Added %s", item->text ? item->text : place.list->table->name);
}

/* The first of the file's own keys that names that kind: an emitter's `texture`, say. */
static bool set_own_key(squall_drop *drop, const squall_editor *editor, squall_file_kind kind,
                        const char *name)
{
    const squall_table *table = squall_kind_table(editor->file.kind);
    for (const squall_field *field = table->fields; field != table->fields + table->field_count; field++)
        if (field->type == SQUALL_FIELD_ASSET && field->kind == kind) {
            set_name(drop, "", field->name, name);
            tell(drop, "The %s's %s", table->name, field->name);
            return true;
        }
    tell(drop, "%s has no place in this %s", name, table->name);
    return false;
}

bool squall_drop_add(squall_drop *drop, const squall_editor *editor, squall_file_kind kind, const char *name,
                     const squall_screen_point *at)
{
    const struct use *use = use_of(kind);
    squall_new_item item;
    if (!editor->file.scene)
        return set_own_key(drop, editor, kind, name);
    if (kind == SQUALL_FILE_TEXTURE)
        return add_picture(drop, editor, name, at);
    if (squall_drop_makes_item(editor, kind, name, &item)) {
        squall_drop_add_item(drop, editor, &item, at);
    } else if (use && !use->list && squall_file_is_whole_zone(&editor->file)) {
        set_name(drop, "", use->key, name);
        bool is_overruled = kind == SQUALL_FILE_WEATHER && squall_editor_zone(editor)->climate.climate;
        tell(drop, "%s%s", use->outcome, is_overruled ? ", whenever its climate picks none" : "");
    } else {
        return set_own_key(drop, editor, kind, name);
    }
    return true;
}

bool squall_drop_finish(squall_drop *drop, squall_editor *editor)
{
    bool made = squall_editor_edit_batch(editor, &drop->batch);
    if (made && drop->touched.count)
        squall_editor_select_group(editor, &drop->touched);
    return made;
}

void squall_editor_add(squall_editor *editor, const squall_field *list, const char *key, const char *text)
{
    squall_drop drop = {.batch.arena.host = editor->document.inner};
    squall_new_item item = squall_new_item_for(editor, list, key, text);
    squall_drop_add_item(&drop, editor, &item, NULL);
    squall_drop_finish(&drop, editor);
}

/* ---- Files from the desktop ---- */

typedef struct arrival {
    squall_collected_file file;
    const char *given;
    squall_error error;
    bool is_part; /* Of another, which brings it along. */
} arrival;

static bool refuse(const squall_editor *editor, const char *why)
{
    squall_say("not dropped: %s", why);
    squall_notify(editor->host.messages, "Not dropped: %.*s", (int)strcspn(why, "\n"), why);
    return false;
}

/* Returns the first failure, or NULL. Of files that need each other, as a cube's faces do, the first stays.
 */
static const squall_error *open_all(const squall_editor *editor, arrival *files, const char *paths,
                                    size_t count)
{
    for (arrival *each = files; each != files + count; each++, paths += strlen(paths) + 1) {
        each->given = paths;
        each->error.status = squall_collect_open(&each->file, editor->document.inner, paths, &each->error);
    }
    for (const arrival *each = files; each != files + count; each++)
        for (arrival *other = files; !each->is_part && other != files + count; other++)
            other->is_part |= squall_collect_needs(&each->file, other->given);
    for (const arrival *each = files; each != files + count; each++)
        if (each->error.status && !each->is_part)
            return &each->error;
    return NULL;
}

/* Textures go first, so that the maps that come with one are not taken away by it. */
static void drop_all(squall_drop *drop, const squall_editor *editor, const arrival *files, size_t count,
                     squall_screen_point at)
{
    size_t things = 0;
    for (int maps = 0; maps < 2; maps++)
        for (const arrival *each = files; each != files + count; each++) {
            bool is_picture = each->file.kind == SQUALL_FILE_TEXTURE;
            if (each->is_part || maps != (is_picture && role_of(each->file.name) != roles))
                continue;
            size_t column = is_picture ? 0 : things % SPREAD_ACROSS,
                   row = is_picture ? 0 : things++ / SPREAD_ACROSS;
            squall_drop_add(drop, editor, each->file.kind, each->file.name,
                            &(squall_screen_point){at.x + SPREAD_UNITS * (float)column,
                                                   at.y + SPREAD_UNITS / 2 * (float)row});
        }
}

static void take_all(squall_editor *editor, arrival *files, size_t count, const squall_screen_point *at)
{
    size_t copies = 0;
    const char *stray = "";
    for (arrival *each = files; each != files + count; each++) {
        if (!each->is_part && squall_collect(&each->file, squall_editor_folder(editor), &each->error)) {
            refuse(editor, each->error.message);
            return;
        }
        copies += each->file.copies;
        stray = *each->file.stray ? each->file.stray : stray;
    }
    squall_drop drop = {.batch.arena.host = editor->document.inner, .outcome = "In the browser"};
    if (at)
        drop_all(&drop, editor, files, count, *at);
    if (drop.touched.count > 1)
        tell(&drop, "Added %zu things", drop.touched.count);
    bool has_edits = drop.batch.count > 0;
    if (!squall_drop_finish(&drop, editor) && has_edits)
        return;
    char copied[160] = "";
    if (copies)
        squall_format(copied, sizeof copied, ". %zu file%s copied beside %s", copies,
                      copies == 1 ? " was" : "s were", squall_path_name(editor->document.path));
    squall_notify(editor->host.messages, "%s%s%s%s", drop.outcome, copied,
                  *stray ? ", but it still names " : "", stray);
    squall_say("dropped: %s", editor->host.messages->notice);
}

bool squall_drop_files(squall_editor *editor, const char *paths, size_t count, const squall_screen_point *at,
                       char zone[SQUALL_PATH_BYTES])
{
    if (editor->prompt)
        return refuse(editor, "answer the question first");
    if (editor->open.borrowed)
        return refuse(editor, "only a copy of this file can be edited");
    if (count > MOST_FILES)
        return refuse(editor, "at most 64 files can be dropped at once");
    squall_editor_settle(editor);
    arrival *files = squall_alloc(editor->document.inner, count, sizeof *files);
    if (!files)
        return refuse(editor, "out of memory");
    const squall_error *failure = open_all(editor, files, paths, count);
    size_t zones = 0;
    for (size_t i = 0; i < count; i++)
        if (!files[i].is_part && files[i].file.kind == SQUALL_FILE_ZONE && zones++ == 0)
            memcpy(zone, files[i].file.path, SQUALL_PATH_BYTES);
    if (failure)
        refuse(editor, failure->message);
    else if (!zones)
        take_all(editor, files, count, at);
    for (size_t i = 0; i < count; i++)
        squall_collect_close(&files[i].file);
    squall_free(editor->document.inner, files);
    return zones && !failure;
}
