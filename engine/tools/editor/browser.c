/* Folders are listed, like thumbnails are made, on another thread, again and again while the browser shows. A
 * thing that is dragged out is a draft of the edit that will add it, so the view shows the real thing. */
#include "tools/editor/browser.h"

#include "platform/threads.h"
#include "tools/editor/dropping.h"
#include "tools/editor/file_menu.h"
#include "tools/editor/highlight.h"
#include "tools/ui/gallery.h"

#include <string.h>

#define RELIST_SECONDS 2.0

/* The first tab has them all. */
static const char *const tabs[] = {"All", "Meshes", "Prefabs", "Emitters", "Pictures", "Sounds", NULL};
static const squall_file_kind kinds[] = {SQUALL_FILE_MESH, SQUALL_FILE_PREFAB, SQUALL_FILE_EMITTER,
                                         SQUALL_FILE_TEXTURE, SQUALL_FILE_SOUND};

/* It outlasts the list that it came from. */
typedef struct chosen_asset {
    squall_file_kind kind;
    char name[SQUALL_PATH_BYTES], reference[SQUALL_PATH_BYTES];
} chosen_asset;

typedef struct squall_browser {
    squall_thumbnail_cache *thumbnails; /* The file menu's. */
    bool shown;
    squall_ui_browser card;

    squall_asset_list lists[2]; /* While one shows, the task fills the other. */
    size_t listed;
    squall_task *listing;
    double relist_seconds;
    bool is_current;  /* No list that shows was begun before the browser was last opened. */
    bool enter_waits; /* For that. */

    chosen_asset chosen;
    bool carrying, makes_item;
    bool clicked; /* Once: the next click on it adds it. */
    squall_new_item item;
    squall_point previewed;
} squall_browser;

/* NULL when out of memory. */
static squall_browser *browser_of(squall_editor *editor)
{
    editor = squall_editor_main(editor);
    if (!editor->browser &&
        (editor->browser = squall_alloc(editor->document.inner, 1, sizeof(squall_browser)))) {
        editor->browser->thumbnails = squall_editor_thumbnails(editor);
        editor->browser->card.tabs = tabs;
    }
    return editor->browser;
}

/* ---- Listing ---- */

static void fill_list(void *list)
{
    squall_asset_list_fill(list, kinds, SQUALL_COUNT(kinds));
}

static void relist_now(squall_browser *browser)
{
    browser->relist_seconds = 0;
    browser->is_current = false;
}

static void keep_listed(squall_editor *editor, squall_browser *browser)
{
    if (squall_task_finish(&browser->listing, false)) {
        browser->listed ^= 1;
        browser->is_current = browser->relist_seconds > 0;
    }
    squall_asset_list *shown = &browser->lists[browser->listed], *next = &browser->lists[browser->listed ^ 1];
    if (shown->count && strcmp(shown->folder, squall_editor_folder(editor)) != 0) {
        squall_asset_list_free(shown);
        relist_now(browser);
    }
    if (browser->listing || browser->relist_seconds > 0)
        return;
    browser->relist_seconds = RELIST_SECONDS;
    squall_asset_list_start(next, editor->document.inner, squall_editor_folder(editor));
    browser->listing = squall_task_start(fill_list, next);
}

/* ---- Dragging out ---- */

static bool is_chosen(const squall_browser *browser, const squall_listed_asset *asset)
{
    return asset->kind == browser->chosen.kind && strcmp(asset->name, browser->chosen.name) == 0;
}

static bool covers(const squall_browser *browser, squall_screen_point at)
{
    const squall_screen_point *corners = browser->card.corners;
    return at.x >= corners[0].x && at.x < corners[1].x && at.y >= corners[0].y && at.y < corners[1].y;
}

static void choose(squall_editor *editor, const squall_listed_asset *asset)
{
    squall_browser *browser = editor->browser;
    squall_editor_settle(editor);
    browser->clicked &= is_chosen(browser, asset);
    browser->chosen.kind = asset->kind;
    squall_format(browser->chosen.name, SQUALL_PATH_BYTES, "%s", asset->name);
    squall_format(browser->chosen.reference, SQUALL_PATH_BYTES, "%s", asset->reference);
    browser->makes_item = squall_drop_makes_item(editor, asset->kind, browser->chosen.name, &browser->item);
    browser->previewed.x = NAN;
}

