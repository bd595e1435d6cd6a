#include "base/files.h"
#include "base/geometry.h"
#include "base/text.h"
#include "image/picture.h"
#include "platform/threads.h"
#include "scene/builder.h"
#include "scene/mesh.h"
#include "support/scene_rig.h"

#include <string.h>

#define ASSIMP_MODELS "/usr/share/assimp/models/"

static uint32_t red_with_a_clear_half(float east, float south)
{
    (void)south;
    return east < 0.5F ? 0xff0000ff : 0xff000000;
}

static uint32_t plain_red(float east, float south)
{
    return red_with_a_clear_half(0 * east, south);
}

/* With double quotes for the single ones. */
static void scratch_quoted(const char *name, char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    scratch_text(name, text);
}

/* One triangle that faces up, and whose colours are a linear half grey. */
static void write_gltf(const char *nodes, const char *material, float first_x)
{
    const float buffer[] = {first_x, 0,          0,    0,    0,     1,    1,    0,
                            0,       /* uv */ 0, 0,    0,    0.25F, 1,    0,    /* colour */ 0.5F,
                            0.5F,    0.5F,       0.5F, 0.5F, 0.5F,  0.5F, 0.5F, 0.5F};
    scratch_bytes("one triangle.bin", buffer, sizeof buffer);
    scratch_paint("red leaf.png", 4, red_with_a_clear_half);
    char text[4096];
    squall_format(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],\n"
        "\t'extensionsUsed': ['KHR_materials_unlit', 'KHR_texture_transform', "
        "'KHR_materials_pbrSpecularGlossiness'], 'materials': [{%s}],\n"
        "\t'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': 2}, "
        "'material': 0}]}],\n"
        "\t'textures': [{'source': 0}], 'images': [{'uri': 'red%%20leaf.png'}],\n"
        "\t'buffers': [{'uri': 'one%%20triangle.bin', 'byteLength': 96}], 'bufferViews': [{'buffer': 0, "
        "'byteLength': 96}],\n"
        "\t'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},\n"
        "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}]}",
        nodes, material);
    scratch_quoted("thing.gltf", text);
}

static const squall_model *model_of(const scene_rig *rig, size_t item)
{
    return rig->contents->models[rig->contents->instances[item]->model];
}

static const squall_model *open_gltf(scene_rig *rig, const char *nodes, const char *material)
{
    write_gltf(nodes, material, 0);
    open_scene(rig, "scenery: [thing]");
    assert_string_equal(rig->host.log, "");
    return model_of(rig, 0);
}

static void assert_faces_agree_with_normals(const squall_model *model)
{
    for (size_t i = 0; i < model->index_count; i += 3) {
        squall_triangle triangle = squall_indexed_triangle(model->vertices, model->indices + i);
        assert_between(squall_vec3_dot(squall_vec3_normalize(squall_triangle_normal(&triangle)),
                                       model->vertices[model->indices[i]].normal),
                       0.9, 1.001);
    }
}

