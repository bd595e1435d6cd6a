/* A mesh's primitives, as vertices and triangles. Points and lines are left out. */
#include "base/text.h"
#include "scene/gltf/document.h"

enum { TRIANGLES = 4, STRIP, FAN }; /* The format's own numbers. */
enum { MOST_JOINT_SETS = 4, MOST_MORPH_READS = 50000000 };
/* Scans have no normals, and faces too small to see and too many to part. Past this they are smooth. */
enum { MOST_FLAT_VERTICES = 500000 };

typedef struct morph_target {
    squall_gltf_accessor positions, normals;
} morph_target;

typedef struct primitive {
    size_t mode, triangle_count;
    squall_gltf_accessor indices, positions, normals, tangents, uvs[2], colors;
    squall_gltf_accessor joints[MOST_JOINT_SETS], shares[MOST_JOINT_SETS];
    morph_target *targets;
    size_t target_count;
    /* The vertices to add: those from the least to the greatest that are used, since primitives may share one
     * long list. With no normals, glTF asks for flat faces, so each corner gets its own. */
    size_t first_vertex, vertex_count;
    bool flat;
} primitive;

static squall_gltf_accessor open_attribute(squall_gltf *gltf, const json_t *attributes, const char *name,
                                           size_t least_count)
{
    squall_gltf_accessor accessor = squall_gltf_open_accessor(gltf, attributes, name);
    if (accessor.data && accessor.count < least_count)
        squall_gltf_fail(gltf, "a primitive's %s has fewer elements than its POSITION", name);
    return accessor;
}

static squall_gltf_accessor open_set(squall_gltf *gltf, const json_t *attributes, const char *kind,
                                     size_t set, size_t least_count)
{
    char name[32];
    squall_format(name, sizeof name, "%s_%zu", kind, set);
    return open_attribute(gltf, attributes, name, least_count);
}

static void open_attributes(squall_gltf *gltf, const json_t *source, const squall_gltf_use *use,
                            size_t second_uv_set, primitive *into)
{
    const json_t *attributes = json_object_get(source, "attributes"),
                 *targets = json_object_get(source, "targets");
    into->positions = open_attribute(gltf, attributes, "POSITION", 0);
    size_t count = into->positions.count;
    into->normals = open_attribute(gltf, attributes, "NORMAL", count);
    if (into->normals.data)
        into->tangents = open_attribute(gltf, attributes, "TANGENT", count);
    into->uvs[0] = open_set(gltf, attributes, "TEXCOORD", 0, count);
    into->uvs[1] = open_set(gltf, attributes, "TEXCOORD", second_uv_set, count);
    into->colors = open_set(gltf, attributes, "COLOR", 0, count);
    for (size_t set = 0; use->skin_joints && set < MOST_JOINT_SETS; set++) {
        into->joints[set] = open_set(gltf, attributes, "JOINTS", set, count);
        into->shares[set] = open_set(gltf, attributes, "WEIGHTS", set, count);
    }
    into->target_count =
        json_array_size(targets) < use->weight_count ? json_array_size(targets) : use->weight_count;
    into->targets = squall_gltf_alloc(gltf, into->target_count, sizeof *into->targets);
    for (size_t i = 0; into->targets && i < into->target_count; i++)
        into->targets[i] = (morph_target){open_attribute(gltf, json_array_get(targets, i), "POSITION", count),
                                          open_attribute(gltf, json_array_get(targets, i), "NORMAL", count)};
}

/* The file's vertex at a corner, counting three to a triangle whatever the mode. */
static size_t vertex_at(const primitive *from, size_t corner)
{
    size_t triangle = corner / 3, nth = corner % 3, place = corner;
    if (from->mode == STRIP)
        place = triangle + (triangle % 2 && nth ? 3 - nth : nth);
    else if (from->mode == FAN)
        place = nth == 2 ? 0 : triangle + 1 + nth;
    return from->indices.data ? squall_gltf_index(&from->indices, place) : place;
}

static void choose_vertices(squall_gltf *gltf, primitive *from, size_t copies)
{
    size_t corners = from->indices.data ? from->indices.count : from->positions.count;
    from->triangle_count = from->mode == TRIANGLES ? corners / 3 : corners > 2 ? corners - 2 : 0;
    if (!from->triangle_count ||
        !squall_builder_allows(gltf->builder, gltf->builder->index_count / 3, from->triangle_count,
                               SQUALL_MAX_MESH_TRIANGLES, "triangles"))
        return;
    size_t least = SIZE_MAX, greatest = 0;
    for (size_t corner = 0; corner < 3 * from->triangle_count; corner++) {
        size_t vertex = vertex_at(from, corner);
        least = vertex < least ? vertex : least;
        greatest = vertex > greatest ? vertex : greatest;
    }
    if (greatest >= from->positions.count)
        squall_gltf_fail(gltf, "a triangle names a vertex that the mesh lacks");
    from->flat = !from->normals.data &&
                 gltf->builder->vertex_count + 3 * from->triangle_count * copies <= MOST_FLAT_VERTICES;
    from->first_vertex = least;
    from->vertex_count = from->flat ? 3 * from->triangle_count : greatest - least + 1;
}

