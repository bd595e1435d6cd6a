/* Where Assimp's nodes, axes and skins put a mesh's vertices. */
#include "scene/assimp_reader.h"

#include <assimp/scene.h>
#include <string.h>

squall_transform squall_assimp_compose(const squall_transform *outer, const struct aiMatrix4x4 *inner)
{
    squall_basis own = {{inner->a1, inner->b1, inner->c1},
                        {inner->a2, inner->b2, inner->c2},
                        {inner->a3, inner->b3, inner->c3}};
    squall_vec3 offset = squall_basis_apply(&outer->basis, (squall_vec3){inner->a4, inner->b4, inner->c4});
    return (squall_transform){squall_basis_compose(&outer->basis, &own),
                              squall_vec3_add(outer->offset, offset)};
}

/* ---- FBX's axes ---- */

const void *squall_assimp_fact(const struct aiScene *scene, const char *key, int type)
{
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++)
        if (strcmp(facts->mKeys[i].data, key) == 0 && (int)facts->mValues[i].mType == type)
            return facts->mValues[i].mData;
    return NULL;
}

static squall_vec3 stated_axis(const struct aiScene *scene, const char *axis_key, const char *sign_key)
{
    const int32_t *axis = squall_assimp_fact(scene, axis_key, AI_INT32);
    const int32_t *sign = squall_assimp_fact(scene, sign_key, AI_INT32);
    if (!axis || !sign)
        return (squall_vec3){0};
    return squall_vec3_scale((squall_vec3){*axis == 0, *axis == 1, *axis == 2}, *sign < 0 ? -1 : 1);
}

/* An FBX file's root has no transform. Assimp 5.2 leaves it so, and 5.4 puts in its own idea of the file's
 * axes and unit, so we go by what the file says. Its unit is in the vertices already. */
squall_transform squall_assimp_root_transform(const struct aiScene *scene)
{
    squall_transform none = {.basis = SQUALL_IDENTITY_BASIS};
    if (!squall_assimp_fact(scene, "UpAxis", AI_INT32))
        return squall_assimp_compose(&none, &scene->mRootNode->mTransformation);
    squall_basis axes = {stated_axis(scene, "CoordAxis", "CoordAxisSign"),
                         stated_axis(scene, "UpAxis", "UpAxisSign"),
                         stated_axis(scene, "FrontAxis", "FrontAxisSign")};
    bool square = squall_vec3_dot(axes.x, squall_vec3_cross(axes.y, axes.z)) != 0;
    return square ? (squall_transform){.basis = squall_basis_invert(&axes)} : none;
}

/* ---- Skins ---- */

/* Looks at `node` and all that is under it, but for `searched`. */
static const struct aiNode *find_below(const struct aiNode *node, const struct aiNode *searched,
                                       const char *name, int depth)
{
    if (!node || node == searched || depth > SQUALL_MAX_NODE_DEPTH)
        return NULL;
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++)
        found = find_below(node->mChildren[i], searched, name, depth + 1);
    return found;
}

/* Assimp knows a joint by its name alone. Where two figures have a `Hips`, the nearer is meant. */
static const struct aiNode *find_joint(const struct aiNode *holder, const char *name)
{
    const struct aiNode *found = NULL;
    for (const struct aiNode *searched = NULL; holder && !found; searched = holder, holder = holder->mParent)
        found = find_below(holder, searched, name, 0);
    return found;
}

static squall_transform transform_of(const struct aiNode *node)
{
    squall_transform outer =
        node->mParent ? transform_of(node->mParent) : (squall_transform){.basis = SQUALL_IDENTITY_BASIS};
    return squall_assimp_compose(&outer, &node->mTransformation);
}

/* A running mean, so that weights need not sum to 1. */
static void add_influence(squall_skinned_vertex *vertex, const squall_transform *joint, float weight)
{
    vertex->weight += weight;
    float share = weight / vertex->weight;
    squall_transform *mean = &vertex->transform;
    *mean = (squall_transform){{squall_vec3_mix(mean->basis.x, joint->basis.x, share),
                                squall_vec3_mix(mean->basis.y, joint->basis.y, share),
                                squall_vec3_mix(mean->basis.z, joint->basis.z, share)},
                               squall_vec3_mix(mean->offset, joint->offset, share)};
}

void squall_assimp_skin(const struct aiMesh *mesh, const struct aiNode *holder,
                        squall_skinned_vertex *vertices)
{
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct aiNode *node = find_joint(holder, bone->mName.data);
        if (!node)
            continue;
        squall_transform joint = transform_of(node);
        joint = squall_assimp_compose(&joint, &bone->mOffsetMatrix);
        for (unsigned j = 0; j < bone->mNumWeights; j++)
            if (bone->mWeights[j].mVertexId < mesh->mNumVertices && bone->mWeights[j].mWeight > 0)
                add_influence(&vertices[bone->mWeights[j].mVertexId], &joint, bone->mWeights[j].mWeight);
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        if (vertices[i].weight == 0)
            vertices[i].transform.basis = SQUALL_IDENTITY_BASIS;
}
