/* The modelling kit. A mesh is a function that draws with a pen, once for each level of detail. A pen
 * is a value that says where, of what and in which colour to draw: to change any of those, make a
 * new pen from it, and the old one is as it was.
 *
 * Lengths are metres and angles degrees. A thing stands on y = 0, and its front faces +Z. Numbers are
 * doubles, only so that the hundreds of measurements need no suffix. */
#pragma once

#include "mesh.h"

typedef struct forge_pen {
    forge_mesh *mesh;
    int detail; /* 0 is the nearest. */
    forge_role role;
    forge_stuff stuff;
    squall_color tint; /* Linear. */
    double coarseness; /* Multiplies the size of the cells that faces are cut into. */
    squall_basis basis;
    squall_vec3 origin;
} forge_pen;

/* What a mesh is, and how to finish it. A list of them ends with zeros. */
typedef struct forge_design {
    const char *name;
    void (*draw)(forge_pen pen);
    int levels;
    double shade_reach; /* How far its parts shade one another; 0 for not at all. */
    double crookedness; /* How far it is out of square: 1 for an old house. */
    double sway;        /* Of its leaves, in a strong wind. */
} forge_design;

/* Writes each as meshes/NAME.glb. */
void forge_build(const forge_design *designs);

static inline squall_vec3 xyz(double x, double y, double z)
{
    return (squall_vec3){(float)x, (float)y, (float)z};
}

/* `from`, moved by `times` the `step`. */
static inline squall_vec3 along(squall_vec3 from, squall_vec3 step, double times)
{
    return squall_vec3_add(from, squall_vec3_scale(step, (float)times));
}

/* A steady number from `low` to `high` for each `index`, the same at every level of detail. */
double forge_vary(int index, int seed, double low, double high);

/* Pens. A tint is sRGB, as 0xRRGGBB. */
forge_pen forge_of(forge_pen pen, forge_stuff stuff, uint32_t tint);
forge_pen forge_dimmed(forge_pen pen, double brightness);
forge_pen forge_as(forge_pen pen, forge_role role);
forge_pen forge_scaled(forge_pen pen, double scale);
forge_pen forge_at(forge_pen pen, double x, double y, double z);
forge_pen forge_turned(forge_pen pen, double about_x, double about_y, double about_z);

/* Goes over all that has been drawn so far in one stuff, and multiplies its colour by an sRGB one. */
void forge_stain(forge_pen pen, forge_stuff stuff,
                 squall_color (*stain)(squall_vec3 position, squall_vec3 normal));

/* A vertex, in the pen's space, and a face of three, anticlockwise from the front. */
uint32_t forge_vertex(forge_pen pen, squall_vec3 position, squall_vec3 normal, double u, double v);
void forge_face(forge_pen pen, uint32_t a, uint32_t b, uint32_t c);
/* Faces for a grid of vertices that were just added, row by row, ending with `last`. */
void forge_stitch(forge_pen pen, uint32_t last, int columns, int rows);

/* A smooth surface through rows of points. Seen from the front, a row runs to the right and the rows
 * go upward, as does the grain. If each row ends where it began, the seam is hidden. */
void forge_sheet(forge_pen pen, const squall_vec3 *points, int columns, int rows);

/* A flat face, anticlockwise from its bottom left; the last two corners may be one. Near by it is cut
 * into cells, so that it has vertices to hold shade. Faces in one plane share a run of the picture. */
void forge_quad(forge_pen pen, squall_vec3 a, squall_vec3 b, squall_vec3 c, squall_vec3 d);
/* An upright one that faces +Z. */
void forge_panel(forge_pen pen, double left, double bottom, double right, double top, double z);

/* Stands on `foot`, the middle of its underside. */
void forge_box(forge_pen pen, squall_vec3 foot, double width, double height, double depth);
/* The same, and it stops a walker. */
void forge_solid_box(forge_pen pen, squall_vec3 foot, double width, double height, double depth);

/* A length of timber with worn edges. Its `depth` lies as nearly along Z as it can. */
void forge_beam(forge_pen pen, squall_vec3 from, squall_vec3 to, double width, double depth);

typedef struct forge_knot {
    squall_vec3 at;
    double radius;
} forge_knot;

/* A round, open-ended limb through the knots. */
void forge_tube(forge_pen pen, const forge_knot *knots, int count, int sides);

typedef struct forge_ring {
    double radius, y;
} forge_ring;

/* Turned about Y, from the bottom up the outside. Give a ring twice for a sharp edge. */
void forge_lathe(forge_pen pen, const forge_ring *rings, int count, int sides);
#define FORGE_LATHE(pen, sides, ...)                    \
    forge_lathe(pen, (const forge_ring[]){__VA_ARGS__}, \
                (int)SQUALL_COUNT(((const forge_ring[]){__VA_ARGS__})), sides)

/* A lumpy ball about the pen's origin. */
void forge_lump(forge_pen pen, squall_vec3 radii, double lumpiness, int sides, int seed);
