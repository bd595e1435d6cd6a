/* A mesh being made: a part for each level of detail, role and stuff that has been drawn with. */
#pragma once

#include "forge.h"

typedef enum forge_stuff {
    FORGE_PLASTER, /* Stained, it also serves as cloth and clay. */
    FORGE_TIMBER,
    FORGE_PLANKS,
    FORGE_STONE_WALL,
    FORGE_FLAGSTONES,
    FORGE_ROOF_TILES,
    FORGE_SLATES,
    FORGE_THATCH,
    FORGE_ROCK,
    FORGE_BARK,
    FORGE_BIRCH_BARK,
    FORGE_PALM_BARK,
    FORGE_IRON,
    FORGE_GLASS,
    FORGE_LAMPLIGHT,
    FORGE_EMBERS,
    FORGE_CRYSTAL,
    FORGE_AMETHYST,
    FORGE_OAK_LEAVES,
    FORGE_BIRCH_LEAVES,
    FORGE_PALE_LEAVES,
    FORGE_CONIFER_BOUGH,
    FORGE_GRASS_BLADES,
    FORGE_FLOWERS,
    FORGE_REEDS,
    FORGE_WILLOW_WITHIES,
    FORGE_PALM_FROND,
    FORGE_STUFFS
} forge_stuff;

typedef struct forge_recipe {
    const char *name; /* Of its picture, too. */
    double tile;      /* Metres to a repeat. */
    double roughness;
    const char *picture; /* In place of its name. */
    double glow[3];      /* Linear. */
    double metalness;
    enum { FORGE_TILING, FORGE_PICTURE, FORGE_CUT_OUT } look;
    bool uneven; /* A picture has a normal map, as a tiling one always does. */
} forge_recipe;

extern const forge_recipe forge_recipes[FORGE_STUFFS];

typedef enum forge_role {
    FORGE_ALWAYS,
    FORGE_LIT,
    FORGE_DAYLIT,
    FORGE_TURNING,
    FORGE_COLLIDER,
    FORGE_ROLES
} forge_role;

enum { FORGE_LEVELS = 4, FORGE_MOST_VERTICES = 65535, FORGE_MOST_INDICES = 3 * FORGE_MOST_VERTICES };

typedef struct forge_corner {
    squall_vec3 position, normal;
    float uv[2];
    squall_color color; /* Linear. */
} forge_corner;

typedef struct forge_part {
    forge_corner *corners;
    uint16_t *indices;
    size_t corner_count, index_count;
} forge_part;

typedef struct forge_mesh {
    forge_part parts[FORGE_LEVELS][FORGE_ROLES][FORGE_STUFFS];
    squall_vec3 hub, axle; /* The wind turns what is FORGE_TURNING about these, anticlockwise. */
} forge_mesh;

/* Darkens the vertices of one level by how much of it, and of the ground, lies within `reach`. */
void forge_mesh_shade(forge_mesh *mesh, int level, float reach);

void forge_mesh_save(const forge_mesh *mesh, const char *path, double sway);
