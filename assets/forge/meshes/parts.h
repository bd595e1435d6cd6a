/* Pieces that several meshes share, and the village's palette. */
#pragma once

#include "kit.h"

enum {
    FORGE_UNSTAINED = 0xffffff,
    FORGE_DARK_OAK = 0x7c5a40,
    FORGE_OAK = 0xb08860,
    FORGE_PINE = 0xe0bc8c,
    FORGE_WEATHERED = 0xb8a48c,
    FORGE_CLAY = 0xc8744c,
};

/* Far off it is dark timber, which saves a draw. */
static inline forge_pen forge_iron(forge_pen pen)
{
    return pen.detail ? forge_of(pen, FORGE_TIMBER, 0x3c3c42) : forge_of(pen, FORGE_IRON, FORGE_UNSTAINED);
}

/* A roof whose ridge runs along X, over walls whose tops are at y = 0. */
typedef struct forge_roof {
    forge_stuff cover;
    double width, depth; /* Of the walls. */
    double rise, overhang;
} forge_roof;

/* The height of its underside, at a distance `z` from the ridge. */
double forge_roof_height(const forge_roof *roof, double z);
void forge_draw_roof(forge_pen pen, const forge_roof *roof);
/* The wall that fills one end of it, across X and facing +Z. */
void forge_draw_gable(forge_pen pen, const forge_roof *roof, double z);

/* Four walls, storey upon storey, under a roof. Each wall is a row of letters, one to a bay, read from
 * the left as one stands outside:
 *
 *     .  plain       / \ x  braces       w  window       W  window with shutters and flowers
 *     -  bare wall   D  door             O  open doorway */
typedef struct forge_storey {
    double height;
    const char *walls[4]; /* Front, right, back and left. */
    bool stone;
    double jetty; /* How far it juts over the storey below, at the front and the back. */
} forge_storey;

typedef struct forge_house {
    forge_roof roof; /* Its width and depth are the ground floor's. */
    forge_storey storeys[2];
    uint32_t plaster, paint;
    bool hollow; /* It has an inside, and windows to see out of. */
    bool dormer; /* It sits in another's roof, with no footing. */
} forge_house;

/* Above the ground. */
static const double FORGE_FLOOR = 0.15;
static const double FORGE_WALL_THICKNESS = 0.24;

void forge_draw_house(forge_pen pen, const forge_house *house);
/* About the pen's origin, on a wall that faces +Z. */
void forge_draw_window(forge_pen pen, const forge_house *house, double width, double height);
/* Standing on the pen's origin. */
void forge_draw_door(forge_pen pen, uint32_t paint);
void forge_draw_chimney(forge_pen pen, double height);

/* Ways to fill a pane: dark by day and lamplit by night, or lamplit at all hours. */
typedef void forge_glazier(forge_pen pen, squall_vec3 a, squall_vec3 b, squall_vec3 c, squall_vec3 d);
forge_glazier forge_lit_by_night, forge_always_lit;

/* Its flame is at the pen's origin. */
void forge_draw_lantern(forge_pen pen, forge_glazier *glaze);
void forge_draw_barrel(forge_pen pen);
void forge_draw_crate(forge_pen pen);
void forge_draw_bench(forge_pen pen, double length);
void forge_draw_table(forge_pen pen, double length);
void forge_draw_candle(forge_pen pen);
void forge_draw_jug(forge_pen pen, double size, uint32_t glaze);
/* Along Z, about the pen's origin. */
void forge_draw_log(forge_pen pen, double length, double radius);
/* Its opening faces +Z, and its back is at z = 0. */
void forge_draw_hearth(forge_pen pen, double height);
/* The cottage's furniture. */
void forge_draw_room(forge_pen pen, const forge_roof *roof, double height);

/* A ball of leaves about the pen's origin, lit as a part of the crown about `heart`. */
void forge_draw_leaves(forge_pen pen, double radius, int cards, squall_vec3 heart, double crown);

typedef enum forge_flower { FORGE_DAISIES, FORGE_POPPIES, FORGE_LUPINS, FORGE_BUTTERCUPS } forge_flower;
/* One upright card of them, that faces +Z. */
void forge_draw_flowers(forge_pen pen, forge_flower flower, double size);

extern const forge_design forge_houses[], forge_landmarks[], forge_props[], forge_trees[], forge_plants[],
    forge_rocks[], forge_crags[], forge_halls[], forge_aliens[], forge_wilds[];
