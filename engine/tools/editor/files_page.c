#include "tools/editor/files_page.h"

#include "content/emitter.h"
#include "tools/editor/linked_files.h"
#include "tools/editor/new_file.h"
#include "tools/editor/prompts.h"
#include "tools/ui/icons.h"

#include <string.h>

/* For which Play runs an emitter that has no end of its own. */
#define PLAY_SECONDS 3.0

void squall_editor_follow_link(squall_editor *editor, squall_file_kind kind, const squall_header *target,
                               const char *path)
{
    if (squall_file_is_own(editor->document.inner, squall_editor_folder(squall_editor_main(editor)), target))
        squall_editor_turn_to(squall_editor_open(editor, kind, target->node->source->path));
    else
        squall_editor_begin_file(editor, kind, target, path);
}

/* ---- The tabs ---- */

static void list_own_files(squall_editor *main, squall_catalogue *own, squall_file_kind kind)
{
    squall_library library;
    squall_library_init(&library, &main->document.host);
    squall_catalogue_fill(own, kind, squall_editor_folder(main));
    size_t count = own->count;
    own->count = 0;
    for (size_t i = 0; i < count; i++) {
        const squall_header *file = squall_library_load(&library, kind, "", own->entries[i].reference);
        if (file && squall_file_is_own(main->document.inner, squall_editor_folder(main), file))
            own->entries[own->count++] = own->entries[i];
    }
    squall_library_free(&library);
}

static void show_menu(squall_editor *main)
{
    static const char label[] = "+ Weather or effect";
    static const struct {
        squall_file_kind kind;
        const char *command, *note;
    } kinds[] = {{SQUALL_FILE_WEATHER, "New weather", "weather"},
                 {SQUALL_FILE_EMITTER, "New effect", "effect"}};
    squall_catalogue *own = main->open.own;
    bool opened = false;
    squall_ui_flow(label);
    if (!squall_ui_begin_menu(label, &opened))
        return;
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++) {
        if (opened)
            list_own_files(main, &own[i], kinds[i].kind);
        if (squall_ui_menu_item(kinds[i].command))
            squall_editor_begin_file(main, kinds[i].kind, NULL, NULL);
    }
    if (own[0].count + own[1].count)
        squall_ui_heading("Open");
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++)
        for (const squall_entry *entry = own[i].entries; entry != own[i].entries + own[i].count; entry++) {
            squall_ui_begin_scope(entry->reference);
            if (squall_ui_noted_item(entry->name, kinds[i].note))
                squall_editor_turn_to(squall_editor_open(main, kinds[i].kind, entry->reference));
            squall_ui_end_scope();
        }
    squall_ui_end_menu();
}

void squall_show_open_files(squall_editor *editor)
{
    squall_editor *main = squall_editor_main(editor);
    bool is_zone = main->file.kind == SQUALL_FILE_ZONE;
    if (!main->open.next && (!is_zone || squall_ui_is_cramped()))
        return;
    for (squall_editor *each = main; each; each = each->open.next) {
        char name[SQUALL_PATH_BYTES];
        bool closed = false;
        squall_path_stem(name, sizeof name, each->document.path);
        squall_ui_begin_scope(each->document.path);
        if (squall_ui_file_tab(name, each == editor && !main->open.new_file.asker,
                               squall_document_is_edited(&each->document), each == main,
                               each == main ? NULL : &closed))
            squall_editor_turn_to(each);
        squall_ui_end_scope();
        if (closed && !editor->prompt)
            squall_editor_ask_to_close(each);
    }
    if (is_zone)
        show_menu(main);
}

/* ---- In the zone ---- */

static bool is_file_of(const squall_editor *linked, squall_link link)
{
    const squall_header *target = link.target;
    return target && target->reference && strcmp(target->reference, linked->document.path) == 0;
}

static void show_weather_in_zone(squall_editor *editor, const squall_zone *zone)
{
    squall_world *world = *editor->host.world;
    float intensity = editor->host.viewport->intensity;
    if (squall_ui_slider("Intensity", &intensity, 0, 10, "%.1f"))
        squall_world_set_intensity(world, intensity, 0);
    if (is_file_of(editor, zone->weather.start))
        squall_ui_text(SQUALL_UI_QUIET, "This is the zone's weather.");
    else if (squall_ui_tile("Make it the zone's weather", false, 0, 1))
        squall_editor_use_in_zone(editor);
}

/* One that bursts has soon gone from the zone, and would show no edit. */
static void play(const squall_editor *editor, const squall_placed_emitter *placed)
{
    squall_spawn_desc desc = squall_spawn_desc_default();
    desc.emitter = editor->document.path;
    desc.position = squall_item_position(editor->open.main->file.scene, placed->position, placed->on_ground);
    desc.rotation = placed->rotation;
    desc.seconds = placed->emitter.emitter->duration > 0 ? placed->emitter.emitter->duration : PLAY_SECONDS;
    squall_world_spawn(*editor->host.world, &desc, NULL);
}

static void show_effect_in_zone(squall_editor *editor, const squall_zone *zone)
{
    const squall_placed_emitter *last = NULL;
    for (size_t i = 0; i < zone->emitters.count; i++)
        last = is_file_of(editor, zone->emitters.items[i].emitter) ? &zone->emitters.items[i] : last;
    if (squall_ui_tile(last ? "Place another" : "Place it in the zone", false, 0, last ? 2 : 1))
        squall_editor_use_in_zone(editor);
    if (last && squall_ui_tile("Play it once more", false, 1, 2))
        play(editor, last);
}

void squall_show_file_in_zone(squall_editor *editor)
{
    const squall_editor *main = editor->open.main;
    const squall_zone *zone =
        main && main->file.kind == SQUALL_FILE_ZONE ? (const squall_zone *)main->file.description : NULL;
    if (zone && editor->file.kind == SQUALL_FILE_WEATHER)
        show_weather_in_zone(editor, zone);
    else if (zone && editor->file.kind == SQUALL_FILE_EMITTER)
        show_effect_in_zone(editor, zone);
}
