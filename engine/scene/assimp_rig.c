/* Assimp's nodes, bones, morph targets and animations, as a rig. */
#include "base/text.h"
#include "scene/assimp_reader.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

static const double USUAL_TICKS_A_SECOND = 25;

static squall_affine affine_of(const struct aiMatrix4x4 *m)
{
    return (squall_affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                           {m->a4, m->b4, m->c4}};
}

/* ---- FBX's axes ---- */

static const int32_t *stated_number(const struct aiScene *scene, const char *key)
{
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++)
        if (strcmp(facts->mKeys[i].data, key) == 0 && facts->mValues[i].mType == AI_INT32)
            return facts->mValues[i].mData;
    return NULL;
}

static squall_vec3 stated_axis(const struct aiScene *scene, const char *axis_key, const char *sign_key)
{
    const int32_t *axis = stated_number(scene, axis_key), *sign = stated_number(scene, sign_key);
    if (!axis || !sign)
        return (squall_vec3){0};
    return squall_vec3_scale((squall_vec3){*axis == 0, *axis == 1, *axis == 2}, *sign < 0 ? -1 : 1);
}

/* An FBX file's root has no transform. Assimp 5.2 leaves it so, and 5.4 puts in its own idea of the file's
 * axes and unit, so we go by what the file says. Its unit is in the vertices already. */
static squall_affine root_transform(const struct aiScene *scene)
{
    if (!stated_number(scene, "UpAxis"))
        return affine_of(&scene->mRootNode->mTransformation);
    squall_basis axes = {stated_axis(scene, "CoordAxis", "CoordAxisSign"),
                         stated_axis(scene, "UpAxis", "UpAxisSign"),
                         stated_axis(scene, "FrontAxis", "FrontAxisSign")};
    bool square = squall_vec3_dot(axes.x, squall_vec3_cross(axes.y, axes.z)) != 0;
    return square ? (squall_affine){.basis = squall_basis_invert(&axes)} : SQUALL_IDENTITY_AFFINE;
}

/* ---- Nodes ---- */

static uint32_t add_joint(const squall_assimp_source *source, const struct aiNode *node, uint32_t parent)
{
    struct aiVector3D scale, position;
    struct aiQuaternion turn;
    aiDecomposeMatrix(&node->mTransformation, &scale, &turn, &position);
    squall_affine local = parent ? affine_of(&node->mTransformation) : root_transform(source->scene);
    squall_trs parts = {
        {position.x, position.y, position.z}, {turn.x, turn.y, turn.z, turn.w}, {scale.x, scale.y, scale.z}};
    return squall_builder_add_joint(source->builder, (squall_joint){parent, local, parts});
}

/* A node's meshes are the parts of one, and share its morph targets. */
static void add_weights(const squall_assimp_source *source, squall_assimp_node *own)
{
    const struct aiScene *scene = source->scene;
    squall_builder *builder = source->builder;
    if (!scene->mNumAnimations || !own->node->mNumMeshes || own->node->mMeshes[0] >= scene->mNumMeshes)
        return;
    own->first_weight = (uint32_t)builder->rig.weights.count;
    own->weight_count = scene->mMeshes[own->node->mMeshes[0]]->mNumAnimMeshes;
    squall_builder_add_weights(builder, own->weight_count);
}

static void read_node(squall_assimp_source *source, const struct aiNode *node,
                      const squall_assimp_node *parent, int depth)
{
    squall_builder *builder = source->builder;
    if (depth == SQUALL_MAX_NODE_DEPTH)
        squall_builder_fail(builder, SQUALL_TOO_BIG, "its nodes are nested over the limit of %d deep",
                            SQUALL_MAX_NODE_DEPTH);
    if (!node || builder->status != SQUALL_OK)
        return;
    squall_assimp_node own = {node, add_joint(source, node, parent->joint), parent->role, parent->lod, 0, 0};
    /* An OBJ's root has the file's name, and `well_lit.obj` is not for the night alone. */
    if (!squall_same_name(squall_path_extension(node->mName.data), "obj"))
        squall_read_node_name(node->mName.data, &own.role, &own.lod);
    add_weights(source, &own);
    SQUALL_BUILDER_PUSH(builder, source->nodes, own);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        read_node(source, node->mChildren[i], &own, depth + 1);
}

