/* Pens, and the life of a mesh: drawn, shaded, bent out of true, and saved. */
#include "kit.h"

#include "base/text.h"
#include "materials/swatch.h"
#include "noise.h"

#include <stdlib.h>

const forge_recipe forge_recipes[FORGE_STUFFS] = {
    [FORGE_PLASTER] = {"plaster", .tile = 2.6, .roughness = 0.92},
    [FORGE_TIMBER] = {"timber", .tile = 0.9, .roughness = 0.8},
    [FORGE_PLANKS] = {"planks", .tile = 1.8, .roughness = 0.78},
    [FORGE_STONE_WALL] = {"stone_wall", .tile = 2.1, .roughness = 0.9},
    [FORGE_FLAGSTONES] = {"flagstones", .tile = 2.6, .roughness = 0.6},
    [FORGE_ROOF_TILES] = {"roof_tiles", .tile = 2.7, .roughness = 0.72},
    [FORGE_SLATES] = {"slates", .tile = 2.8, .roughness = 0.44},
    [FORGE_THATCH] = {"thatch", .tile = 2.4, .roughness = 0.95},
    [FORGE_ROCK] = {"rock", .tile = 2.4, .roughness = 0.88},
    [FORGE_BARK] = {"bark", .tile = 1.1, .roughness = 0.95},
    [FORGE_BIRCH_BARK] = {"birch_bark", .tile = 0.9, .roughness = 0.8},
    [FORGE_PALM_BARK] = {"palm_bark", .tile = 1.2, .roughness = 0.9},
    [FORGE_IRON] = {"iron", .tile = 0.5, .roughness = 0.52, .metalness = 0.9},
    /* With a dark room behind it, a window is mostly a mirror. */
    [FORGE_GLASS] = {"glass", .look = FORGE_PICTURE, .tile = 1, 0.1, .picture = "panes", .metalness = 0.7,
                     .uneven = true},
    [FORGE_LAMPLIGHT] = {"lamplight", .look = FORGE_PICTURE, .tile = 1, 0.6, .picture = "panes",
                         .glow = {0.8, 0.36, 0.09}},
    [FORGE_EMBERS] = {"embers", .look = FORGE_PICTURE, .tile = 0.5, 1, .picture = "bark",
                      .glow = {1, 0.35, 0.06}},
    [FORGE_CRYSTAL] = {"crystal", .look = FORGE_PICTURE, .tile = 1, 0.2, .picture = "facet",
                       .glow = {0.1, 0.52, 0.62}},
    [FORGE_AMETHYST] = {"amethyst", .look = FORGE_PICTURE, .tile = 1, 0.2, .picture = "facet",
                        .glow = {0.42, 0.16, 0.8}},
    [FORGE_OAK_LEAVES] = {"oak_leaves", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.9},
    [FORGE_BIRCH_LEAVES] = {"birch_leaves", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.9},
    [FORGE_PALE_LEAVES] = {"pale_leaves", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.9},
    [FORGE_CONIFER_BOUGH] = {"conifer_bough", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.95},
    [FORGE_GRASS_BLADES] = {"grass_blades", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.95},
    [FORGE_FLOWERS] = {"flowers", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.95},
    [FORGE_PALM_FROND] = {"palm_frond", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.8},
    [FORGE_WILLOW_WITHIES] = {"willow_withies", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.9},
    [FORGE_REEDS] = {"reeds", .look = FORGE_CUT_OUT, .tile = 1, .roughness = 0.9},
};

double forge_vary(int index, int seed, double low, double high)
{
    return low + (high - low) * forge_cell_random(index, seed, 0, 60);
}

forge_pen forge_of(forge_pen pen, forge_stuff stuff, uint32_t tint)
{
    pen.stuff = stuff;
    pen.tint = squall_color_from_srgb(forge_rgb(tint));
    return pen;
}

forge_pen forge_dimmed(forge_pen pen, double brightness)
{
    pen.tint = squall_color_scale(pen.tint, (float)brightness);
    return pen;
}

forge_pen forge_as(forge_pen pen, forge_role role)
{
    pen.role = role;
    return pen;
}

forge_pen forge_scaled(forge_pen pen, double scale)
{
    squall_basis stretch = {xyz(scale, 0, 0), xyz(0, scale, 0), xyz(0, 0, scale)};
    pen.basis = squall_basis_compose(&pen.basis, &stretch);
    return pen;
}

forge_pen forge_at(forge_pen pen, double x, double y, double z)
{
    pen.origin = squall_vec3_add(pen.origin, squall_basis_apply(&pen.basis, xyz(x, y, z)));
    return pen;
}

forge_pen forge_turned(forge_pen pen, double about_x, double about_y, double about_z)
{
    squall_basis turn = squall_basis_from_rotation(xyz(about_x, about_y, about_z));
    pen.basis = squall_basis_compose(&pen.basis, &turn);
    return pen;
}

