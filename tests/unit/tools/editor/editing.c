/* The editor with no window, on a session that it reloads as the viewer does. */
#include "content/emitter.h"
#include "scene/scene.h"
#include "sim/zone_access.h"
#include "support/check.h"
#include "tools/common/host.h"
#include "tools/common/session.h"
#include "tools/editor/arranging.h"
#include "tools/editor/dropping.h"
#include "tools/editor/key_text.h"
#include "tools/editor/prefabs.h"

#include <stdio.h>
#include <string.h>

void squall_say(const char *format, ...)
{
    (void)format;
}

void squall_offscreen_drop_scene(squall_offscreen *offscreen)
{
    (void)offscreen;
}

squall_script_services squall_offscreen_services(squall_offscreen *offscreen)
{
    return (squall_script_services){.host = offscreen->host};
}

static const char yard[] = "script: yard.lua\n"
                           "weather: rain\n"
                           "scenery:\n"
                           "  - {name: floor, position: [0, -0.5, 0], size: [40, 1, 40]}\n"
                           "  - {name: a, position: [-2, 5, 0], size: 2}\n"
                           "  - {name: b, position: [2, 5, 0], size: 2}\n"
                           "  - {mesh: props/slab.obj, position: [2, 9, 0]}\n"
                           "emitters:\n"
                           "  - {emitter: smoke, position: [9, 1, 0]}\n"
                           "  - {emitter: {name: motes, rate: 30, life: 9}, position: [-9, 1, 0]}\n";

static struct {
    test_host host;
    squall_editor editor;
    squall_messages messages;
    squall_session session;
    squall_offscreen offscreen;
    const char *path;
} rig;
static squall_editor *const editor = &rig.editor;

static void follow(void)
{
    editor->file = (squall_loaded_file){SQUALL_FILE_ZONE, &squall_world_zone(rig.session.world)->header,
                                        rig.session.scene};
    squall_editor_follow_marks(editor);
}

static squall_world_desc world_desc(void)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &editor->document.host;
    desc.zone = rig.path;
    desc.quality = SQUALL_QUALITY_LOW;
    return desc;
}

static squall_status reload(void *user, squall_load_cause cause, const char *other, squall_error *error)
{
    (void)user, (void)other;
    squall_world_desc desc = world_desc();
    squall_session next;
    squall_reuse reuse = cause == SQUALL_LOAD_DRAFT ? SQUALL_REUSE_MOVED_SCENE : SQUALL_REUSE_SCENE;
    if (squall_session_reopen(&next, &rig.session, reuse, &desc, NULL, error) ||
        squall_session_carry_on(&next, &rig.session, error))
        return error->status;
    squall_session_take_scripts(&next, &rig.session);
    squall_session_replace(&rig.session, &next, &rig.offscreen);
    follow();
    return SQUALL_OK;
}

static void hide(void *user, squall_prefab_list list, size_t item, bool hidden)
{
    (void)user;
    squall_session_hide(&rig.session, list, item, hidden);
}

static void open_zone(const char *name, const char *text)
{
    test_host_init(&rig.host);
    rig.path = scratch_text(name, text);
    rig.offscreen.host = &rig.host.host;
    *editor = (squall_editor){.host = {.reload = reload, .hide = hide, .messages = &rig.messages},
                              .marks.host = &rig.host.host};
    squall_document_start(&editor->document, &rig.host.host);
    squall_world_desc desc = world_desc();
    squall_error error;
    assert_int_equal(squall_session_open(&rig.session, &desc, NULL, &error), SQUALL_OK);
    assert_int_equal(squall_session_start_scripts(&rig.session, NULL, &rig.offscreen, &error), SQUALL_OK);
    follow();
    squall_document_open(&editor->document, SQUALL_FILE_ZONE, editor->file.description->node->source->path,
                         &error);
}

static int open_yard(void **state)
{
    (void)state;
    scratch_text("yard/props/slab.obj", "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nf 1 3 2\n");
    scratch_text("yard/yard.lua", "local puff = world:spawn({ name = 'puff', rate = 50, life = 9 }, {})\n"
                                  "world:wait(1)\npuff:stop()\nprint('stopped')\n");
    open_zone("yard/yard.yaml", yard);
    return 0;
}

