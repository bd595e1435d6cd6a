/* A file's scene: its nodes, and the meshes, skins and lights that they hold. */
#include "scene/gltf/document.h"

/* A light reaches as far as it gives this many lux, where a zone's light of intensity 1 ends too. */
static const float FAINTEST_LUX = 1;
static const float MOST_LIGHT = 1000, LONGEST_LIGHT_METRES = 1000;

static squall_affine affine_of(const float columns[16])
{
    return (squall_affine){{{columns[0], columns[1], columns[2]},
                            {columns[4], columns[5], columns[6]},
                            {columns[8], columns[9], columns[10]}},
                           {columns[12], columns[13], columns[14]}};
}

#define IDENTITY_COLUMNS                     \
    {                                        \
        [0] = 1, [5] = 1, [10] = 1, [15] = 1 \
    }

static void find_parents(squall_gltf *gltf)
{
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    for (size_t parent = 0; parent < json_array_size(nodes); parent++) {
        const json_t *children = json_object_get(json_array_get(nodes, parent), "children");
        size_t child = 0;
        for (size_t i = 0; squall_gltf_item(gltf, "nodes", json_array_get(children, i), &child); i++) {
            if (gltf->nodes[child].has_parent)
                squall_gltf_fail(gltf, "node %zu has two parents", child);
            gltf->nodes[child].has_parent = true;
            gltf->nodes[child].parent = parent;
        }
    }
}

static bool is_too_deep(squall_gltf *gltf, int depth)
{
    if (depth > SQUALL_MAX_NODE_DEPTH)
        squall_builder_fail(gltf->builder, SQUALL_TOO_BIG,
                            "its nodes hold themselves, or are nested over the limit of %d deep",
                            SQUALL_MAX_NODE_DEPTH);
    return !squall_gltf_ok(gltf);
}

/* Gives a node a joint, after those above it. A skin may ask for one before the scene comes to it. */
static const squall_gltf_node *place(squall_gltf *gltf, size_t index, int depth)
{
    squall_gltf_node *node = &gltf->nodes[index];
    if (node->joint || is_too_deep(gltf, depth))
        return node;
    const squall_gltf_node *parent = node->has_parent
                                         ? place(gltf, node->parent, depth + 1)
                                         : &(squall_gltf_node){.placement = SQUALL_IDENTITY_AFFINE};
    const json_t *source = json_array_get(json_object_get(gltf->root, "nodes"), index);
    squall_trs parts = SQUALL_IDENTITY_TRS;
    squall_gltf_numbers(source, "translation", parts.translation, 3);
    squall_gltf_numbers(source, "rotation", parts.rotation, 4);
    squall_gltf_numbers(source, "scale", parts.scale, 3);
    squall_joint joint = squall_joint_of(parent->joint, parts);
    if (json_object_get(source, "matrix")) {
        float columns[16] = IDENTITY_COLUMNS;
        squall_gltf_numbers(source, "matrix", columns, SQUALL_COUNT(columns));
        joint.local = affine_of(columns);
    }
    node->joint = squall_builder_add_joint(gltf->builder, joint);
    node->placement = squall_affine_compose(&parent->placement, &joint.local);
    return node;
}

/* ---- What a node holds ---- */

static void use_skin(squall_gltf *gltf, const json_t *reference, squall_gltf_use *use)
{
    size_t index = 0, bone = 0;
    const json_t *skin = squall_gltf_item(gltf, "skins", reference, &index),
                 *bones = json_object_get(skin, "joints");
    use->skin_joints = json_array_size(bones);
    if (use->skin_joints && !gltf->skins[index]) {
        squall_gltf_accessor binds = squall_gltf_open_accessor(gltf, skin, "inverseBindMatrices");
        for (size_t i = 0; squall_gltf_item(gltf, "nodes", json_array_get(bones, i), &bone); i++)
            place(gltf, bone, 1);
        gltf->skins[index] = (uint32_t)gltf->builder->rig.joints.count;
        for (size_t i = 0; squall_gltf_item(gltf, "nodes", json_array_get(bones, i), &bone); i++) {
            float columns[16] = IDENTITY_COLUMNS;
            squall_gltf_element(&binds, i, columns, SQUALL_COUNT(columns));
            squall_builder_add_joint(gltf->builder,
                                     squall_fixed_joint(gltf->nodes[bone].joint, affine_of(columns)));
        }
    }
    use->first_joint = use->skin_joints ? gltf->skins[index] : 0;
}

/* EXT_mesh_gpu_instancing: each copy is a joint under the node's. */
static void use_copies(squall_gltf *gltf, const json_t *attributes, squall_gltf_use *use)
{
    squall_gltf_accessor translations = squall_gltf_open_accessor(gltf, attributes, "TRANSLATION");
    squall_gltf_accessor rotations = squall_gltf_open_accessor(gltf, attributes, "ROTATION");
    squall_gltf_accessor scales = squall_gltf_open_accessor(gltf, attributes, "SCALE");
    size_t count = translations.count ? translations.count : rotations.count ? rotations.count : scales.count;
    uint32_t parent = use->rigid_joint;
    for (size_t i = 0; i < count && squall_gltf_ok(gltf); i++) {
        squall_trs parts = SQUALL_IDENTITY_TRS;
        squall_gltf_element(&translations, i, parts.translation, 3);
        squall_gltf_element(&rotations, i, parts.rotation, 4);
        squall_gltf_element(&scales, i, parts.scale, 3);
        uint32_t joint = squall_builder_add_joint(gltf->builder, squall_joint_of(parent, parts));
        use->rigid_joint = i ? use->rigid_joint : joint;
        use->copies = i + 1;
    }
}