static forge_part *part_of(forge_pen pen)
{
    forge_part *part = &pen.mesh->parts[pen.detail][pen.role][pen.role == FORGE_COLLIDER ? 0 : pen.stuff];
    if (!part->corners) {
        part->corners = forge_alloc(FORGE_MOST_VERTICES, sizeof *part->corners);
        part->indices = forge_alloc(FORGE_MOST_INDICES, sizeof *part->indices);
    }
    if (part->corner_count == FORGE_MOST_VERTICES || part->index_count == FORGE_MOST_INDICES)
        forge_fail("a mesh has too much %s", forge_recipes[pen.stuff].name);
    return part;
}

uint32_t forge_vertex(forge_pen pen, squall_vec3 position, squall_vec3 normal, double u, double v)
{
    forge_part *part = part_of(pen);
    if (!isfinite(squall_vec3_length(position) + squall_vec3_length(normal) + u + v))
        forge_fail("a vertex of %s is not a number", forge_recipes[pen.stuff].name);
    part->corners[part->corner_count] =
        (forge_corner){forge_at(pen, position.x, position.y, position.z).origin,
                       squall_vec3_normalize(squall_basis_apply(&pen.basis, normal)),
                       {(float)u, (float)v},
                       pen.tint};
    return (uint32_t)part->corner_count++;
}

void forge_face(forge_pen pen, uint32_t a, uint32_t b, uint32_t c)
{
    forge_part *part = part_of(pen);
    squall_vec3 first = part->corners[a].position;
    squall_vec3 area = squall_vec3_cross(squall_vec3_subtract(part->corners[b].position, first),
                                         squall_vec3_subtract(part->corners[c].position, first));
    if (squall_vec3_length(area) < 1e-6F)
        return;
    part->indices[part->index_count++] = (uint16_t)a;
    part->indices[part->index_count++] = (uint16_t)b;
    part->indices[part->index_count++] = (uint16_t)c;
}

void forge_stain(forge_pen pen, forge_stuff stuff,
                 squall_color (*stain)(squall_vec3 position, squall_vec3 normal))
{
    pen.stuff = stuff;
    forge_part *part = part_of(pen);
    for (forge_corner *corner = part->corners; corner < part->corners + part->corner_count; corner++)
        corner->color = squall_color_multiply(
            corner->color, squall_color_from_srgb(stain(corner->position, corner->normal)));
}

/* Nothing old is square or all of one colour. It leans, spreads at the top and settles at one end.
 * Those keep flat faces flat, so what lies on a wall stays on it, however coarse the wall. */
static void weather(forge_part *part, const forge_design *design)
{
    squall_random random = squall_random_stream(1, design->name, 0);
    double lean = design->crookedness * squall_random_between(&random, -0.012F, 0.012F);
    double settling = design->crookedness * squall_random_between(&random, -0.008F, 0.008F);
    double spread = design->crookedness * 0.006;
    for (size_t i = 0; i < part->corner_count; i++) {
        forge_corner *corner = &part->corners[i];
        squall_vec3 at = corner->position;
        corner->position = along(at, xyz(lean + spread * at.x, settling * at.x, spread * at.z), at.y);
        float blotch = forge_noise(squall_vec3_scale(corner->position, 0.6F), 64);
        float warmth = 0.06F * forge_noise(squall_vec3_scale(corner->position, 0.4F), 65);
        corner->color = squall_color_multiply(squall_color_scale(corner->color, 0.92F + 0.14F * blotch),
                                              (squall_color){1 + warmth, 1, 1 - warmth});
    }
}

static void build(const forge_design *design)
{
    forge_mesh mesh = {0};
    forge_pen pen = {
        .mesh = &mesh, .tint = {1, 1, 1}, .coarseness = 1, .basis = squall_basis_from_rotation(xyz(0, 0, 0))};
    for (; pen.detail < design->levels; pen.detail++) {
        design->draw(pen);
        if (design->shade_reach > 0)
            forge_mesh_shade(&mesh, pen.detail, (float)design->shade_reach);
        for (int i = 0; i < FORGE_ROLES * FORGE_STUFFS; i++)
            weather(&mesh.parts[pen.detail][i / FORGE_STUFFS][i % FORGE_STUFFS], design);
    }
    char path[128];
    squall_format(path, sizeof path, "meshes/%s.glb", design->name);
    forge_mesh_save(&mesh, path, design->sway);
    for (int level = 0; level < design->levels; level++) {
        for (int i = 0; i < FORGE_ROLES * FORGE_STUFFS; i++) {
            free(mesh.parts[level][i / FORGE_STUFFS][i % FORGE_STUFFS].corners);
            free(mesh.parts[level][i / FORGE_STUFFS][i % FORGE_STUFFS].indices);
        }
    }
}

void forge_build(const forge_design *designs)
{
    for (; designs->name; designs++)
        build(designs);
}