static int close_zone(void **state)
{
    (void)state;
    squall_session_close(&rig.session);
    squall_marks_clear(&editor->marks);
    squall_document_close(&editor->document);
    assert_int_equal(rig.host.live_blocks, 0);
    return 0;
}

static squall_selection scenery(size_t index)
{
    return (squall_selection){squall_file_list(&editor->file, "scenery"), index};
}

static squall_selection emitter(size_t index)
{
    return (squall_selection){squall_file_list(&editor->file, "emitters"), index};
}

static void select_two(squall_selection first, squall_selection second)
{
    squall_editor_select(editor, first);
    squall_editor_toggle(editor, second);
}

static void drag(squall_transform change)
{
    squall_editor_transform(editor, change);
    squall_editor_show_draft(editor);
}

static const char *settled_text(void)
{
    squall_editor_settle(editor);
    return squall_document_text(&editor->document);
}

static double drawn_x(size_t index)
{
    return squall_scene_contents(rig.session.scene)->instances[index]->pose.position.x;
}

static double top_at(double x)
{
    squall_hit hit;
    assert_true(squall_scene_cast(rig.session.scene, (squall_point){x, 8, 0}, (squall_vec3){0, -1, 0}, 99,
                                  SQUALL_RAY_SEEN, &hit));
    return hit.position.y;
}

/* Changes if any of them moves, comes or goes. */
static double sum_of_places(const char *name)
{
    static squall_particle particles[256];
    size_t count = squall_world_particles(rig.session.world, &(squall_particle_filter){.name = name},
                                          particles, SQUALL_COUNT(particles));
    assert_true(count > 0);
    double sum = (double)count;
    for (size_t i = 0; i < count && i < SQUALL_COUNT(particles); i++)
        sum += particles[i].position.x + particles[i].position.y + particles[i].position.z;
    return sum;
}

static void a_drag_moves_the_thing_in_the_same_scene_and_is_one_step(void **state)
{
    (void)state;
    const squall_scene *scene = rig.session.scene;
    squall_editor_select(editor, scenery(1));
    for (int step = 1; step <= 5; step++) {
        drag((squall_transform){.shift.x = (float)-step});
        assert_near(drawn_x(1), -2 - step, 1e-6);
        assert_ptr_equal(rig.session.scene, scene);
    }
    assert_contains(settled_text(), "{name: a, position: [-7, 5, 0], size: 2}");
    assert_near(top_at(-7), 6, 1e-3);
    squall_editor_step_history(editor, false);
    assert_string_equal(settled_text(), yard);
}

static void a_cancelled_drag_leaves_the_zone_and_the_redo_as_they_were(void **state)
{
    (void)state;
    squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_SET, "fog.far", "321"}, 1);
    squall_editor_settle(editor);
    squall_editor_step_history(editor, false);
    squall_editor_select(editor, scenery(1));
    drag((squall_transform){.shift.x = 3});
    squall_editor_cancel(editor);
    assert_string_equal(settled_text(), yard);
    assert_near(drawn_x(1), -2, 1e-6);
    squall_editor_step_history(editor, true);
    assert_contains(settled_text(), "321");
}

static void particles_and_the_script_go_on_through_edits(void **state)
{
    (void)state;
    static const char *const names[] = {"rain", "motes", "puff"};
    double before[SQUALL_COUNT(names)];
    squall_error error;
    for (int i = 0; i < 3; i++)
        assert_int_equal(squall_session_update(&rig.session, 0.25, &error), SQUALL_OK);
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        before[i] = sum_of_places(names[i]);
    squall_editor_select(editor, emitter(1));
    drag((squall_transform){.shift.z = 4});
    squall_editor_settle(editor);
    squall_editor_select(editor, emitter(0));
    squall_editor_delete(editor);
    assert_null(strstr(settled_text(), "smoke"));
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        assert_near(sum_of_places(names[i]), before[i], 0.05);
    assert_null(strstr(rig.host.log, "stopped"));
    for (int i = 0; i < 5; i++)
        assert_int_equal(squall_session_update(&rig.session, 0.25, &error), SQUALL_OK);
    assert_contains(rig.host.log, "stopped");
    assert_near(
        (double)squall_world_particles(rig.session.world, &(squall_particle_filter){.name = "puff"}, NULL, 0),
        50, 2);
}