static int name_order(const void *name, const void *node)
{
    return strcmp(name, (*(const squall_assimp_node *const *)node)->node->mName.data);
}

static int node_order(const void *a, const void *b)
{
    return name_order((*(const squall_assimp_node *const *)a)->node->mName.data, b);
}

void squall_assimp_read_nodes(squall_assimp_source *source)
{
    read_node(source, source->scene->mRootNode, &(squall_assimp_node){.lod = -1}, 0);
    source->by_name = squall_builder_scratch(source->builder, source->nodes.count, sizeof(void *));
    if (!source->by_name)
        return;
    for (size_t i = 0; i < source->nodes.count; i++)
        source->by_name[i] = &source->nodes.items[i];
    qsort(source->by_name, source->nodes.count, sizeof(void *), node_order);
}

/* Assimp's bones and channels know a node by its name alone. */
static const squall_assimp_node *find_node(const squall_assimp_source *source, const char *name)
{
    const squall_assimp_node *const *found =
        bsearch(name, source->by_name, source->nodes.count, sizeof(void *), name_order);
    return found ? *found : NULL;
}

/* ---- Vertices ---- */

static bool follows(const squall_influence *influence, uint32_t joint)
{
    bool any = false;
    for (size_t i = 0; i < SQUALL_COUNT(influence->joints); i++)
        any |= influence->joints[i] == joint;
    return any;
}

/* Assimp 5.2 lists a vertex once for each that it has joined into it. */
static void read_bone(const squall_assimp_source *source, const struct aiBone *bone,
                      squall_influence *influences, size_t count)
{
    const squall_assimp_node *node = find_node(source, bone->mName.data);
    if (!node)
        return;
    uint32_t joint = squall_builder_add_joint(
        source->builder, squall_fixed_joint(node->joint, affine_of(&bone->mOffsetMatrix)));
    for (const struct aiVertexWeight *each = bone->mWeights;
         each && each < bone->mWeights + bone->mNumWeights; each++)
        if (each->mVertexId < count && !follows(&influences[each->mVertexId], joint))
            squall_influence_add(&influences[each->mVertexId], joint, each->mWeight);
}

static squall_vec3 change_at(const struct aiVector3D *from, const struct aiVector3D *to, size_t vertex)
{
    return from && to ? squall_vec3_subtract(SQUALL_ASSIMP_VEC3(to[vertex]), SQUALL_ASSIMP_VEC3(from[vertex]))
                      : (squall_vec3){0};
}

/* With no animation, a skinned mesh stands as it was modelled. */
void squall_assimp_read_influences(const squall_assimp_source *source, const struct aiMesh *mesh,
                                   const squall_assimp_node *holder)
{
    squall_builder *builder = source->builder;
    squall_influence *influences = squall_builder_influences(builder);
    if (!influences)
        return;
    influences += builder->vertex_count - mesh->mNumVertices;
    for (unsigned i = 0; source->scene->mNumAnimations && i < mesh->mNumBones; i++)
        read_bone(source, mesh->mBones[i], influences, mesh->mNumVertices);
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        if (influences[i].shares[0] == 0)
            squall_influence_add(&influences[i], holder->joint, 1);
        for (uint32_t j = 0; j < holder->weight_count && j < mesh->mNumAnimMeshes; j++) {
            const struct aiAnimMesh *target = mesh->mAnimMeshes[j];
            if (i < target->mNumVertices)
                squall_builder_add_morph(builder, &influences[i],
                                         (squall_morph){change_at(mesh->mVertices, target->mVertices, i),
                                                        change_at(mesh->mNormals, target->mNormals, i),
                                                        holder->first_weight + j});
        }
    }
}

