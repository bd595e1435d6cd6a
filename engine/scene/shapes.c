/* A shape is flat faces and an outline turned about the Y axis. Pictures stand upright on its sides,
 * and on its top their top is north. */
#include "scene/shapes.h"

#include "scene/builder.h"

enum { SIDES = 32, SPHERE_RINGS = 16 };

typedef struct face {
    squall_vec3 right, down; /* As a picture on it runs. */
} face;

enum { TOP, BOTTOM };
static const face faces[] = {
    [TOP] = {{1, 0, 0}, {0, 0, 1}}, [BOTTOM] = {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, -1, 0}},
    {{-1, 0, 0}, {0, -1, 0}},       {{0, 0, -1}, {0, -1, 0}},           {{0, 0, 1}, {0, -1, 0}},
};

/* One point of an outline, from the top down. */
typedef struct ring {
    float radius, y;
    float outward, upward; /* Its normal. */
} ring;

static float repeats_along(squall_vec3 repeats, squall_vec3 axis)
{
    return repeats.x > 0 ? fabsf(squall_vec3_dot(repeats, axis)) : 1;
}

static float angle_of(size_t corner, size_t corners)
{
    return 2 * SQUALL_PI * (float)(corner % corners) / (float)corners;
}

/* A square or a disc, `out` from the centre. */
static void add_face(squall_builder *builder, const face *side, float out, bool round, squall_vec3 repeats)
{
    static const float square[4][2] = {{0.5F, 0.5F}, {0.5F, -0.5F}, {-0.5F, -0.5F}, {-0.5F, 0.5F}};
    size_t corners = round ? SIDES : SQUALL_COUNT(square);
    size_t first = builder->vertex_count;
    squall_vertex *vertices = squall_builder_add_vertices(builder, corners);
    squall_vec3 normal = squall_vec3_cross(side->down, side->right);
    for (size_t i = 0; vertices && i < corners; i++) {
        float right = round ? sinf(angle_of(i, corners)) / 2 : square[i][0];
        float down = round ? cosf(angle_of(i, corners)) / 2 : square[i][1];
        squall_basis axes = {side->right, side->down, normal};
        vertices[i].position = squall_basis_apply(&axes, (squall_vec3){right, down, out});
        vertices[i].normal = normal;
        vertices[i].second_uv[0] = right + 0.5F;
        vertices[i].second_uv[1] = down + 0.5F;
        vertices[i].uv[0] = (right + 0.5F) * repeats_along(repeats, side->right);
        vertices[i].uv[1] = (down + 0.5F) * repeats_along(repeats, side->down);
    }
    for (size_t i = 2; i < corners; i++)
        squall_builder_add_triangle(builder, first, first + i - 1, first + i);
}

/* `length` is the outline's, in heights of the shape. A texture goes round a whole number of times. */
static void add_turned(squall_builder *builder, const ring *rings, size_t count, float length,
                       squall_vec3 repeats)
{
    float around = repeats.x > 0 ? fmaxf(roundf(SQUALL_PI * (repeats.x + repeats.z) / 2), 1) : 1;
    float along = repeats.x > 0 ? repeats.y * length : 1;
    size_t first = builder->vertex_count;
    squall_vertex *vertex = squall_builder_add_vertices(builder, count * (SIDES + 1));
    for (size_t i = 0; vertex && i < count; i++)
        for (size_t side = 0; side <= SIDES; side++, vertex++) {
            float east = -sinf(angle_of(side, SIDES));
            float south = -cosf(angle_of(side, SIDES));
            vertex->position = (squall_vec3){east * rings[i].radius, rings[i].y, south * rings[i].radius};
            vertex->normal =
                (squall_vec3){east * rings[i].outward, rings[i].upward, south * rings[i].outward};
            vertex->second_uv[0] = (float)side / SIDES;
            vertex->second_uv[1] = (float)i / (float)(count - 1);
            vertex->uv[0] = vertex->second_uv[0] * around;
            vertex->uv[1] = vertex->second_uv[1] * along;
        }
    for (size_t i = 0; i + 1 < count; i++)
        for (size_t side = 0; side < SIDES; side++) {
            size_t upper = first + i * (SIDES + 1) + side;
            size_t lower = upper + SIDES + 1;
            if (rings[i].radius > 0)
                squall_builder_add_triangle(builder, upper, lower, upper + 1);
            if (rings[i + 1].radius > 0)
                squall_builder_add_triangle(builder, upper + 1, lower, lower + 1);
        }
}

static void add_sphere(squall_builder *builder, squall_vec3 repeats)
{
    ring rings[SPHERE_RINGS + 1];
    for (size_t i = 0; i <= SPHERE_RINGS; i++) {
        float angle = SQUALL_PI * (float)i / SPHERE_RINGS;
        float outward = i < SPHERE_RINGS ? sinf(angle) : 0;
        rings[i] = (ring){outward / 2, cosf(angle) / 2, outward, cosf(angle)};
    }
    add_turned(builder, rings, SQUALL_COUNT(rings), SQUALL_PI / 2, repeats);
}

squall_status squall_shape_make(squall_arena *arena, squall_shape shape, squall_vec3 repeats,
                                squall_model *model, squall_error *error)
{
    squall_builder builder = {.arena = arena, .path = "a shape", .error = error};
    squall_material material = squall_material_default();
    material.two_sided = shape == SQUALL_SHAPE_PLANE;
    squall_builder_begin_surface(&builder, &material, SQUALL_SURFACE_ALWAYS, -1);
    switch (shape) {
    case SQUALL_SHAPE_BOX:
        for (size_t i = 0; i < SQUALL_COUNT(faces); i++)
            add_face(&builder, &faces[i], 0.5F, false, repeats);
        break;
    case SQUALL_SHAPE_SPHERE:
        add_sphere(&builder, repeats);
        break;
    case SQUALL_SHAPE_CYLINDER:
        add_turned(&builder, (ring[]){{0.5F, 0.5F, 1, 0}, {0.5F, -0.5F, 1, 0}}, 2, 1, repeats);
        add_face(&builder, &faces[TOP], 0.5F, true, repeats);
        add_face(&builder, &faces[BOTTOM], 0.5F, true, repeats);
        break;
    case SQUALL_SHAPE_CONE:
        add_turned(&builder, (ring[]){{0, 0.5F, 1, 0.5F}, {0.5F, -0.5F, 1, 0.5F}}, 2, 1, repeats);
        add_face(&builder, &faces[BOTTOM], 0.5F, true, repeats);
        break;
    case SQUALL_SHAPE_PLANE:
        add_face(&builder, &faces[TOP], 0, false, repeats);
        break;
    }
    return squall_builder_finish(&builder, model);
}