/* With the Terrain tool in hand, a picture for the ground becomes one more material to paint. */
static bool is_for_painting(const squall_editor *editor, const squall_drop *drop)
{
    return drop->ground && editor->tool == &squall_terrain_tool;
}

static void let_go(squall_editor *editor, const squall_screen_point *at)
{
    squall_browser *browser = editor->browser;
    squall_drop drop = {.batch.arena.host = editor->document.inner};
    if (browser->makes_item)
        squall_drop_add_item(&drop, editor, &browser->item, at);
    else
        squall_drop_add(&drop, editor, browser->chosen.kind, browser->chosen.name, at);
    bool has_edits = drop.batch.count > 0;
    if (is_for_painting(editor, &drop)) {
        squall_edit_batch_free(&drop.batch);
        editor->terrain.terrain = drop.ground - 1;
        squall_editor_add_material(editor, browser->chosen.name);
    } else if (squall_drop_finish(&drop, editor) || !has_edits) {
        squall_notify(editor->host.messages, "%s", drop.outcome);
    }
}

/* Off the ground, so that no move of the pointer changes more than a position, and the scene is kept. */
static void preview_item(squall_editor *editor, squall_screen_point at)
{
    squall_browser *browser = editor->browser;
    squall_placement placement = squall_place(editor, &browser->item, &at);
    squall_point place = squall_item_position(editor->file.scene, placement.position, placement.on_ground);
    if (browser->chosen.kind != SQUALL_FILE_MESH) /* It may have nothing to show as yet. */
        squall_ui_show_carried(at, 0, browser->chosen.name);
    if (squall_vec3_length(squall_point_from(place, browser->previewed)) == 0)
        return;
    browser->previewed = place;
    squall_edit_batch batch = {.arena.host = editor->document.inner};
    squall_new_item_edit(&batch, &browser->item, (squall_placement){place, false});
    squall_editor_preview_batch(editor, &batch);
}

static void show_target(squall_editor *editor, squall_screen_point at, unsigned texture)
{
    const chosen_asset *chosen = &editor->browser->chosen;
    squall_drop drop = {.batch.arena.host = editor->document.inner};
    squall_drop_add(&drop, editor, chosen->kind, chosen->name, &at);
    squall_ui_show_carried(at, texture,
                           is_for_painting(editor, &drop) ? "A new material to paint" : drop.outcome);
    if (drop.touched.count)
        squall_highlight(editor, drop.touched.items[0], SQUALL_CHOSEN_COLOR);
    squall_edit_batch_free(&drop.batch);
}

static void show_carried(squall_editor *editor, squall_screen_point at, bool in_view)
{
    const squall_browser *browser = editor->browser;
    const squall_cached_thumbnail *made =
        squall_thumbnail_cache_get(browser->thumbnails, browser->chosen.kind, browser->chosen.reference);
    if (!in_view || made->failed)
        squall_ui_show_carried(at, made->texture, in_view ? made->caption : "Drag it into the view");
    else if (browser->makes_item)
        preview_item(editor, at);
    else
        show_target(editor, at, made->texture);
}

/* It is the editor's drag, so whatever ends one of those ends this. */
static void carry(squall_editor *editor)
{
    squall_browser *browser = editor->browser;
    squall_drag *drag = &editor->drag;
    squall_screen_point at = squall_drag_follow(drag, editor->host.input);
    squall_screen_point centre = editor->host.viewport->centre;
    bool in_view = !covers(browser, at) && !squall_ui_is_over_card() && fabsf(at.x - centre.x) <= centre.x &&
                   fabsf(at.y - centre.y) <= centre.y;
    if (drag->held && drag->begun)
        show_carried(editor, at, in_view);
    if (drag->held)
        return;
    browser->clicked = !drag->begun && !browser->clicked;
    if (drag->begun ? in_view : !browser->clicked)
        let_go(editor, drag->begun ? &at : NULL);
    else if (drag->begun)
        squall_editor_cancel(editor);
    else
        squall_notify(editor->host.messages, "Drag it into the view, or click it again to %s",
                      browser->makes_item ? "add it in the middle" : "put it on what is selected");
}

/* ---- The card ---- */