static void several_things_turn_and_grow_about_their_middle(void **state)
{
    (void)state;
    select_two(scenery(1), scenery(2));
    drag((squall_transform){.turn.y = 30});
    drag((squall_transform){.turn.y = 90, .growth = {1, 1, 1}});
    assert_contains(settled_text(), "{name: a, position: [0, 5, 4], size: 4, rotation: [0, 90, 0]}");
    assert_contains(settled_text(), "{name: b, position: [0, 5, -4], size: 4, rotation: [0, 90, 0]}");
}

static void the_copies_of_several_things_are_selected(void **state)
{
    (void)state;
    select_two(scenery(2), scenery(1));
    squall_editor_toggle(editor, emitter(0));
    squall_editor_duplicate(editor);
    squall_editor_settle(editor);
    const squall_group *group = squall_editor_selected(editor);
    assert_true(squall_group_has(group, scenery(2)) && squall_group_has(group, scenery(4)) &&
                squall_group_has(group, emitter(1)));
    squall_editor_delete(editor);
    assert_string_equal(settled_text(), yard);
}

static void things_drop_onto_what_is_not_selected(void **state)
{
    (void)state;
    select_two(scenery(1), scenery(3));
    squall_editor_drop(editor);
    assert_contains(settled_text(), "{name: a, position: [-2, 1, 0]");
    assert_contains(settled_text(), "slab.obj, position: [2, 6, 0]");
}

static void a_paste_in_another_folder_finds_the_same_files(void **state)
{
    char copied[4096];
    squall_buffer yaml = {.host = &rig.host.host};
    select_two(emitter(0), scenery(3));
    squall_editor_copy(editor, &yaml);
    squall_format(copied, sizeof copied, "%s", yaml.text);
    squall_buffer_free(&yaml);
    close_zone(state);
    open_zone("field/field.yaml", "name: Field\n");
    static const char *const junk[] = {"", "hello", "[1, {", "lights: [[3]]",
                                       "scenery: {sise: 2, position: up}"};
    for (size_t i = 0; i < SQUALL_COUNT(junk); i++) {
        *rig.messages.notice = '\0';
        squall_editor_paste(editor, junk[i]);
        assert_contains(rig.messages.notice, "Not ");
    }
    assert_string_equal(settled_text(), "name: Field\n");
    squall_editor_paste(editor, copied);
    assert_contains(settled_text(), "{emitter: smoke, position: [9, 1, 0]}");
    assert_contains(squall_world_zone(rig.session.world)->scenery.items[0].mesh.path, "yard/props/slab.obj");
    assert_int_equal(squall_editor_selected(editor)->count, 2);
}

static void a_hidden_thing_stays_hidden_when_its_list_changes(void **state)
{
    (void)state;
    squall_editor_mark(editor, scenery(2), SQUALL_HIDDEN, true);
    squall_editor_select(editor, scenery(1));
    squall_editor_delete(editor);
    squall_editor_settle(editor);
    assert_int_equal(squall_marks_of(&editor->marks, scenery(1)), SQUALL_HIDDEN);
    assert_near(top_at(2), 0, 1e-3);
    squall_editor_step_history(editor, false);
    assert_near(top_at(-2), 6, 1e-3);
    assert_near(top_at(2), 0, 1e-3);
    squall_editor_unmark_all(editor, SQUALL_HIDDEN);
    assert_near(top_at(2), 6, 1e-3);
    assert_string_equal(settled_text(), yard);
}

static squall_selection item(const char *list, size_t index)
{
    return (squall_selection){squall_file_list(&editor->file, list), index};
}

