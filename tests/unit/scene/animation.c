#include "scene/builder.h"
#include "scene/mesh.h"
#include "support/gltf_files.h"
#include "support/pack.h"
#include "support/scene_rig.h"

#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define DESPITE_A_LEAK(statement) \
    __lsan_disable();             \
    statement;                    \
    __lsan_enable()
#else
#define DESPITE_A_LEAK(statement) statement
#endif

#define ASSIMP_MODELS "/usr/share/assimp/models/"

/* Its first corner is the one to watch. */
#define TRIANGLE 1, 0, 0, 0, 1, 0, 0, 0, 0
#define MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]"

enum { MOST_JOINTS = 256, MOST_WEIGHTS = 8 };

static const squall_model *model_of(const scene_rig *rig, size_t item)
{
    return rig->contents->models[rig->contents->instances[item]->model];
}

static squall_vec3 place_at(const squall_model *model, size_t vertex, double seconds)
{
    squall_affine joints[MOST_JOINTS];
    float weights[MOST_WEIGHTS];
    assert_true(model->rig->joint_count <= MOST_JOINTS && model->rig->weight_count <= MOST_WEIGHTS);
    squall_model_pose(model, seconds, joints, weights);
    return squall_rig_deform(model->rig, vertex, joints, weights).position;
}

#define assert_at(place, east, up, south) \
    assert_near(squall_vec3_length(squall_vec3_subtract(place, (squall_vec3){east, up, south})), 0, 1e-4)

/* Its keys are at 1 s and 3 s, and their values are accessor 2. */
static const squall_model *open_moving(scene_rig *rig, const gltf_draft *draft, const char *path,
                                       const char *interpolation)
{
    open_scene(
        rig, "scenery: ['%s']",
        gltf_save(
            draft, "moving.glb",
            MESH
            ", 'nodes': [{'children': [1]}, {'mesh': 0}], 'animations': [{'samplers': [{'input': 1, "
            "'output': 2, "
            "'interpolation': '%s'}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '%s'}}]}]",
            interpolation, path));
    return model_of(rig, 0);
}

static gltf_draft timed_triangle(void)
{
    gltf_draft draft = {0};
    GLTF_FLOATS(&draft, 3, TRIANGLE);
    GLTF_FLOATS(&draft, 1, 1, 3);
    return draft;
}

static void keys_are_stepped_blended_or_splined_and_the_clip_loops(void **state)
{
    gltf_draft draft = timed_triangle();
    GLTF_FLOATS(&draft, 3, 0, 2, 0, 0, 6, 0);
    const squall_model *model = open_moving(*state, &draft, "translation", "LINEAR");
    assert_at(model->vertices[0].position, 1, 0, 0);
    assert_at(place_at(model, 0, 0.5), 1, 2, 0);
    assert_at(place_at(model, 0, 1.5), 1, 3, 0);
    assert_at(place_at(model, 0, 3e9 + 2), 1, 4, 0);
    assert_at(place_at(model, 0, -1), 1, 4, 0);
    assert_at(place_at(open_moving(*state, &draft, "translation", "STEP"), 0, 2.9), 1, 2, 0);

    /* These are the values and slopes of the cube of the time. */
    draft = timed_triangle();
    GLTF_FLOATS(&draft, 3, 99, 99, 99, 1, 1, 1, 3, 0, 0, 27, 0, 0, 27, 1, 1, 99, 99, 99);
    model = open_moving(*state, &draft, "scale", "CUBICSPLINE");
    assert_at(place_at(model, 0, 1.5), 1.5F * 1.5F * 1.5F, 0, 0);
    assert_at(place_at(model, 0, 2), 8, 0, 0);
}

static void a_turn_goes_the_short_way_at_an_even_speed(void **state)
{
    gltf_draft draft = timed_triangle();
    GLTF_FLOATS(&draft, 4, 0, 0, 0, 1, 0, 0, -sqrtf(0.75F), -0.5F); /* 120 degrees about z. */
    const squall_model *model = open_moving(*state, &draft, "rotation", "LINEAR");
    assert_at(place_at(model, 0, 1.5), sqrtf(0.75F), 0.5F, 0);
    assert_at(place_at(model, 0, 2.5), 0, 1, 0);
}