static void a_gltf_material_carries_over(void **state)
{
    const squall_model *model =
        open_gltf(*state, "{'mesh': 0}",
                  "'name': 'leaf', 'alphaMode': 'MASK', 'doubleSided': true, 'emissiveFactor': [0.5, 0, 0], "
                  "'normalTexture': {'index': 0},"
                  "'pbrMetallicRoughness': {'baseColorFactor': [0.2, 0.4, 0.6, 1], 'roughnessFactor': 0.3, "
                  "'baseColorTexture': {'index': 0,"
                  "'extensions': {'KHR_texture_transform': {'scale': [2, 3], 'offset': [0.1, 0.2]}}}},"
                  "'extras': {'sway': 0.4}, 'extensions': {'KHR_materials_emissive_strength': "
                  "{'emissiveStrength': 6}}");
    const squall_material *material = model->surfaces[0]->material;
    assert_int_equal(material->blend, SQUALL_BLEND_CUT_OUT);
    assert_true(material->two_sided && !material->unlit);
    assert_near(material->color.g, 0.4, 1e-6);
    assert_near(material->roughness, 0.3, 1e-6);
    assert_near(material->emissive.r, 3, 1e-6);
    assert_near(material->sway, 0.4, 1e-6);
    assert_contains(material->maps[SQUALL_MAP_NORMAL].texture.path, "red leaf.png");
    const squall_material_layer *layer = &material->layers[0];
    assert_contains(layer->texture.path, "red leaf.png");
    assert_int_equal(layer->texture.alpha, SQUALL_ALPHA_STORED);
    assert_near(layer->scale[1], 3, 1e-6);
    assert_near(layer->offset[0], 0.1, 1e-6);
    assert_near(layer->offset[1], 0.2, 1e-6);
    assert_near(model->vertices[1].uv[1], 0.25, 1e-6);
    assert_memory_equal(model->vertices[0].color, ((uint8_t[]){188, 188, 188, 255}), 4);

    material =
        open_gltf(*state, "{'mesh': 0}",
                  "'name': 'Reed_Sway', 'alphaMode': 'BLEND', 'extensions': {'KHR_materials_unlit': {}},"
                  "'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.25]}")
            ->surfaces[0]
            ->material;
    assert_int_equal(material->blend, SQUALL_BLEND_ALPHA);
    assert_near(material->alpha, 0.25, 1e-6);
    assert_true(material->unlit && material->sway > 0);
}

static void node_names_give_roles_and_levels_of_detail(void **state)
{
    const squall_model *model = open_gltf(
        *state,
        "{'name': 'split', 'mesh': 0, 'children': [1, 4, 5]}, {'name': 'Inn_LOD1', 'children': [2, 3]}, "
        "{'name': 'lit.001', 'mesh': 0},"
        "{'name': 'daylit', 'mesh': 0}, {'name': 'lod3', 'mesh': 0}, {'name': 'Collider', 'mesh': 0}",
        "");
    const squall_surface_role roles[] = {SQUALL_SURFACE_ALWAYS, SQUALL_SURFACE_LIT, SQUALL_SURFACE_DAYLIT,
                                         SQUALL_SURFACE_ALWAYS, SQUALL_SURFACE_COLLIDER};
    const int lods[] = {-1, 0, 0, 1, -1};
    assert_int_equal(model->surface_count, SQUALL_COUNT(roles));
    assert_int_equal(model->lod_count, 2);
    for (size_t i = 0; i < SQUALL_COUNT(roles); i++) {
        assert_int_equal(model->surfaces[i]->role, roles[i]);
        assert_int_equal(model->surfaces[i]->lod, lods[i]);
    }
}

static void node_transforms_are_baked_in_and_a_mirror_stays_right_side_out(void **state)
{
    const squall_model *model = open_gltf(
        *state, "{'translation': [0, 5, 0], 'children': [1]}, {'mesh': 0, 'scale': [-2, 1, 3]}", "");
    assert_near(model->bounds.min.x, -2, 1e-6);
    assert_near(model->bounds.max.y, 5, 1e-6);
    assert_near(model->bounds.max.z, 3, 1e-6);
    assert_near(model->vertices[0].normal.y, 1, 1e-6);
    assert_faces_agree_with_normals(model);
}

/* An upright triangle, 2 m tall, whose tip is shared equally between two joints. They are bound as Mixamo's
 * are, under an armature that is scaled to a hundredth. */
static void write_rigged(const char *nodes, const char *skin)
{
    const struct {
        float positions[9];
        uint8_t joints[12];
        float weights[12], inverse_binds[2][16];
    } buffer = {{-1, 0, 0, 1, 0, 0, 0, 2, 0},
                {[9] = 1},
                {[0] = 1, [4] = 1, [8] = 0.5F, [9] = 0.5F},
                {{[0] = 100, [5] = 100, [10] = 100, [15] = 1}, {[0] = 100, [5] = 100, [10] = 100, [15] = 1}}};
    scratch_bytes("rigged.bin", &buffer, sizeof buffer);
    char text[4096];
    squall_format(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s], 'skins': "
        "[{%s}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}],"
        "'buffers': [{'uri': 'rigged.bin', 'byteLength': 224}], 'bufferViews': [{'buffer': 0, 'byteLength': "
        "224}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
        "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 2, 'type': 'MAT4'}]}",
        nodes, skin);
    scratch_quoted("rigged.gltf", text);
}