static void a_selection_becomes_a_prefab_that_is_one_thing(void **state)
{
    (void)state;
    remove(scratch_path("yard/stack.yaml"));
    select_two(scenery(2), emitter(0));
    squall_editor_make_prefab(editor, "yard");
    assert_contains(rig.messages.notice, "exists already");
    assert_string_equal(settled_text(), yard);
    squall_editor_make_prefab(editor, "stack");
    assert_contains(settled_text(), "- {prefab: stack.yaml, position: [6, 0, 0], on_ground: true}");
    assert_null(strstr(settled_text(), "smoke"));
    assert_near(top_at(2), 6, 1e-3);
    assert_true(squall_same_item(editor->selection, item("prefabs", 0)));
    assert_true(
        squall_same_item(squall_owner_of(&editor->file, SQUALL_PREFAB_SCENERY, 3), item("prefabs", 0)));

    squall_editor_duplicate(editor);
    squall_editor_settle(editor);
    const squall_scene *before = rig.session.scene;
    drag((squall_transform){.shift.x = 10});
    assert_ptr_equal(rig.session.scene, before);
    assert_near(drawn_x(4), 12, 1e-3);
    squall_editor_settle(editor);

    scratch_text("yard/stack.yaml",
                 "kind: prefab\nscenery: {position: [-4, 2, 0], size: 2}\nemitters: smoke\n");
    squall_editor_reload(editor, NULL);
    assert_near(top_at(2), 3, 1e-3);
    assert_near(top_at(12), 3, 1e-3);
    for (int i = 0; i < 3; i++)
        squall_editor_step_history(editor, false);
    assert_string_equal(settled_text(), yard);
}

static void a_fence_moves_and_turns_with_its_barn_and_as_part_of_a_copy(void **state)
{
    close_zone(state);
    remove(scratch_path("sty.yaml"));
    open_zone("pen.yaml",
              "name: Pen\n\n"
              "scenery: {position: [0, 0, 4]}\n\npaths: {mesh: fence, points: [[-6, 0, 0], [6, 0, 0]]}\n");
    select_two(scenery(0), item("paths", 0));
    drag((squall_transform){.shift.x = 1});
    drag((squall_transform){.shift.x = 10, .turn.y = 90});
    assert_contains(settled_text(), "points: [[8, 0, 8], [8, 0, -4]]");
    assert_contains(settled_text(), "position: [12, 0, 2]");
    squall_editor_make_prefab(editor, "sty");
    assert_string_equal(
        settled_text(),
        "name: Pen\nprefabs:\n  - {prefab: sty.yaml, position: [10, 0, 2], on_ground: true}\n");
    const squall_scene *before = rig.session.scene;
    assert_near(drawn_x(2), 8, 1e-3);
    drag((squall_transform){.shift.x = 5});
    assert_ptr_equal(rig.session.scene, before);
    assert_near(drawn_x(2), 13, 1e-3);
    squall_editor_cancel(editor);
    squall_editor_settle(editor);
    assert_near(drawn_x(2), 8, 1e-3);
}

static size_t count_shown(void)
{
    const squall_frame *frame = squall_world_frame(rig.session.world);
    return frame->light_count + frame->water_count + frame->batch_count + frame->loop_count;
}

static void hiding_takes_anything_out_of_the_frame(void **state)
{
    close_zone(state);
    open_zone("things.yaml",
              "lights: &l {}\nwater: &w {position: [40, 1, 0]}\nsounds: &s {sound: fire}\n"
              "emitters: &e {emitter: {rate: 60, life: 9}}\n"
              "paths: &p {mesh: crate, spacing: 9, points: [[3, 0, 0], [9, 0, 0]]}\n"
              "prefabs: {position: [0, 0, 1], prefab: {lights: *l, water: *w, sounds: *s, emitters: *e}}\n");
    squall_world_simulate(rig.session.world, 0.1);
    static const char *const lists[] = {"lights", "water", "sounds", "emitters", "prefabs", "paths"};
    static const size_t hidden[] = {1, 2, 3, 4, 8, 8};
    size_t all = count_shown();
    assert_true(top_at(3) > 0.1);
    for (size_t i = 0; i < SQUALL_COUNT(lists); i++) {
        squall_editor_mark(editor, item(lists[i], 0), SQUALL_HIDDEN, true);
        squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_SET, "reverb", i % 2 ? "0" : "1"}, 1);
        squall_editor_settle(editor);
        assert_int_equal(count_shown(), all - hidden[i]);
    }
    assert_near(top_at(3), 0, 1e-3);
    squall_editor_unmark_all(editor, SQUALL_HIDDEN);
    assert_int_equal(count_shown(), all);
}

