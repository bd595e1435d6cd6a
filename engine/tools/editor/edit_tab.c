/* The panel's page for editing. While it shows, the mouse edits too. */
#include "tools/viewer/ui.h"
#include "tools/viewer/walk_mode.h"

typedef struct action_button {
    const char *label;
    squall_editor_action action;
} action_button;

static void show_buttons(squall_viewer *viewer, const action_button *buttons, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (squall_ui_tile(buttons[i].label, false, i, count))
            squall_editor_act(viewer, (int)buttons[i].action);
}

static const squall_field *zone_list(const char *key)
{
    return squall_table_find(&squall_zone_table, key);
}

static void show_adding(squall_viewer *viewer)
{
    static const char *const named[][3] = {
        {"+ Mesh", "scenery", "mesh"}, {"+ Emitter", "emitters", "emitter"}, {"+ Sound", "sounds", "sound"}};
    static const char *const plain[] = {"lights", "water", "catch_planes", "colliders", "portals", "regions"};
    for (size_t i = 0; i < SQUALL_COUNT(named); i++) {
        const squall_field *list = zone_list(named[i][1]);
        const char *name =
            squall_choose_file(viewer, named[i][0], squall_table_find(list->table, named[i][2])->kind);
        if (name)
            squall_editor_add(viewer, list, named[i][2], name);
        squall_ui_beside(0);
    }
    if (!squall_ui_begin_menu("+ Other", NULL))
        return;
    const squall_field *shape = squall_table_find(&squall_scenery_table, "shape");
    for (const char *const *name = shape->choices; *name; name++)
        if (squall_ui_menu_item(*name))
            squall_editor_add(viewer, zone_list("scenery"), shape->name, *name);
    for (size_t i = 0; i < SQUALL_COUNT(plain); i++)
        if (squall_ui_menu_item(zone_list(plain[i])->table->name))
            squall_editor_add(viewer, zone_list(plain[i]), NULL, NULL);
    squall_ui_end_menu();
}

static void show_chosen(squall_viewer *viewer, const squall_thing *thing)
{
    static const char *const tools[] = {"Move (G)", "Turn (R)", "Scale (T)"};
    static const action_button buttons[] = {{"Duplicate", SQUALL_DO_DUPLICATE}, {"Delete", SQUALL_DO_DELETE}};
    squall_editor *editor = &viewer->visit->editor;
    squall_choice chosen = editor->chosen;
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_choice_path(chosen, NULL, path);
    squall_ui_heading(thing->name);
    squall_ui_beside(0);
    squall_ui_text(SQUALL_UI_QUIET, " %s %zu; Esc for the zone", chosen.list->table->name, chosen.index + 1);
    for (squall_tool tool = 0; thing->position && tool < SQUALL_COUNT(tools); tool++)
        if (squall_ui_tile(tools[tool], tool == editor->tool, tool, SQUALL_COUNT(tools)))
            editor->tool = tool;
    show_buttons(viewer, buttons, SQUALL_COUNT(buttons));
    const char *item = squall_item_at(chosen.list, squall_editor_zone(viewer), chosen.index);
    if (item)
        squall_inspect(viewer, chosen.list->table, item, path);
}

void squall_edit_toolbar(squall_viewer *viewer)
{
    static const action_button buttons[] = {{"Save", SQUALL_DO_SAVE},
                                            {"Undo", SQUALL_DO_UNDO},
                                            {"Redo", SQUALL_DO_REDO},
                                            {"Start here", SQUALL_DO_START_HERE}};
    show_buttons(viewer, buttons, SQUALL_COUNT(buttons));
    show_adding(viewer);
}

void squall_edit_tab(squall_viewer *viewer)
{
    squall_editor *editor = &viewer->visit->editor;
    editor->page_shown = true;
    squall_thing thing;
    if (squall_thing_find(viewer, editor->chosen, &thing)) {
        show_chosen(viewer, &thing);
        return;
    }
    squall_ui_heading(squall_path_name(viewer->document.path));
    squall_ui_text(SQUALL_UI_QUIET, "Click a thing to choose it. Right-drag looks.");
    squall_inspect(viewer, &squall_zone_table, squall_editor_zone(viewer), "");
}