static bool is_wanted(const squall_ui_browser *card, const squall_listed_asset *asset)
{
    return (!card->tab || asset->kind == kinds[card->tab - 1]) && (asset->own || !card->own_only) &&
           squall_asset_matches(asset, card->search);
}

static void show_card(squall_editor *editor, squall_browser *browser)
{
    const squall_input *input = editor->host.input;
    squall_ui_browser *card = &browser->card;
    const squall_asset_list *list = &browser->lists[browser->listed];
    const squall_listed_asset *pressed = NULL, *best = NULL;
    squall_ui_begin_browser(card);
    for (size_t i = 0; i < list->count; i++) {
        const squall_listed_asset *asset = &list->items[i];
        if (!is_wanted(card, asset))
            continue;
        best = squall_asset_better_match(best, asset, card->search);
        if (squall_show_asset_cell(browser->thumbnails, asset, is_chosen(browser, asset),
                                   &input->pressed_at) &&
            input->clicked)
            pressed = asset;
    }
    squall_ui_end_browser(!list->count    ? ""
                          : *card->search ? "Nothing here has that name."
                                          : "None yet. Drop files here to copy them into the zone's folder.");
    browser->shown = !card->closed;
    bool entered = browser->enter_waits || (card->entered && *card->search);
    browser->enter_waits = entered && !browser->is_current;
    if (pressed) {
        choose(editor, pressed);
        browser->carrying = true;
        editor->drag = (squall_drag){true, false, input->pressed_at};
    } else if (entered && browser->is_current && best) {
        choose(editor, best);
        let_go(editor, NULL);
    }
}

bool squall_show_browser(squall_editor *editor)
{
    squall_browser *browser = editor->browser;
    if (!browser)
        return false;
    browser->carrying &= editor->drag.held;
    if (!squall_browser_is_shown(editor) || squall_editor_in_front(editor)->prompt) {
        if (browser->carrying)
            squall_editor_cancel(editor);
        return false;
    }
    keep_listed(editor, browser);
    show_card(editor, browser);
    if (browser->carrying)
        carry(editor);
    return browser->carrying;
}

bool squall_browser_is_shown(const squall_editor *editor)
{
    return editor->browser && editor->browser->shown && editor->active && editor->file.scene &&
           !editor->open.new_file.asker;
}

void squall_browser_toggle(squall_editor *editor, bool to_search)
{
    editor = squall_editor_main(editor);
    bool shows = to_search || !squall_browser_is_shown(editor);
    if (!editor->file.scene || !browser_of(editor))
        return;
    squall_editor_turn_to(editor);
    editor->browser->shown = shows;
    editor->browser->card.wants_keyboard = to_search;
    relist_now(editor->browser);
    if (!editor->active)
        editor->host.show_panel(editor->host.user, true);
}

bool squall_browser_take_files(squall_editor *editor, char zone[SQUALL_PATH_BYTES])
{
    const squall_input *input = editor->host.input;
    if (!input->dropped_count || !editor->file.description)
        return false;
    bool onto_browser = squall_browser_is_shown(editor) && covers(editor->browser, input->dropped_at);
    squall_editor *front = squall_editor_in_front(editor);
    front = front->active || front->prompt ? front : editor;
    if (squall_drop_files(front, input->dropped, input->dropped_count,
                          onto_browser ? NULL : &input->dropped_at, zone))
        return true;
    if (editor->browser) {
        relist_now(editor->browser);
        editor->browser->card.wants_top |= onto_browser;
    }
    if (!front->active && front->reload_due) {
        squall_editor_turn_to(front);
        editor->host.show_panel(editor->host.user, true);
    }
    return false;
}

void squall_browser_advance(squall_editor *editor, double seconds)
{
    if (editor->browser && !editor->browser->listing)
        editor->browser->relist_seconds -= seconds;
}

void squall_browser_close(squall_editor *editor)
{
    squall_file_menu_close(editor);
    squall_browser *browser = editor->browser;
    if (!browser)
        return;
    squall_task_finish(&browser->listing, true);
    for (size_t i = 0; i < SQUALL_COUNT(browser->lists); i++)
        squall_asset_list_free(&browser->lists[i]);
    squall_free(editor->document.inner, browser);
    editor->browser = NULL;
}