/* From 20 m above a place, where it is in the middle of the window. */
static const squall_screen_point *look_down_at(double x, double z)
{
    static squall_viewport viewport;
    viewport = squall_viewport_make((squall_camera){.position = {x, 20, z}, .pitch = -90}, 60, 1280, 720);
    editor->host.viewport = &viewport;
    return &viewport.centre;
}

static const char *text_after_drop(squall_file_kind kind, const char *name, const squall_screen_point *at)
{
    squall_drop drop = {.batch.arena.host = &rig.host.host};
    assert_true(squall_drop_add(&drop, editor, kind, name, at));
    assert_true(squall_drop_finish(&drop, editor));
    return settled_text();
}

static void a_thing_lands_on_what_is_under_the_pointer_but_not_on_its_preview(void **state)
{
    (void)state;
    squall_new_item crate;
    assert_true(squall_drop_makes_item(editor, SQUALL_FILE_MESH, "crate", &crate));
    squall_drop preview = {.batch.arena.host = &rig.host.host}, drop = preview;
    squall_drop_add_item(&preview, editor, &crate, look_down_at(-2, 0));
    squall_editor_preview_batch(editor, &preview.batch);
    squall_editor_show_draft(editor);
    assert_true(top_at(-2) > 6.2);
    squall_drop_add_item(&drop, editor, &crate, look_down_at(-2, 0));
    assert_true(squall_drop_finish(&drop, editor));
    assert_contains(settled_text(), "{mesh: crate, position: [-2, 6, 0]}");
    assert_true(squall_same_item(editor->selection, scenery(4)));
    squall_editor_step_history(editor, false);
    assert_string_equal(settled_text(), yard);
}

static void a_prefab_follows_the_ground_unless_it_holds_water(void **state)
{
    (void)state;
    scratch_text("yard/pond.yaml", "kind: prefab\nwater: {size: [4, 4]}\n");
    assert_contains(text_after_drop(SQUALL_FILE_PREFAB, "lantern", look_down_at(50, 0)),
                    "{prefab: lantern, position: [50, 0, 0], on_ground: true}");
    assert_contains(text_after_drop(SQUALL_FILE_PREFAB, "pond", look_down_at(60, 0)),
                    "{prefab: pond, position: [60, 0, 0]}");
}

static void a_picture_dresses_what_it_is_dropped_on(void **state)
{
    (void)state;
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "planks", look_down_at(-2, 0)),
                    "size: 2, texture: planks, normal_map: planks_normal, tile: 2}");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "moon", look_down_at(-2, 0)),
                    "size: 2, texture: moon, tile: 2}");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "rock_normal", look_down_at(-2, 0)),
                    "texture: moon, tile: 2, normal_map: rock_normal}");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "sand", look_down_at(50, 0)),
                    "materials: [{texture: sand, normal_map: sand_normal}]");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "mud", look_down_at(50, 0)),
                    "materials: [{texture: mud, normal_map: mud_normal}]");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "sky_day", &(squall_screen_point){640, -1e9F}),
                    "day: sky_day");
}