static const squall_model *open_rigged(scene_rig *rig, const char *nodes)
{
    write_rigged(nodes, "'joints': [2, 3], 'inverseBindMatrices': 3");
    open_scene(rig, "scenery: [rigged]");
    assert_faces_agree_with_normals(model_of(rig, 0));
    return model_of(rig, 0);
}

#define ARMATURE                                                                                            \
    "{'scale': [0.01, 0.01, 0.01], 'children': [1, 2, 3]}, {'mesh': 0, 'skin': 0, 'translation': [900, 0, " \
    "0]}, "

static void a_skinned_mesh_stands_where_its_joints_put_it(void **state)
{
    squall_box bounds = open_rigged(*state, ARMATURE "{'name': 'Hips'}, {'name': 'Head'}")->bounds;
    assert_near(bounds.max.x, 1, 1e-5);
    assert_near(bounds.max.y, 2, 1e-5);

    bounds =
        open_rigged(*state, ARMATURE "{'translation': [0, 0, 300]}, {'translation': [0, 400, 300]}")->bounds;
    assert_near(bounds.min.z, 3, 1e-5);
    assert_near(bounds.max.y, 2 + 4 / 2.0, 1e-5);

    write_rigged(ARMATURE "{}, {}", "'joints': [2, 3]");
    open_scene((scene_rig *)*state, "scenery: [rigged]");
    assert_near(model_of(*state, 0)->bounds.max.y, 0.02, 1e-5);

    bounds = open_rigged(*state,
                         "{'children': [5, 4]}, {'mesh': 0, 'skin': 0}, {'name': 'Hips'}, {'name': 'Head'},"
                         "{'scale': [0.01, 0.01, 0.01], 'children': [1, 2, 3]}, {'name': 'Hips'}")
                 ->bounds;
    assert_near(bounds.max.x, 1, 1e-5);
}

/* A triangle with a corner on each axis, at 1, 2 and 3 units from where its node puts it: 10 units along z.
 */