/* ---- Animations ---- */

static float seconds_of(const struct aiAnimation *animation, double ticks)
{
    const double LONGEST = 1e9;
    double seconds =
        ticks / (animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICKS_A_SECOND);
    return (float)fmin(fmax(seconds, -LONGEST), LONGEST);
}

static void read_joint_channel(squall_builder *builder, const struct aiAnimation *animation,
                               const struct aiNodeAnim *from, squall_channel_path path, uint32_t joint)
{
    const size_t counts[] = {from->mNumPositionKeys, from->mNumRotationKeys, from->mNumScalingKeys};
    size_t count = counts[path], width = path == SQUALL_PATH_ROTATION ? 4 : 3;
    float *times = squall_builder_add_keys(builder, count * (1 + width));
    if (!times)
        return;
    for (size_t i = 0; i < count; i++) {
        float *value = times + count + i * width;
        if (path == SQUALL_PATH_ROTATION) {
            struct aiQuatKey key = from->mRotationKeys[i];
            times[i] = seconds_of(animation, key.mTime);
            memcpy(value, (const float[]){key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w},
                   width * sizeof *value);
        } else {
            struct aiVectorKey key =
                (path == SQUALL_PATH_SCALE ? from->mScalingKeys : from->mPositionKeys)[i];
            times[i] = seconds_of(animation, key.mTime);
            memcpy(value, (const float[]){key.mValue.x, key.mValue.y, key.mValue.z}, width * sizeof *value);
        }
    }
    squall_builder_add_channel(builder, (squall_channel){path, joint, SQUALL_INTERPOLATE_LINEAR, count, width,
                                                         times, times + count});
}

/* Each key lists only the targets that have a key at its time. FBX's name is a node's, a star and a number.
 */
static void read_weight_channels(const squall_assimp_source *source, const struct aiAnimation *animation,
                                 const struct aiMeshMorphAnim *from)
{
    struct aiString name = from->mName;
    name.data[strcspn(name.data, "*")] = '\0';
    const squall_assimp_node *node = find_node(source, name.data);
    for (uint32_t target = 0; node && target < node->weight_count; target++) {
        float *times = squall_builder_add_keys(source->builder, 2 * (size_t)from->mNumKeys);
        if (!times)
            return;
        float *values = times + from->mNumKeys;
        size_t count = 0;
        for (const struct aiMeshMorphKey *key = from->mKeys; key && key < from->mKeys + from->mNumKeys; key++)
            for (unsigned i = 0; i < key->mNumValuesAndWeights && count < from->mNumKeys; i++)
                if (key->mValues[i] == target) {
                    times[count] = seconds_of(animation, key->mTime);
                    values[count++] = (float)key->mWeights[i];
                }
        squall_builder_add_channel(source->builder,
                                   (squall_channel){SQUALL_PATH_WEIGHTS, node->first_weight + target,
                                                    SQUALL_INTERPOLATE_LINEAR, count, 1, times, values});
    }
}

void squall_assimp_read_animations(const squall_assimp_source *source)
{
    for (unsigned i = 0; i < source->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = source->scene->mAnimations[i];
        for (unsigned j = 0; j < animation->mNumChannels; j++) {
            const squall_assimp_node *node = find_node(source, animation->mChannels[j]->mNodeName.data);
            for (squall_channel_path path = 0; node && path < SQUALL_PATH_WEIGHTS; path++)
                read_joint_channel(source->builder, animation, animation->mChannels[j], path, node->joint);
        }
        for (unsigned j = 0; j < animation->mNumMorphMeshChannels; j++)
            read_weight_channels(source, animation, animation->mMorphMeshChannels[j]);
        squall_builder_end_clip(source->builder, (squall_clip){.name = animation->mName.data});
    }
}