static void several_files_are_one_step_and_a_mesh_keeps_its_own(void **state)
{
    (void)state;
    const char *files[] = {
        scratch_text("desk/hut.mtl", "newmtl wall\n"),
        scratch_text("desk/hut.obj", "mtllib hut.mtl\nv -1 0 -1\nv 1 0 -1\nv 0 0 1\nf 1 3 2\n"),
        source_path("assets/meshes/barrel.glb"), source_path("assets/sounds/fire.ogg")};
    squall_buffer paths = {.host = &rig.host.host};
    for (size_t i = 0; i < SQUALL_COUNT(files); i++)
        squall_buffer_add_bytes(&paths, files[i], strlen(files[i]) + 1);
    char zone[SQUALL_PATH_BYTES];
    assert_false(squall_drop_files(editor, paths.text, SQUALL_COUNT(files), look_down_at(50, 0), zone));
    squall_buffer_free(&paths);
    assert_contains(settled_text(), "{mesh: meshes/hut/hut.obj, position: [50, 0, 0], on_ground: true}");
    assert_contains(settled_text(), "{mesh: barrel, position: [52.25, 0, 0], on_ground: true}");
    assert_int_equal(squall_editor_selected(editor)->count, 3);
    squall_editor_step_history(editor, false);
    assert_string_equal(settled_text(), yard);
}

static const char *text_after_file(const char *path, const squall_screen_point *at)
{
    char zone[SQUALL_PATH_BYTES];
    assert_false(squall_drop_files(editor, path, 1, at, zone));
    return settled_text();
}

static void a_picture_goes_on_water_only_where_there_is_some(void **state)
{
    close_zone(state);
    open_zone("lake.yaml", "water: {position: [0, 1, 0], outline: [[-9, -9], [9, -9], [-9, 9]]}\n"
                           "prefabs: {position: [40, 1, 0], prefab: {water: {}}}\n"
                           "paths: {river: true, points: [[80, -1, -20], [80, -2, 20]]}\n");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "sand", look_down_at(-4, -4)),
                    "[-9, 9]], texture: sand}");
    assert_contains(text_after_drop(SQUALL_FILE_TEXTURE, "mud", look_down_at(7, 7)),
                    "materials: [{texture: mud");
    static const struct {
        const char *name;
        double x;
        const char *why;
    } refused[] = {
        {"sand_normal", -4, "Water has no normal_map"}, {"sand", 40, "A prefab's"}, {"sand", 80, "A river"}};
    for (size_t i = 0; i < SQUALL_COUNT(refused); i++) {
        squall_drop drop = {.batch.arena.host = &rig.host.host};
        assert_false(squall_drop_add(&drop, editor, SQUALL_FILE_TEXTURE, refused[i].name,
                                     look_down_at(refused[i].x, 0)));
        assert_contains(drop.outcome, refused[i].why);
    }
}

static void a_heightmap_shapes_the_ground_and_is_never_a_texture(void **state)
{
    static const uint16_t levels[9] = {[4] = 0x2000};
    const char *hill = scratch_bytes("desk/hill.r16", levels, sizeof levels);
    assert_string_equal(text_after_file(hill, look_down_at(-2, 0)), yard);
    assert_contains(rig.messages.notice, "A heightmap is for");
    assert_contains(text_after_file(hill, &(squall_screen_point){640, -1e9F}), "heightmap: hill");
    assert_near(top_at(64), 3.75, 0.5);
    assert_near(top_at(400), 0, 0.5);
    close_zone(state);
    open_zone("void/void.yaml", "terrain: none\n");
    assert_contains(text_after_file(hill, look_down_at(0, 0)), "{heightmap: hill}");
    assert_near(top_at(0), 5, 0.1);
}

static void a_dropped_weather_climate_or_colour_table_takes_effect(void **state)
{
    (void)state;
    const squall_screen_point *at = look_down_at(50, 0);
    assert_contains(text_after_file(scratch_text("desk/murk.yaml", "extends: fog\n"), at), "weather: murk\n");
    assert_string_equal(squall_world_frame(rig.session.world)->weather, "murk");
    assert_contains(
        text_after_file(scratch_text("desk/ice.yaml", "kind: climate\nmodifiers: {temperature: -60}\n"), at),
        "climate: ice\n");
    squall_world_simulate(rig.session.world, 5);
    assert_true(squall_world_frame(rig.session.world)->temperature < 0);
    assert_contains(text_after_file(scratch_text("desk/rain.yaml", "extends: snow\n"), at),
                    "weather: rain_2\n");
    assert_contains(rig.messages.notice, "its climate");
    const char *cube = "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
    assert_contains(text_after_file(scratch_text("desk/plain.cube", cube), at), "lut: plain");
    assert_null(
        strstr(text_after_file(scratch_text("desk/torn.cube", "LUT_3D_SIZE 2\n0 0 0\n"), at), "torn"));
    assert_contains(rig.messages.notice, "Not dropped");
}

