#include "scene/b3d.h"

#include "base/random.h"
#include "support/imports.h"

#include <stdlib.h>

static packed file;
static test_host host;
static squall_arena arena = {.host = &host.host};
static squall_error error;

static int begin(void **state)
{
    (void)state;
    test_host_init(&host);
    file.size = 0;
    pack(&file, "{ i", "BB3D", 1);
    return 0;
}

static int end(void **state)
{
    (void)state;
    squall_arena_free(&arena);
    return host.live_blocks != 0;
}

static squall_status read_bytes(size_t size, squall_model *model)
{
    static const char *path;
    path = path ? path : scratch_path("mesh.b3d");
    void *exact = memcpy(malloc(size + !size), file.bytes, size);
    squall_builder builder = {.arena = &arena, .path = path, .error = &error};
    squall_b3d_read(&builder, exact, size);
    free(exact);
    return squall_builder_finish(&builder, model);
}

static void close_chunks(void)
{
    while (file.depth)
        pack(&file, "}");
}

static squall_model finish(void)
{
    squall_model model = {0};
    close_chunks();
    if (read_bytes(file.size, &model) != SQUALL_OK)
        fail_msg("%s", error.message);
    return model;
}

static void open_node(void)
{
    pack(&file, "{ z fff fff ffff", "NODE", "", 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0);
}

static void add_texture(const char *name, int flags, int blend)
{
    pack(&file, "{ z ii ff ff f }", "TEXS", name, flags, blend, 0.25, 0.5, 12.0, 71.0, 0.0);
}

static void add_brush(double grey, int effects, int first, int second)
{
    pack(&file, "{ i z ffff f ii ii }", "BRUS", 2, "", grey, grey, grey, 1.0, 0.0, 1, effects, first, second);
}

static void add_picture(const char *name)
{
    scratch_text(name, "");
}

static squall_material material_with_texture(const char *name, int flags)
{
    begin(NULL);
    add_texture(name, flags, 2);
    add_brush(1, 0, 0, -1);
    open_node();
    pack_b3d_square(&file);
    squall_model model = finish();
    squall_material material = *model.surfaces[0]->material;
    squall_arena_free(&arena);
    return material;
}

static void assert_vector(squall_vec3 vector, double x, double y, double z)
{
    assert_near(vector.x, x, 1e-5);
    assert_near(vector.y, y, 1e-5);
    assert_near(vector.z, z, 1e-5);
}

static void a_face_toward_the_blitz_camera_still_faces_it(void **state)
{
    (void)state;
    pack(&file, "{ z fff fff ffff", "NODE", "", 0.0, 0.0, 5.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0);
    pack_b3d_square(&file);
    squall_model model = finish();
    assert_vector(model.vertices[1].position, 1, 2, -5);
    assert_vector(model.vertices[1].normal, 0, 0, 1);
    assert_near(model.vertices[1].uv[0], 1, 0);
    squall_vec3 first = model.vertices[model.indices[0]].position;
    squall_vec3 facing =
        squall_vec3_cross(squall_vec3_subtract(model.vertices[model.indices[1]].position, first),
                          squall_vec3_subtract(model.vertices[model.indices[2]].position, first));
    assert_true(facing.z > 0);
}

static void nested_nodes_scale_then_turn_then_move(void **state)
{
    (void)state;
    /* A yaw of 90 degrees, which takes Blitz3D's +X to its +Z. */
    pack(&file, "{ z fff fff ffff", "NODE", "", 10.0, 0.0, 0.0, 3.0, 1.0, 1.0, sqrt(0.5), 0.0, sqrt(0.5),
         0.0);
    pack(&file, "{ z fff fff ffff", "NODE", "", 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0);
    pack(&file, "{ i }", "SEQS", 7);
    pack_b3d_square(&file);
    assert_vector(finish().vertices[1].position, 10, 3, -6);
}

/* A level triangle, and with `with_slope` one that rises beside it. */
static void add_ground(int brush, double alpha, bool with_slope)
{
    static const double corners[4][3] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {-1, 1, 0}};
    pack(&file, "{ i { iii", "MESH", -1, "VRTS", 2, 1, 2);
    for (size_t i = 0; i < 4; i++)
        pack(&file, "fff ffff ff", corners[i][0], corners[i][1], corners[i][2], 0.2, 0.4, 0.6, alpha, 0.0,
             0.0);
    pack(&file, "} { i iii", "TRIS", brush, 0, 1, 2);
    if (with_slope)
        pack(&file, "iii", 0, 3, 1);
    pack(&file, "} }");
}

static void add_editor_ground(void)
{
    add_picture("Sand.jpg");
    add_texture("sand.JPG", 1, 2);
    add_brush(0, 2, 0, -1);
    add_brush(0, 34, 0, -1);
    open_node();
    add_ground(1, 0.4, false);
    open_node();
    add_ground(1, 0.8, false);
    open_node();
    add_ground(0, 1, true);
}