static const squall_model *open_fbx(scene_rig *rig, int up, int front, int front_sign, double centimetres)
{
    char text[4096];
    squall_format(text, sizeof text,
                  "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                  "GlobalSettings: {\nProperties70: {\n"
                  "P: 'UpAxis', 'int', 'Integer', '',%d\nP: 'UpAxisSign', 'int', 'Integer', '',1\n"
                  "P: 'FrontAxis', 'int', 'Integer', '',%d\nP: 'FrontAxisSign', 'int', 'Integer', '',%d\n"
                  "P: 'CoordAxis', 'int', 'Integer', '',0\nP: 'CoordAxisSign', 'int', 'Integer', '',1\n"
                  "P: 'UnitScaleFactor', 'double', 'Number', '',%g\n}\n}\n"
                  "Objects: {\nGeometry: 1, 'Geometry::', 'Mesh' {\n"
                  "Vertices: *9 {\na: 1,0,0,0,2,0,0,0,3\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
                  "LayerElementMaterial: 0 {\nMappingInformationType: 'AllSame'\n"
                  "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {\na: 0\n}\n}\n"
                  "Layer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n}\n"
                  "Model: 2, 'Model::thing', 'Mesh' {\nVersion: 232\nProperties70: {\n"
                  "P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,0,10\n}\n}\n"
                  "Material: 3, 'Material::paint', '' {\nShadingModel: 'phong'\nProperties70: {\n"
                  "P: 'DiffuseColor', 'Color', '', 'A',0.2,0.4,0.6\n}\n}\n}\n"
                  "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\n}\n",
                  up, front, front_sign, centimetres);
    scratch_quoted("axes.fbx", text);
    open_scene(rig, "scenery: [axes.fbx]");
    assert_faces_agree_with_normals(model_of(rig, 0));
    return model_of(rig, 0);
}

static void an_fbx_file_stands_upright_at_its_own_size(void **state)
{
    const double units[] = {1, 2.54, 100};
    for (size_t i = 0; i < SQUALL_COUNT(units); i++) {
        double metres = units[i] / 100;
        squall_box y_up = open_fbx(*state, 1, 2, 1, units[i])->bounds;
        assert_near(y_up.max.y / metres, 2, 1e-4);
        assert_near(y_up.max.z / metres, 13, 1e-4);
        squall_box z_up = open_fbx(*state, 2, 1, -1, units[i])->bounds;
        assert_near(z_up.max.x / metres, 1, 1e-4);
        assert_near(z_up.max.y / metres, 13, 1e-4);
        assert_near(z_up.min.z / metres, -2, 1e-4);
    }
    assert_near(open_fbx(*state, 1, 1, 1, 100)->bounds.max.z, 13, 1e-4);
}

static void a_colour_is_the_same_in_obj_and_fbx_as_in_gltf(void **state)
{
    scene_rig *rig = *state;
    squall_color gltf =
        open_gltf(rig, "{'mesh': 0}", "'pbrMetallicRoughness': {'baseColorFactor': [0.2, 0.4, 0.6, 1]}")
            ->surfaces[0]
            ->material->color;
    assert_memory_equal(&open_fbx(rig, 1, 2, 1, 1)->surfaces[0]->material->color, &gltf, sizeof gltf);
    scratch_text("paint.mtl", "newmtl paint\nKd 0.2 0.4 0.6\nKe 0.5 0 0\n");
    scratch_text("paint.obj", "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n");
    open_scene(rig, "scenery: [paint.obj]");
    assert_near(model_of(rig, 0)->surfaces[0]->material->color.g, gltf.g, 1e-6);
    assert_near(model_of(rig, 0)->surfaces[0]->material->emissive.r, 0.5, 1e-6);
}

static void a_required_extension_is_read_or_else_refused_by_name(void **state)
{
    scene_rig *rig = *state;
    const squall_material *material =
        open_gltf(rig,
                  "{'mesh': 0, 'name': 'extensionsRequired'}], 'extensionsRequired': "
                  "['KHR_materials_pbrSpecularGlossiness'",
                  "'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0.2, 0.4, 0.6, "
                  "1], 'glossinessFactor': 0.75}}")
            ->surfaces[0]
            ->material;
    assert_near(material->color.g, 0.4, 1e-6);
    assert_near(material->roughness, 0.25, 1e-6);

    write_gltf("{'mesh': 0, 'name': 'extensionsRequired'}], 'extensionsRequired' "
               ":\r\n[\n\t'KHR_texture_basisu',\n\t'KHR_texture_transform', 'KHR_materials_sheen'\n",
               "", 0);
    assert_false(try_scene(rig, "scenery: [thing]"));
    assert_contains(rig->error.message,
                    "thing.gltf: it requires KHR_texture_basisu, KHR_materials_sheen, which");
}

static void a_model_with_a_collider_collides_by_it_alone(void **state)
{
    scene_rig *rig = *state;
    open_gltf(rig,
              "{'mesh': 0, 'translation': [0, 5, 0], 'children': [1]}, {'name': 'collider', 'mesh': 0, "
              "'translation': [0, -2, 0]}",
              "");
    squall_hit hit;
    assert_true(squall_scene_cast(rig->scene, (squall_point){0.2, 9, 0.2}, (squall_vec3){0, -1, 0}, 99,
                                  SQUALL_RAY_SOLID, &hit));
    assert_near(hit.position.y, 3, 1e-5);
    assert_true(squall_scene_cast(rig->scene, (squall_point){0.2, 1, 0.2}, (squall_vec3){0, 1, 0}, 99,
                                  SQUALL_RAY_SEEN, &hit));
    assert_near(hit.position.y, 5, 1e-5);
}

static void swaying_leaves_stop_neither_rain_nor_walkers(void **state)
{
    scene_rig *rig = *state;
    for (int sways = 0; sways < 2; sways++) {
        open_gltf(rig, "{'mesh': 0, 'translation': [0, 5, 0]}",
                  sways ? "'name': 'sway', 'alphaMode': 'MASK'" : "'alphaMode': 'MASK'");
        squall_point below = {0.2, 1, 0.2};
        assert_int_equal(is_sheltered(rig, below), !sways);
        assert_int_equal(
            squall_scene_cast(rig->scene, below, (squall_vec3){0, 1, 0}, 9, SQUALL_RAY_SOLID, NULL), !sways);
    }
}

static void a_texture_on_the_artists_computer_is_found_beside_the_mesh(void **state)
{
    scene_rig *rig = *state;
    scratch_paint("house/Brick.png", 2, plain_red);
    scratch_text(
        "house/well_lit.mtl",
        "newmtl wall\nmap_Kd C:\\Users\\Ann\\art\\brick.PNG\nnewmtl roof\nKd 0.5 0.5 0.5\nmap_Kd gone.png\n");
    scratch_text("house/well_lit.obj", "mtllib well_lit.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 "
                                       "1\nusemtl wall\nf 1/1 2/1 3/1 4/1\nusemtl roof\nf 1 2 3\n");
    open_scene(rig, "scenery: [house/well_lit.obj]");
    const squall_model *model = model_of(rig, 0);
    assert_int_equal(model->surfaces[0]->index_count, 6);
    assert_int_equal(model->surfaces[0]->role, SQUALL_SURFACE_ALWAYS);
    assert_non_null(strcasestr(model->surfaces[0]->material->layers[0].texture.path, "house/brick.png"));
    assert_near(model->vertices[0].uv[1], 0, 0);
    assert_contains(rig->host.log, "cannot find the texture \"gone.png\"");
    assert_near(model->surfaces[1]->material->color.r, 0.5, 1e-6);
}

static void an_obj_file_brings_its_metal_and_its_maps(void **state)
{
    scene_rig *rig = *state;
    scratch_paint("map.png", 2, plain_red);
    scratch_text("pbr.mtl", "newmtl plain\nPm 0.75\nPr 0.25\n"
                            "newmtl mapped\nmap_Pr map.png\nmap_Pm map.png\nmap_Ke map.png\nnorm map.png\n");
    scratch_text(
        "pbr.obj",
        "mtllib pbr.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl plain\nf 1 2 3\nusemtl mapped\nf 3 2 1\n");
    open_scene(rig, "scenery: [pbr.obj]");
    const squall_material *plain = model_of(rig, 0)->surfaces[0]->material;
    const squall_material *mapped = model_of(rig, 0)->surfaces[1]->material;
    assert_true(plain->metalness == 0.75F && plain->roughness == 0.25F);
    assert_true(mapped->metalness == 1 && mapped->roughness == 1 && mapped->emissive.g == 1);
    for (int map = 0; map < SQUALL_MAP_COUNT; map++)
        assert_int_equal(!mapped->maps[map].texture.path,
                         map == SQUALL_MAP_OCCLUSION || map == SQUALL_MAP_TRANSMISSION);
}

static void an_obj_file_as_notepad_saves_it_loads_the_same(void **state)
{
    scene_rig *rig = *state;
    scratch_text("typed paint.mtl", "\xef\xbb\xbfnewmtl red\r\nKd 1 0 0\r\n");
    scratch_text(
        "typed.OBJ",
        "\xef\xbb\xbfv 7 0 0\r\nv .5 0 0\r\nv 1 1 0\r\nmtllib typed paint.mtl\r\nusemtl red\r\nf 1 2 3");
    open_scene(rig, "scenery: [typed.OBJ]");
    assert_near(model_of(rig, 0)->bounds.max.x, 7, 0);
    assert_near(model_of(rig, 0)->bounds.min.x, 0.5, 0);
    assert_near(model_of(rig, 0)->surfaces[0]->material->color.g, 0, 0);
}

static void a_missing_mesh_is_a_warning_and_a_stand_in(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "scenery:\n  - {mesh: nowhere, scale: 0.01}\n");
    assert_contains(rig->host.log, "zone.yaml:2:12: warning: cannot find the mesh \"nowhere\"");
    assert_near(rig->contents->instances[0]->bounds.max.x, 0.5, 1e-6);
    assert_near(model_of(rig, 0)->surfaces[0]->material->color.g, 0, 0);
}

static void a_damaged_mesh_is_an_error_that_names_it(void **state)
{
    scene_rig *rig = *state;
    write_gltf("{'mesh': 0}", "", NAN);
    assert_false(try_scene(rig, "scenery:\n  - mesh: thing\n"));
    assert_int_equal(rig->error.status, SQUALL_BAD_FILE);
    assert_contains(rig->error.message, "zone.yaml:2:11: error: ");
    assert_contains(rig->error.message, "thing.gltf: a vertex is not a number");

    scratch_text("stray.ply",
                 "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty "
                 "float z\nelement face 1\n"
                 "property list uchar int vertex_index\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 700000\n");
    assert_false(try_scene(rig, "scenery: [stray.ply]"));
    assert_contains(rig->error.message, "names a vertex");

    scratch_text("posing.glb", "# not glTF at all\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_false(try_scene(rig, "scenery: [posing]"));
    assert_contains(rig->error.message, "posing.glb: not valid glTF");
}

typedef struct failing_load {
    char path[SQUALL_PATH_BYTES];
    squall_error alone;
    int mixed_up;
} failing_load;

static squall_status load_and_drop(const char *path, squall_error *error)
{
    squall_host host = squall_host_default();
    squall_arena arena = {.host = &host};
    squall_status status = squall_mesh_load(&arena, path, &(squall_model){0}, error);
    squall_arena_free(&arena);
    return status;
}

static void fail_again_and_again(void *user)
{
    failing_load *load = user;
    for (int i = 0; i < 2000; i++) {
        squall_error error;
        load->mixed_up +=
            !load_and_drop(load->path, &error) || strcmp(error.message, load->alone.message) != 0;
    }
}

static void meshes_that_fail_on_several_threads_each_give_their_own_reason(void **state)
{
    (void)state;
    static const char *const names[] = {"a.ply", "b.fbx", "c.3ds", "d.x"};
    failing_load loads[SQUALL_COUNT(names)] = {0};
    squall_task *tasks[SQUALL_COUNT(names)];
    for (size_t i = 0; i < SQUALL_COUNT(names); i++) {
        squall_format(loads[i].path, sizeof loads[i].path, "%s", scratch_text(names[i], "no mesh at all"));
        assert_int_equal(load_and_drop(loads[i].path, &loads[i].alone), SQUALL_BAD_FILE);
        assert_contains(loads[i].alone.message, "not a whole mesh");
    }
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        tasks[i] = squall_task_start(fail_again_and_again, &loads[i]);
    size_t finished = 0;
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        finished += squall_task_finish(&tasks[i], true);
    assert_int_equal(finished, SQUALL_COUNT(names));
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        assert_int_equal(loads[i].mixed_up, 0);
}

static void a_mesh_that_is_cut_short_is_refused(void **state)
{
    scene_rig *rig = *state;
    squall_bytes whole;
    assert_int_equal(
        squall_file_read(&rig->host.host, source_path("assets/meshes/barrel.glb"), 1 << 20, &whole, NULL),
        SQUALL_OK);
    for (size_t size = 0; size < whole.size - 4; size += 1 + size / 4) {
        squall_arena arena = {.host = &rig->host.host};
        squall_model model;
        assert_int_equal(
            squall_mesh_load(&arena, scratch_bytes("cut.glb", whole.data, size), &model, &rig->error),
            SQUALL_BAD_FILE);
        squall_arena_free(&arena);
    }
    squall_free(&rig->host.host, whole.data);
}

static void outside_samples_of_each_format_load(void **state)
{
    scene_rig *rig = *state;
    if (rig->host.host.file_size(NULL, ASSIMP_MODELS "X/test.x") < 0)
        skip();
    const char *cubes[] = {"X/test.x",
                           "OBJ/box.obj",
                           "3DS/cube_with_diffuse_texture.3DS",
                           "FBX/phong_cube.fbx",
                           "glTF/BoxTextured-glTF-Embedded/BoxTextured.gltf",
                           "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf",
                           "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"};
    for (size_t i = 0; i < SQUALL_COUNT(cubes); i++) {
        open_scene(rig, "scenery: [" ASSIMP_MODELS "%s]", cubes[i]);
        assert_int_equal(model_of(rig, 0)->index_count, 36);
        assert_faces_agree_with_normals(model_of(rig, 0));
    }
    const squall_texture_source *inside = &model_of(rig, 0)->surfaces[0]->material->layers[0].texture;
    squall_picture picture;
    assert_int_equal(
        squall_picture_decode(&rig->host.host, inside->path, inside->data, inside->size, &picture, NULL),
        SQUALL_OK);
    squall_free(&rig->host.host, picture.pixels);
}

static void every_shape_fills_its_size_and_faces_outward(void **state)
{
    scene_rig *rig = *state;
    const char *shapes[] = {"box", "sphere", "cylinder", "cone", "plane"};
    for (size_t i = 0; i < SQUALL_COUNT(shapes); i++) {
        open_scene(rig, "scenery: {shape: %s, size: [2, 4, 6]}", shapes[i]);
        const squall_instance *instance = rig->contents->instances[0];
        assert_near(instance->bounds.min.x, -1, 1e-5);
        assert_near(instance->bounds.max.y, strcmp(shapes[i], "plane") == 0 ? 0 : 2, 1e-5);
        assert_near(instance->bounds.max.z, 3, 1e-5);
        const squall_model *model = model_of(rig, 0);
        assert_faces_agree_with_normals(model);
        for (size_t v = 0; v < model->vertex_count; v++)
            assert_true(squall_vec3_dot(model->vertices[v].normal, model->vertices[v].position) >= 0);
    }
}

static void an_item_overrides_its_own_copy_of_a_models_materials(void **state)
{
    scene_rig *rig = *state;
    scratch_paint("brick.png", 2, plain_red);
    scratch_paint("lattice.png", 4, red_with_a_clear_half);
    open_scene(rig, "scenery:\n- barrel\n- barrel\n- {mesh: barrel, texture: lattice, lightmap: brick, "
                    "roughness: 0.1, glow: 2}\n"
                    "- {texture: brick, size: [6, 2, 1], tile: 0.5}\n");
    assert_ptr_equal(model_of(rig, 0), model_of(rig, 1));
    assert_ptr_equal(model_of(rig, 0)->vertices, model_of(rig, 2)->vertices);
    const squall_material *plain = model_of(rig, 0)->surfaces[0]->material;
    const squall_material *overridden = model_of(rig, 2)->surfaces[0]->material;
    assert_near(plain->glow, 0, 0);
    assert_near(overridden->glow, 2, 0);
    assert_near(overridden->roughness, 0.1, 1e-6);
    assert_int_equal(overridden->blend, SQUALL_BLEND_CUT_OUT);
    assert_contains(overridden->layers[0].texture.path, "lattice.png");
    assert_true(overridden->layer_count == 2 && overridden->layers[1].second_uv);

    const squall_model *wall = model_of(rig, 3);
    float widest = 0;
    for (size_t i = 0; i < wall->vertex_count; i++)
        widest = fmaxf(widest, wall->vertices[i].uv[0]);
    assert_near(widest, 12, 1e-5);
    assert_int_equal(wall->surfaces[0]->material->blend, SQUALL_BLEND_OPAQUE);
}

static void a_picture_past_the_limit_or_cut_short_is_refused(void **state)
{
    scene_rig *rig = *state;
    squall_picture picture;
    const uint8_t huge_tga[18] = {[2] = 2, [13] = 0x7f, [15] = 0x7f, [16] = 24};
    assert_int_equal(
        squall_picture_decode(&rig->host.host, "huge.tga", huge_tga, sizeof huge_tga, &picture, &rig->error),
        SQUALL_TOO_BIG);
    assert_contains(rig->error.message, "16384");

    scratch_paint("whole.png", 16, red_with_a_clear_half);
    squall_bytes whole;
    assert_int_equal(squall_file_read(&rig->host.host, scratch_path("whole.png"), 1 << 20, &whole, NULL),
                     SQUALL_OK);
    assert_int_equal(
        squall_picture_decode(&rig->host.host, "cut.png", whole.data, whole.size / 2, &picture, &rig->error),
        SQUALL_BAD_FILE);
    assert_contains(rig->error.message, "cut.png: not a whole");
    squall_free(&rig->host.host, whole.data);
}

#define TRIANGLE "vt 0 0\nv 0 0 0\nv 0 0 1\nf 1/1 2/1 3/1\n"

static void a_remade_scene_shares_only_the_meshes_that_are_as_they_were(void **state)
{
    scene_rig *rig = *state;
    scratch_text("kept.obj", "v 1 0 0\n" TRIANGLE);
    scratch_text("edited.obj", "v 1 0 0\n" TRIANGLE);
    scratch_text("bare.mtl", "newmtl bare\nmap_Kd nowhere.png\n");
    scratch_text("bare.obj", "mtllib bare.mtl\nusemtl bare\nv 1 0 0\n" TRIANGLE);
    open_scene(rig, "scenery: [{mesh: kept}, {mesh: edited}, {mesh: bare}]");
    scratch_text("edited.obj", "v 7 0 0\n" TRIANGLE);
    rig->host.log[0] = '\0';
    squall_scene *remade = squall_scene_remake(rig->world, rig->scene, NULL);
    assert_non_null(remade);
    const squall_model *const *models = squall_scene_contents(remade)->models;
    assert_ptr_equal(models[0]->vertices, rig->contents->models[0]->vertices);
    assert_near(models[1]->bounds.max.x, 7, 0);
    assert_contains(rig->host.log, "cannot find the texture \"nowhere.png\"");

    scratch_text("edited.obj", "half a save");
    assert_null(squall_scene_remake(rig->world, remade, NULL));
    open_scene(rig, "terrain: none");
    assert_near(models[0]->vertices[0].position.x, 1, 0);
    squall_scene_destroy(remade);
}

static void spaces_that_end_a_line_of_an_obj_file_are_no_part_of_a_name(void **state)
{
    scene_rig *rig = *state;
    scratch_text("spaced.png", "");
    scratch_text("spaced.mtl", "newmtl painted \t\r\nmap_Kd spaced.png ");
    scratch_text("spaced.obj",
                 "mtllib spaced.mtl  \nusemtl painted \nv 0 0 0 \nv 1 0 0\nv 1 1 0\nf 1 2 3 \n");
    open_scene(rig, "scenery: [spaced.obj]");
    assert_int_equal(model_of(rig, 0)->surfaces[0]->material->layer_count, 1);
    assert_string_equal(rig->host.log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_gltf_material_carries_over),
        scene_test(node_names_give_roles_and_levels_of_detail),
        scene_test(node_transforms_are_baked_in_and_a_mirror_stays_right_side_out),
        scene_test(a_skinned_mesh_stands_where_its_joints_put_it),
        scene_test(an_fbx_file_stands_upright_at_its_own_size),
        scene_test(a_colour_is_the_same_in_obj_and_fbx_as_in_gltf),
        scene_test(a_required_extension_is_read_or_else_refused_by_name),
        scene_test(a_model_with_a_collider_collides_by_it_alone),
        scene_test(swaying_leaves_stop_neither_rain_nor_walkers),
        scene_test(a_texture_on_the_artists_computer_is_found_beside_the_mesh),
        scene_test(an_obj_file_brings_its_metal_and_its_maps),
        scene_test(an_obj_file_as_notepad_saves_it_loads_the_same),
        scene_test(a_missing_mesh_is_a_warning_and_a_stand_in),
        scene_test(a_damaged_mesh_is_an_error_that_names_it),
        scene_test(meshes_that_fail_on_several_threads_each_give_their_own_reason),
        scene_test(a_mesh_that_is_cut_short_is_refused),
        scene_test(outside_samples_of_each_format_load),
        scene_test(every_shape_fills_its_size_and_faces_outward),
        scene_test(an_item_overrides_its_own_copy_of_a_models_materials),
        scene_test(a_remade_scene_shares_only_the_meshes_that_are_as_they_were),
        scene_test(a_picture_past_the_limit_or_cut_short_is_refused),
        scene_test(spaces_that_end_a_line_of_an_obj_file_are_no_part_of_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