static void morph_targets_come_before_the_skin(void **state)
{
    scene_rig *rig = *state;
    gltf_draft draft = timed_triangle();
    GLTF_FLOATS(&draft, 1, 0, 0, 1, 0.5F);
    GLTF_FLOATS(&draft, 3, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    GLTF_FLOATS(&draft, 3, 0, 0, 4, 0, 0, 0, 0, 0, 0);
    GLTF_FLOATS(&draft, 4, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    GLTF_FLOATS(&draft, 4, 1, 3, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&draft, 3, 1, 1, 1, 9, 9, 9);
    open_scene(rig, "scenery: ['%s']",
               gltf_save(&draft, "face.glb",
                         "'meshes': [{'weights': [0.5, 0], 'primitives': [{'attributes': {'POSITION': 0, "
                         "'JOINTS_0': 5, 'WEIGHTS_0': 6}, "
                         "'targets': [{'POSITION': 3}, {'POSITION': 4}]}]}], 'skins': [{'joints': [1, 2]}], "
                         "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]}, {}, {}], "
                         "'animations': [{'samplers': [{'input': 1, 'output': 2}, {'input': 1, 'output': "
                         "7}], 'channels': ["
                         "{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}, {'sampler': 1, 'target': "
                         "{'node': 2, 'path': 'scale'}}]}]"));
    const squall_model *model = model_of(rig, 0);
    assert_at(model->vertices[0].position, 2, 0, 0);
    /* Half way: the weights are 0.5 and 0.25, and three quarters of the vertex follow a scale of 5. */
    assert_at(place_at(model, 0, 2), 2 * 4, 0, 1 * 4);
    assert_at(place_at(model, 1, 2), 0, 1, 0);
    assert_between(model->bounds.max.x, 3 * 7, 30);
}

static void an_item_picks_a_clip_or_none_and_collides_at_rest(void **state)
{
    scene_rig *rig = *state;
    gltf_draft draft = timed_triangle();
    GLTF_FLOATS(&draft, 3, 0, 0, 0, 0, 8, 0);
    GLTF_FLOATS(&draft, 3, 0, 0, 0, 0, 0, 8);
#define CLIP(name, output)                                  \
    "{" name "'samplers': [{'input': 1, 'output': " #output \
    "}], 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}"
    gltf_save(&draft, "gate.glb",
              MESH
              ", 'nodes': [{'mesh': 0}, {'mesh': 0}], 'animations': [" CLIP("'name': 'Rise', ", 2) ", " CLIP(
                  "'name': 'Gate|Swing open', 'extras': {'wind': 5}, ", 3) ", " CLIP("", 3) "]");
    open_scene(
        rig,
        "scenery: [{mesh: gate, collision: box}, {mesh: gate, animation: swing_open, back_and_forth: true}, "
        "{mesh: gate, animation: none}, {mesh: gate, animation: 3}, {mesh: gate, animation: rise}]\n"
        "scatter: [{mesh: gate, animation: '3', area: {radius: 2}}]");
    assert_at(place_at(model_of(rig, 0), 3, 2), 1, 4, 0);
    assert_at(place_at(model_of(rig, 1), 3, 3.5), 1, 0, 6);
    assert_true(model_of(rig, 0)->clip->wind == 0 && model_of(rig, 1)->clip->wind == 5);
    assert_null(model_of(rig, 2)->clip);
    assert_ptr_equal(model_of(rig, 3), rig->contents->models[rig->contents->scatters[0]->model]);
    assert_ptr_equal(model_of(rig, 4), model_of(rig, 0));
    assert_true(!model_of(rig, 0)->surfaces[0]->moves && model_of(rig, 0)->surfaces[1]->moves);
    assert_between(rig->contents->instances[0]->bounds.max.y, 9, 9.2);
    assert_false(squall_scene_cast(rig->scene, (squall_point){0.5, 5, 1}, (squall_vec3){0, 0, -1}, 9,
                                   SQUALL_RAY_SOLID, NULL));

    assert_false(try_scene(rig, "scenery: [{mesh: gate, animation: rize}]"));
    assert_contains(rig->error.message, "no animation \"rize\"; it has \"Rise\", \"Gate|Swing open\", \"3\"");
}

static void a_lack_of_memory_at_any_step_is_an_error_and_no_leak(void **state)
{
    scene_rig *rig = *state;
    squall_status status = SQUALL_NO_MEMORY;
    for (size_t allowed = 0; status != SQUALL_OK; allowed++) {
        squall_arena arena = {.host = &rig->host.host};
        squall_model model;
        rig->host.refuse_at = rig->host.allocations + 1 + allowed;
        status = squall_mesh_load(&arena, source_path("assets/meshes/windmill.glb"), &model, &rig->error);
        if (status == SQUALL_OK)
            assert_true(allowed > 10 && model.rig && model.rig->clips[0]->wind > 0);
        else
            assert_int_equal(status, SQUALL_NO_MEMORY);
        squall_arena_free(&arena);
    }
}

static void assert_bounds_hold(const squall_model *model, squall_random *random)
{
    for (int i = 0; i < 60; i++) {
        size_t vertex =
            (size_t)squall_random_between(random, 0, (float)model->vertex_count) % model->vertex_count;
        squall_vec3 place = place_at(model, vertex, squall_random_between(random, 0, model->clip->seconds));
        assert_true(squall_boxes_overlap(&model->bounds, &(squall_box){place, place}));
    }
}

static void a_models_bounds_hold_every_pose(void **state)
{
    static const char *const paths[] = {"translation", "rotation", "scale"};
    squall_random random = {21};
    for (size_t trial = 0; trial < 12; trial++) {
        float values[6 * 4];
        for (size_t i = 0; i < SQUALL_COUNT(values); i++)
            values[i] = squall_random_between(&random, -1, 1);
        gltf_draft draft = timed_triangle();
        gltf_floats(&draft, trial % 3 == 1 ? 4 : 3, values, sizeof values);
        assert_bounds_hold(
            open_moving(*state, &draft, paths[trial % 3], trial % 2 ? "CUBICSPLINE" : "LINEAR"), &random);
    }
}

/* In Blitz3D's space, the bone stands at (0, 0, 1) in a mesh that is doubled. Its keys come in two chunks. */
static void b3d_keys_move_a_bones_vertices(void **state)
{
    scene_rig *rig = *state;
    static packed file;
    pack(&file, "{ i { z fff fff ffff", "BB3D", 1, "NODE", "", 0.0, 0.0, 0.0, 2.0, 2.0, 2.0, 1.0, 0.0, 0.0,
         0.0);
    pack(&file, "{ i { iii fff fff fff } { i iii } }", "MESH", -1, "VRTS", 0, 0, 0, 1.0, 0.0, 1.0, 0.0, 1.0,
         0.0, 0.0, 0.0, 0.0, "TRIS", -1, 0, 1, 2);
    pack(&file, "{ iif }", "ANIM", 0, 40, 10.0);
    pack(&file, "{ z fff fff ffff { if }", "NODE", "", 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0,
         "BONE", 0, 1.0);
    pack(&file, "{ i i fff ffff }", "KEYS", 1 | 4, 0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0);
    pack(&file, "{ i i fff fff ffff } } } }", "KEYS", 1 | 2 | 4, 20, 0.0, 4.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0,
         1.0, 0.0);
    open_scene(rig, "scenery: ['%s']", save_packed(&file, "flag.b3d"));
    const squall_model *model = model_of(rig, 0);
    assert_near(model->clip->seconds, 4, 0);
    assert_at(model->vertices[0].position, 2, 0, -2);
    assert_at(place_at(model, 0, 0), 2, 0, -2);
    assert_at(place_at(model, 0, 1), 0, 4, -4);
    assert_at(place_at(model, 0, 3), -2, 8, -2);
    assert_at(place_at(model, 1, 3), 0, 2, 0);
}

/* The file is in centimetres, with z up. In two seconds its node goes up 4 m, and its blend shape east 2 m.
 */
static void fbx_curves_move_nodes_and_blend_shapes(void **state)
{
    scene_rig *rig = *state;
#define CURVE(id, last)    \
    "AnimationCurve: " #id \
    ", 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,92372316000\n}\nKeyValueFloat: *2 {\na: 0," #last "\n}\n}\n"
    char text[] = "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: "
                  "{\nProperties70: {\n"
                  "P: 'UpAxis', 'int', 'Integer', '',2\nP: 'FrontAxis', 'int', 'Integer', '',1\nP: "
                  "'FrontAxisSign', 'int', 'Integer', '',-1\n}\n}\n"
                  "Objects: {\nGeometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: "
                  "100,0,0,0,0,100,0,0,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
                  "LayerElementNormal: 0 {\nMappingInformationType: 'ByVertice'\nReferenceInformationType: "
                  "'Direct'\nNormals: *9 {\na: 0,-1,0,0,-1,0,0,-1,0\n}\n}\n"
                  "Layer: 0 {\nLayerElement: {\nType: 'LayerElementNormal'\nTypedIndex: 0\n}\n}\n}\n"
                  "Model: 2, 'Model::lift', 'Mesh' {\nVersion: 232\n}\n"
                  "AnimationStack: 3, 'AnimStack::Up', '' {\n}\nAnimationLayer: 4, 'AnimLayer::', '' {\n}\n"
                  "AnimationCurveNode: 5, 'AnimCurveNode::T', '' {\n}\n" CURVE(
                      6, 400) "Deformer: 7, 'Deformer::', 'BlendShape' {\n}\nDeformer: 8, "
                              "'SubDeformer::wide', 'BlendShapeChannel' {\n}\n"
                              "Geometry: 9, 'Geometry::wide', 'Shape' {\nIndexes: *1 {\na: 0\n}\nVertices: "
                              "*3 {\na: 200,0,0\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
                              "AnimationCurveNode: 10, 'AnimCurveNode::DeformPercent', '' {\n}\n" CURVE(
                                  11, 100) "}\n"
                                           "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,3\nC: "
                                           "'OO',5,4\nC: 'OP',5,2,'Lcl Translation'\nC: 'OP',6,5,'d|Z'\n"
                                           "C: 'OO',7,1\nC: 'OO',8,7\nC: 'OO',9,8\nC: 'OO',10,4\nC: "
                                           "'OP',10,8,'DeformPercent'\nC: 'OP',11,10,'d|DeformPercent'\n}\n";
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    /* Assimp 5.2 never frees its own list of blend shapes' keys. The rig still counts our memory. */
    DESPITE_A_LEAK(open_scene(rig, "scenery: [{mesh: '%s', animation: up}]", scratch_text("lift.fbx", text)));
    assert_near(model_of(rig, 0)->clip->seconds, 2, 1e-4);
    assert_at(place_at(model_of(rig, 0), 1, 1), 0, 3, 0);
    assert_at(place_at(model_of(rig, 0), 0, 1), 2, 2, 0);
}

static void outside_skeletons_move_within_their_bounds(void **state)
{
    scene_rig *rig = *state;
    if (rig->host.host.file_size(NULL, ASSIMP_MODELS "FBX/huesitos.fbx") < 0)
        skip();
    open_scene(rig, "scenery: [" ASSIMP_MODELS "FBX/huesitos.fbx, " ASSIMP_MODELS
                    "glTF2/simple_skin/simple_skin.gltf]");
    squall_random random = {21};
    for (size_t i = 0; i < rig->contents->instance_count; i++) {
        assert_true(model_of(rig, i)->surfaces[0]->moves);
        assert_bounds_hold(model_of(rig, i), &random);
    }
}

/* Packing reorders the vertices. */
static void the_three_packed_figures_match_the_plain_one(void **state)
{
    scene_rig *rig = *state;
    const char *figure = sample_path("gltf/RiggedFigure");
    open_scene(rig, "scenery: ['%s.glb', '%s.quantised.glb', '%s.meshopt.glb', '%s.draco/RiggedFigure.gltf']",
               figure, figure, figure, figure);
    const squall_model *plain = model_of(rig, 0);
    squall_vec3 places[400];
    assert_true(plain->vertex_count <= SQUALL_COUNT(places));
    for (size_t i = 0; i < plain->vertex_count; i++)
        places[i] = place_at(plain, i, 0.6);
    for (size_t item = 1; item < rig->contents->instance_count; item++) {
        const squall_model *packed_one = model_of(rig, item);
        assert_int_equal(packed_one->index_count, plain->index_count);
        for (size_t i = 0; i < packed_one->vertex_count; i++) {
            squall_vec3 place = place_at(packed_one, i, 0.6);
            float nearest = INFINITY;
            for (size_t j = 0; j < plain->vertex_count; j++)
                nearest = fminf(nearest, squall_vec3_length(squall_vec3_subtract(place, places[j])));
            assert_near(nearest, 0, 0.005);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(keys_are_stepped_blended_or_splined_and_the_clip_loops),
        scene_test(a_turn_goes_the_short_way_at_an_even_speed),
        scene_test(morph_targets_come_before_the_skin),
        scene_test(an_item_picks_a_clip_or_none_and_collides_at_rest),
        scene_test(a_lack_of_memory_at_any_step_is_an_error_and_no_leak),
        scene_test(a_models_bounds_hold_every_pose),
        scene_test(b3d_keys_move_a_bones_vertices),
        scene_test(fbx_curves_move_nodes_and_blend_shapes),
        scene_test(outside_skeletons_move_within_their_bounds),
        scene_test(the_three_packed_figures_match_the_plain_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