static squall_vec3 vec3_at(const squall_gltf_accessor *accessor, size_t index)
{
    float read[3] = {0};
    squall_gltf_element(accessor, index, read, SQUALL_COUNT(read));
    return (squall_vec3){read[0], read[1], read[2]};
}

static void read_vertex(const primitive *from, size_t index, squall_vertex *vertex)
{
    vertex->position = vec3_at(&from->positions, index);
    vertex->normal = vec3_at(&from->normals, index);
    squall_gltf_element(&from->uvs[0], index, vertex->uv, 2);
    squall_gltf_element(&from->uvs[from->uvs[1].data != NULL], index, vertex->second_uv, 2);
    float tangent[4] = {0}, color[4] = {1, 1, 1, 1};
    squall_gltf_element(&from->tangents, index, tangent, SQUALL_COUNT(tangent));
    vertex->tangent = (squall_vec3){tangent[0], tangent[1], tangent[2]};
    vertex->tangent_sign = tangent[3];
    squall_gltf_element(&from->colors, index, color, SQUALL_COUNT(color));
    for (size_t i = 0; from->colors.data && i < SQUALL_COUNT(color); i++)
        vertex->color[i] = squall_color_byte(i < 3 ? squall_srgb_from_linear(color[i]) : color[i]);
}

static void read_skinning(squall_gltf *gltf, const primitive *from, size_t index, const squall_gltf_use *use,
                          squall_influence *influence)
{
    for (size_t set = 0; set < MOST_JOINT_SETS && from->joints[set].data; set++) {
        float joints[4] = {0}, shares[4] = {0};
        squall_gltf_element(&from->joints[set], index, joints, SQUALL_COUNT(joints));
        squall_gltf_element(&from->shares[set], index, shares, SQUALL_COUNT(shares));
        for (size_t i = 0; i < SQUALL_COUNT(joints); i++)
            if (joints[i] >= 0 && joints[i] < (float)use->skin_joints)
                squall_influence_add(influence, use->first_joint + (uint32_t)joints[i], shares[i]);
            else if (shares[i] > 0)
                squall_gltf_fail(gltf, "a vertex names a joint that its skin lacks");
    }
}

static void add_copy(squall_gltf *gltf, const primitive *from, const squall_gltf_use *use, size_t copy)
{
    squall_builder *builder = gltf->builder;
    size_t first = builder->vertex_count;
    if (!squall_builder_add_vertices(builder, from->vertex_count) ||
        !squall_builder_allows(builder, gltf->morph_reads, from->vertex_count * from->target_count,
                               MOST_MORPH_READS, "vertices in morph targets"))
        return;
    gltf->morph_reads += from->vertex_count * from->target_count;
    squall_influence *influences = squall_builder_influences(builder);
    for (size_t i = 0; influences && i < from->vertex_count; i++) {
        size_t index = from->flat ? vertex_at(from, i) : from->first_vertex + i;
        squall_influence *influence = &influences[first + i];
        read_vertex(from, index, &builder->vertices[first + i]);
        if (from->joints[0].data)
            read_skinning(gltf, from, index, use, influence);
        else
            squall_influence_add(influence, use->rigid_joint + (uint32_t)copy, 1);
        for (size_t target = 0; target < from->target_count; target++)
            squall_builder_add_morph(builder, influence,
                                     (squall_morph){vec3_at(&from->targets[target].positions, index),
                                                    vec3_at(&from->targets[target].normals, index),
                                                    (uint32_t)(use->first_weight + target)});
    }
    for (size_t corner = 0; corner < 3 * from->triangle_count; corner += 3) {
        size_t added[3];
        for (size_t i = 0; i < 3; i++)
            added[i] = first + (from->flat ? corner + i : vertex_at(from, corner + i) - from->first_vertex);
        squall_builder_add_triangle(builder, added[0], added[1], added[2]);
    }
}

static void read_primitive(squall_gltf *gltf, const json_t *source, const squall_gltf_use *use)
{
    primitive from = {.mode = squall_gltf_whole(gltf, source, "mode", TRIANGLES)};
    if (from.mode < TRIANGLES || from.mode > FAN)
        return;
    squall_gltf_material material = squall_gltf_read_material(gltf, json_object_get(source, "material"));
#ifndef SQUALL_FEW_FORMATS
    if (squall_gltf_unpack_draco(gltf, source))
        from.mode = TRIANGLES;
#endif
    from.indices = squall_gltf_open_accessor(gltf, source, "indices");
    open_attributes(gltf, source, use, material.second_uv_set, &from);
    if (from.positions.count)
        choose_vertices(gltf, &from, use->copies);
    squall_builder_begin_surface(gltf->builder, &material.material, use->role, use->lod);
    for (size_t copy = 0; from.vertex_count && copy < use->copies && squall_gltf_ok(gltf); copy++)
        add_copy(gltf, &from, use, copy);
}

void squall_gltf_read_mesh(squall_gltf *gltf, const json_t *mesh, const squall_gltf_use *use)
{
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0;
         i < json_array_size(primitives) && squall_builder_allows(gltf->builder, gltf->primitive_count++, 1,
                                                                  SQUALL_MAX_MESH_SURFACES, "surfaces");
         i++)
        read_primitive(gltf, json_array_get(primitives, i), use);
}