static void editor_ground_is_its_base_then_overlays_outward(void **state)
{
    (void)state;
    add_editor_ground();
    squall_model model = finish();
    assert_int_equal(model.surface_count, 3);
    const squall_vertex *base = &model.vertices[model.indices[0]];
    assert_true(base->normal.x > 0.1F);
    for (size_t i = 0; i < 3; i++) {
        const squall_material *material = model.surfaces[i]->material;
        const squall_vertex *corner = &model.vertices[model.indices[model.surfaces[i]->first_index]];
        assert_int_equal(material->blend, i ? SQUALL_BLEND_OVERLAY : SQUALL_BLEND_OPAQUE);
        assert_near(material->color.g, 1, 0);
        assert_near(material->layers[0].scale[1], 71, 0);
        assert_near(material->layers[0].offset[0], 0.25, 0);
        assert_int_equal(corner->color[2], 153);
        assert_int_equal(corner->color[3], ((int[]){255, 204, 102})[i]);
        assert_vector(corner->normal, base->normal.x, base->normal.y, base->normal.z);
    }
}

static void vertex_colours_count_only_when_the_brush_asks(void **state)
{
    (void)state;
    add_brush(0.5, 0, -1, -1);
    open_node();
    add_ground(0, 0.5, true);
    squall_model model = finish();
    assert_near(model.surfaces[0]->material->color.r, 0.214, 1e-3);
    assert_memory_equal(model.vertices[0].color, "\xff\xff\xff\xff", 4);
}

static void foliage_is_masked_by_flag_or_by_name(void **state)
{
    (void)state;
    add_picture("leaf.tga");
    add_picture("leaf.dds");
    add_picture("a_glass.png");
    assert_int_equal(material_with_texture("leaf.tga", 1).blend, SQUALL_BLEND_OPAQUE);
    assert_int_equal(material_with_texture("leaf.tga", 7).blend, SQUALL_BLEND_CUT_OUT);
    assert_int_equal(material_with_texture("C:\\ELM_TREES\\leaf.tga", 1).layers[0].texture.alpha,
                     SQUALL_ALPHA_BLACK_IS_CLEAR);
    assert_int_equal(material_with_texture("leaf.dds", 4).layers[0].texture.alpha, SQUALL_ALPHA_STORED);
    assert_int_equal(material_with_texture("a_glass.png", 1).blend, SQUALL_BLEND_ALPHA);
}

static void a_name_may_be_in_the_windows_code_page(void **state)
{
    (void)state;
    add_picture("forêt.png");
    assert_int_equal(material_with_texture("E:\\Arbres\\FOR\xcaT.png", 1).layer_count, 1);
    assert_int_equal(material_with_texture("forêt.png", 1).layer_count, 1);
}

static void a_missing_layer_is_skipped_and_an_unused_one_is_not_missed(void **state)
{
    (void)state;
    add_picture("shade.png");
    add_texture("gone.png", 1, 2);
    add_texture("shade.png", 65537, 5);
    add_texture("unused.png", 1, 2);
    add_brush(1, 16, 0, 1);
    open_node();
    pack_b3d_square(&file);
    squall_material material = *finish().surfaces[0]->material;
    assert_int_equal(material.layer_count, 1);
    assert_int_equal(material.layers[0].combine, SQUALL_COMBINE_DOUBLE);
    assert_true(material.layers[0].second_uv && material.two_sided);
    assert_contains(host.log, "gone.png");
    assert_null(strstr(host.log, "unused"));
}

static void a_texture_listed_twice_counts_once(void **state)
{
    (void)state;
    add_picture("fir.tga");
    add_texture("fir.tga", 5, 2);
    add_brush(1, 0, 0, 0);
    open_node();
    pack_b3d_square(&file);
    assert_int_equal(finish().surfaces[0]->material->layer_count, 1);
}

static void endless_nesting_is_refused(void **state)
{
    (void)state;
    squall_model model;
    for (int i = 0; i < 250; i++)
        open_node();
    close_chunks();
    assert_int_equal(read_bytes(file.size, &model), SQUALL_TOO_BIG);
}

static void a_cut_file_is_refused_and_a_garbled_one_never_crashes(void **state)
{
    (void)state;
    squall_model model;
    add_editor_ground();
    finish();
    for (size_t size = 0; size < file.size; size++)
        assert_int_equal(read_bytes(size, &model), SQUALL_BAD_FILE);
    squall_random random = squall_random_stream(1, "b3d", 0);
    for (size_t i = 0; i < 3 * file.size; i++) {
        unsigned char *byte = &file.bytes[i % file.size];
        unsigned char was = *byte;
        *byte = (unsigned char)squall_random_bits(&random);
        if (read_bytes(file.size, &model) == SQUALL_OK)
            for (size_t corner = 0; corner < model.index_count; corner++)
                assert_true(model.indices[corner] < model.vertex_count);
        *byte = was;
        squall_arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_face_toward_the_blitz_camera_still_faces_it, begin, end),
        cmocka_unit_test_setup_teardown(nested_nodes_scale_then_turn_then_move, begin, end),
        cmocka_unit_test_setup_teardown(editor_ground_is_its_base_then_overlays_outward, begin, end),
        cmocka_unit_test_setup_teardown(vertex_colours_count_only_when_the_brush_asks, begin, end),
        cmocka_unit_test_teardown(foliage_is_masked_by_flag_or_by_name, end),
        cmocka_unit_test_teardown(a_name_may_be_in_the_windows_code_page, end),
        cmocka_unit_test_setup_teardown(a_missing_layer_is_skipped_and_an_unused_one_is_not_missed, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_texture_listed_twice_counts_once, begin, end),
        cmocka_unit_test_setup_teardown(endless_nesting_is_refused, begin, end),
        cmocka_unit_test_setup_teardown(a_cut_file_is_refused_and_a_garbled_one_never_crashes, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