static void add_weights(squall_gltf *gltf, const json_t *source, const json_t *mesh, squall_gltf_node *node)
{
    squall_builder *builder = gltf->builder;
    const json_t *primitive = json_array_get(json_object_get(mesh, "primitives"), 0);
    size_t first = builder->rig.weights.count, count = json_array_size(json_object_get(primitive, "targets"));
    float *weights = squall_builder_add_weights(builder, count);
    if (!weights)
        return;
    squall_gltf_numbers(mesh, "weights", weights, count);
    squall_gltf_numbers(source, "weights", weights, count);
    node->first_weight = first;
    node->weight_count = count;
}

static void show_mesh(squall_gltf *gltf, const json_t *source, squall_gltf_node *node, squall_gltf_use use)
{
    const json_t *mesh = squall_gltf_item(gltf, "meshes", json_object_get(source, "mesh"), &(size_t){0});
    if (!mesh)
        return;
    add_weights(gltf, source, mesh, node);
    use.first_weight = node->first_weight;
    use.weight_count = node->weight_count;
    use.rigid_joint = node->joint;
    use.copies = 1;
    use_skin(gltf, json_object_get(source, "skin"), &use);
    use_copies(gltf, json_object_get(squall_gltf_extension(source, "EXT_mesh_gpu_instancing"), "attributes"),
               &use);
    squall_gltf_read_mesh(gltf, mesh, &use);
}

/* KHR_lights_punctual. A directional one is left out: that is the sky's part. */
static void show_light(squall_gltf *gltf, const json_t *source, const squall_gltf_node *node,
                       squall_surface_role role)
{
    const json_t *holder = squall_gltf_extension(source, "KHR_lights_punctual");
    if (!holder)
        return;
    const json_t *lights =
        json_object_get(squall_gltf_extension(gltf->root, "KHR_lights_punctual"), "lights");
    const json_t *from = json_array_get(lights, squall_gltf_whole(gltf, holder, "light", 0));
    if (!from || !squall_point_in_world(squall_point_add((squall_point){0}, node->placement.offset)))
        squall_gltf_fail(gltf, "a node's light is missing, or is nowhere");
    bool spot = strcmp(squall_gltf_text(from, "type"), "spot") == 0;
    float candelas = squall_gltf_number(from, "intensity", 1), stated = squall_gltf_number(from, "range", 0);
    if ((!spot && strcmp(squall_gltf_text(from, "type"), "point") != 0) || candelas <= 0)
        return;
    float range = squall_min(sqrtf(candelas / FAINTEST_LUX), stated > 0 ? stated : LONGEST_LIGHT_METRES);
    float color[] = {1, 1, 1}, strength = squall_min(candelas / (FAINTEST_LUX * range * range), MOST_LIGHT);
    squall_gltf_numbers(from, "color", color, SQUALL_COUNT(color));
    float cone = squall_gltf_number(json_object_get(from, "spot"), "outerConeAngle", SQUALL_PI / 4);
    squall_model_light light = {
        .position = node->placement.offset,
        .direction = squall_vec3_normalize(squall_vec3_scale(node->placement.basis.z, -1)),
        .color = squall_color_scale((squall_color){squall_clamp(color[0], 0, 1), squall_clamp(color[1], 0, 1),
                                                   squall_clamp(color[2], 0, 1)},
                                    strength),
        .range = range,
        .cone = spot ? squall_clamp(squall_degrees(cone), 0.1F, 89) : 0,
        .role = role};
    const squall_model_light *kept = squall_builder_keep(gltf->builder, &light, 1, sizeof light);
    SQUALL_BUILDER_PUSH(gltf->builder, gltf->builder->lights, kept);
}

/* ---- The scene ---- */

/* `inherited` holds a role and a level of detail. */
static void show(squall_gltf *gltf, size_t index, squall_gltf_use inherited, int depth)
{
    squall_gltf_node *node = &gltf->nodes[index];
    place(gltf, index, 1);
    if (node->shown || is_too_deep(gltf, depth))
        return;
    node->shown = true;
    const json_t *source = json_array_get(json_object_get(gltf->root, "nodes"), index);
    squall_read_node_name(squall_gltf_text(source, "name"), &inherited.role, &inherited.lod);
    show_mesh(gltf, source, node, inherited);
    show_light(gltf, source, node, inherited.role);
    const json_t *children = json_object_get(source, "children");
    size_t child = 0;
    for (size_t i = 0; squall_gltf_item(gltf, "nodes", json_array_get(children, i), &child); i++)
        show(gltf, child, inherited, depth + 1);
}

/* The file's default scene, or its first; and if it has none, every node. */
void squall_gltf_read_scene(squall_gltf *gltf)
{
    const squall_gltf_use plain = {.lod = -1};
    size_t index = 0;
    find_parents(gltf);
    const json_t *scenes = json_object_get(gltf->root, "scenes");
    if (json_array_size(scenes))
        squall_gltf_item(gltf, "scenes", json_object_get(gltf->root, "scene"), &index);
    const json_t *roots = json_object_get(json_array_get(scenes, index), "nodes");
    for (size_t i = 0; squall_gltf_item(gltf, "nodes", json_array_get(roots, i), &index); i++)
        show(gltf, index, plain, 1);
    for (size_t i = 0; !roots && i < json_array_size(json_object_get(gltf->root, "nodes")); i++)
        if (!gltf->nodes[i].has_parent)
            show(gltf, i, plain, 1);
}