/* Of the emitter that is written in the zone. It gives one key the place and the value of `changed`. */
static const char *text_after_key(const char *name, size_t index, const squall_ui_key *changed, float at)
{
    const squall_emitter *emitter = squall_world_zone(rig.session.world)->emitters.items[0].emitter.emitter;
    const squall_field *field = squall_table_find(&squall_emitter_table, name);
    const void *value = (const char *)emitter + field->offset;
    squall_ui_keys keys = squall_keys_of(field, value);
    keys.items[index] = changed ? *changed : keys.items[index];
    keys.items[index].at = at;
    char path[SQUALL_EDIT_PATH_BYTES];
    squall_format(path, sizeof path, "emitters.0.emitter.%s", name);
    squall_buffer text = {.host = &rig.host.host};
    squall_add_keys(&text, field, value, squall_node_find(emitter->header.node, name), &keys);
    assert_true(squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_SET, path, text.text}, 1));
    squall_buffer_free(&text);
    return settled_text();
}

static void the_keys_that_an_edit_does_not_touch_stay_as_they_were_typed(void **state)
{
    close_zone(state);
    open_zone("keys.yaml", "emitters:\n"
                           "  - emitter:\n"
                           "      alpha: {1: 0, 0.123456: 0.50, 0: 1e-1}\n"
                           "      color:\n"
                           "        - red # hot\n"
                           "        - [0.123456, 0.5, 0.7]\n"
                           "        - blue\n");
    assert_contains(text_after_key("color", 2, &(squall_ui_key){.srgb = {0, 1, 0.5F}}, 1),
                    "- red # hot\n        - [0.123456, 0.5, 0.7]\n        - \"#00ff80\"\n");
    assert_contains(text_after_key("color", 1, NULL, 0.4F),
                    "{0: red, 0.4: [0.123456, 0.5, 0.7], 1: \"#00ff80\"}");
    assert_contains(text_after_key("alpha", 2, &(squall_ui_key){.value = 0.2F}, 1),
                    "{0: 1e-1, 0.123456: 0.50, 1: 0.2}");
}

#define IN_YARD(test) cmocka_unit_test_setup_teardown(test, open_yard, close_zone)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_YARD(a_drag_moves_the_thing_in_the_same_scene_and_is_one_step),
        IN_YARD(a_cancelled_drag_leaves_the_zone_and_the_redo_as_they_were),
        IN_YARD(particles_and_the_script_go_on_through_edits),
        IN_YARD(several_things_turn_and_grow_about_their_middle),
        IN_YARD(the_copies_of_several_things_are_selected),
        IN_YARD(things_drop_onto_what_is_not_selected),
        IN_YARD(a_paste_in_another_folder_finds_the_same_files),
        IN_YARD(a_thing_lands_on_what_is_under_the_pointer_but_not_on_its_preview),
        IN_YARD(a_prefab_follows_the_ground_unless_it_holds_water),
        IN_YARD(a_picture_dresses_what_it_is_dropped_on),
        IN_YARD(several_files_are_one_step_and_a_mesh_keeps_its_own),
        IN_YARD(a_picture_goes_on_water_only_where_there_is_some),
        IN_YARD(a_heightmap_shapes_the_ground_and_is_never_a_texture),
        IN_YARD(a_dropped_weather_climate_or_colour_table_takes_effect),
        IN_YARD(the_keys_that_an_edit_does_not_touch_stay_as_they_were_typed),
        IN_YARD(a_hidden_thing_stays_hidden_when_its_list_changes),
        IN_YARD(a_selection_becomes_a_prefab_that_is_one_thing),
        IN_YARD(a_fence_moves_and_turns_with_its_barn_and_as_part_of_a_copy),
        IN_YARD(hiding_takes_anything_out_of_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
