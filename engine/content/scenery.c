#include "content/scenery.h"

#define LONGEST 1e6 /* metres: of any size or distance here */

#define NAME(owner) FIELD(TEXT, owner, name, .help = "A name for messages and the viewer.")
#define ROTATION(owner) FIELD(VEC3, owner, rotation, .help = "Degrees about X, Y and Z, applied Z, X, Y.")
#define PICTURE(owner, member, text) FIELD(ASSET, owner, member, .kind = SQUALL_FILE_TEXTURE, .help = (text))
#define MAP(owner, key, map, text)                                                                          \
    {                                                                                                       \
        .name = #key, .type = SQUALL_FIELD_ASSET, .offset = offsetof(owner, finish.maps[SQUALL_MAP_##map]), \
        .kind = SQUALL_FILE_TEXTURE, .help = (text)                                                         \
    }
#define FINISH(owner, key, ...)                                                          \
    {                                                                                    \
        .name = #key, .type = SQUALL_FIELD_FLOAT, .offset = offsetof(owner, finish.key), \
        GIVEN(owner, finish.has_##key), __VA_ARGS__                                      \
    }
#define MAPS(owner)                                                                     \
    MAP(owner, normal_map, NORMAL, "Its bumps, with green pointing up the picture."),   \
        MAP(owner, roughness_map, ROUGHNESS,                                            \
            "Its green, or grey, multiplies `roughness`, which is then 1 by default."), \
        MAP(owner, metalness_map, METALNESS,                                            \
            "Its blue, or grey, multiplies `metalness`, which is then 1 by default."),  \
        MAP(owner, occlusion_map, OCCLUSION,                                            \
            "Its red, or grey, is the share of the sky's light that arrives."),         \
        MAP(owner, emissive_map, EMISSIVE,                                              \
            "The light that it gives, times `glow`, which is then 1 by default.")
#define GLOW(owner)                 \
    FINISH(owner, glow, .max = 100, \
           .help = "Light of its own, as a multiple of its colour or of its `emissive_map`.")
#define COLLISION(owner, initially)                                                                      \
    FIELD(CHOICE, owner, collision, .initial = (initially), CHOICES("mesh", "box", "ellipsoid", "none"), \
          .help = "What stops a walker: the mesh's `collider` nodes or else its triangles, a box or an " \
                  "ellipsoid around it, or nothing.")
#define SHADOWS(owner) \
    FIELD(BOOL, owner, casts_shadows, .initial = "true", .help = "Whether it casts a shadow.")
#define DRAW_RANGE(owner)                           \
    FIELD(FLOAT, owner, draw_range, .max = LONGEST, \
          .help = "Metres from the camera beyond which it has faded out; 0 for never.")
#define ANIMATION(owner)                                                                            \
    FIELD(TEXT, owner, animation,                                                                   \
          .help = "The name of the mesh's clip that loops, or `none`. Left out, it is the first."), \
        FIELD(BOOL, owner, back_and_forth, .help = "Whether every other loop of that clip runs backward.")
#define SLOPE(owner)                                            \
    FIELD(RANGE, owner, slope, .initial = "[0, 90]", .max = 90, \
          .help = "Only on slopes in this range, in degrees from level.")
#define HEIGHT(owner)                                                                              \
    FIELD(RANGE, owner, height, .initial = "[-1000000, 1000000]", .min = -LONGEST, .max = LONGEST, \
          .help = "Only where the ground's y is in this range, in metres.")
#define PAINT(owner)                                                              \
    FIELD(CHOICE, owner, paint, CHOICES("none", "red", "green", "blue", "alpha"), \
          .help = "Only where this channel of the terrain's `paint` picture is bright.")

/* ---- Scenery and colliders ---- */

static void finish_scenery(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_scenery *item = value;
    if (item->scale.x == 0 || item->scale.y == 0 || item->scale.z == 0)
        squall_problem_warning(problems, squall_node_of_key(node, "scale"),
                               "a scale of 0 squashes it flat; 1 is the natural size");
    if (!item->mesh.name &&
        (item->size.x == 0 || item->size.z == 0 || (item->size.y == 0 && item->shape != SQUALL_SHAPE_PLANE)))
        squall_problem_error(problems, squall_node_of_key(node, "size"),
                             "a shape needs a size above 0 along each axis; only a plane has no height");
}

static const squall_field scenery_fields[] = {
    NAME(squall_scenery),
    FIELD(ASSET, squall_scenery, mesh, .kind = SQUALL_FILE_MESH,
          .help = "A glTF, OBJ, FBX, 3DS, X or B3D file. Without one, the item is a `shape`."),
    FIELD(CHOICE, squall_scenery, shape, CHOICES("box", "sphere", "cylinder", "cone", "plane"),
          .help = "What stands here when there is no `mesh`."),
    FIELD(POINT, squall_scenery, position, .help = "Of a mesh's origin, or a shape's centre."),
    FIELD(BOOL, squall_scenery, on_ground,
          .help = "Makes the position's y the height of a mesh's origin, or a shape's underside, above the "
                  "terrain."),
    ROTATION(squall_scenery),
    FIELD(VEC3, squall_scenery, scale, .initial = "1", .uniform = true, .min = -1e4, .max = 1e4,
          .help = "One number, or one for each axis; a negative one mirrors."),
    FIELD(VEC3, squall_scenery, size, .initial = "1", .uniform = true, .max = LONGEST,
          .help = "A shape's full width, height and depth, in metres."),
    FIELD(COLOR, squall_scenery, color, .initial = "\"#ffffff\"",
          .help = "A shape's colour; it multiplies a mesh's own."),
    PICTURE(squall_scenery, texture,
            "A shape's picture; it replaces the first of each of a mesh's surfaces."),
    FIELD(FLOAT, squall_scenery, tile, .max = LONGEST,
          .help =
              "Metres to each repeat of a shape's texture and maps; 0 stretches them once over each face."),
    PICTURE(squall_scenery, lightmap, "Multiplied in, by the mesh's second set of texture coordinates."),
    MAPS(squall_scenery),
    FINISH(squall_scenery, roughness, .initial = "0.85", .max = 1,
           .help = "0 is polished and 1 is matt. Left out, a mesh keeps its own."),
    FINISH(squall_scenery, metalness, .max = 1,
           .help = "1 for bare metal, which mirrors in its own colour. Left out, a mesh keeps its own."),
    FINISH(
        squall_scenery, transmission, .max = 1,
        .help =
            "1 for glass, which its colour tints and its roughness frosts. Left out, a mesh keeps its own."),
    GLOW(squall_scenery),
    FIELD(BOOL, squall_scenery, catch_rain, .initial = "true",
          .help = "Whether it keeps rain and snow off what is below it."),
    COLLISION(squall_scenery, "mesh"),
    SHADOWS(squall_scenery),
    DRAW_RANGE(squall_scenery),
    ANIMATION(squall_scenery),
    FIELD(BOOL, squall_scenery, floats,
          .help =
              "Whether it rides the waves of the water that it lies in. Place it as it lies on still water."),
};

const squall_table squall_scenery_table = {TABLE("scenery item", squall_scenery, scenery_fields),
                                           NODE(squall_scenery), .shorthand = "mesh",
                                           .finish = finish_scenery};

static const squall_field collider_fields[] = {
    NAME(squall_collider),
    FIELD(POINT, squall_collider, position, .help = "The centre of an unseen box that stops a walker."),
    ROTATION(squall_collider),
    FIELD(VEC3, squall_collider, size, .initial = "1", .uniform = true, .max = LONGEST,
          .help = "Its full width, height and depth, in metres."),
};

const squall_table squall_collider_table = {TABLE("collider", squall_collider, collider_fields),
                                            NODE(squall_collider)};

/* ---- Terrain ---- */

static const squall_field patch_fields[] = {
    NAME(squall_patch),
    FIELD(POINT, squall_patch, position, .help = "Its centre; y plays no part."),
    FIELD(PAIR, squall_patch, size, .initial = "10", .max = LONGEST, .help = "Metres along x and z."),
    FIELD(FLOAT, squall_patch, radius, .max = LONGEST, .help = "Above 0, it makes the patch a circle."),
};

static const squall_table patch_table = {TABLE("patch", squall_patch, patch_fields), NODE(squall_patch)};

static const squall_field material_fields[] = {
    FIELD(TEXT, squall_terrain_material_desc, name,
          .help = "What the `material` of a scatter or a path calls it."),
    PICTURE(squall_terrain_material_desc, texture, "A picture that tiles."),
    MAPS(squall_terrain_material_desc),
    FIELD(FLOAT, squall_terrain_material_desc, tile, .initial = "4", .min = 0.01, .max = LONGEST,
          .help = "Metres to each repeat of the pictures."),
    FIELD(COLOR, squall_terrain_material_desc, color, .initial = "\"#ffffff\"",
          .help = "Multiplies the texture."),
    FINISH(squall_terrain_material_desc, roughness, .initial = "0.9", .max = 1,
           .help = "0 is polished and 1 is matt."),
    FINISH(squall_terrain_material_desc, metalness, .max = 1,
           .help = "1 for bare metal, which mirrors in its own colour."),
    GLOW(squall_terrain_material_desc),
    SLOPE(squall_terrain_material_desc),
    HEIGHT(squall_terrain_material_desc),
    PAINT(squall_terrain_material_desc),
    FIELD(BOOL, squall_terrain_material_desc, only_paths,
          .help = "Only where paths lay it. So it is, too, if a path names it and it has no slope, height or "
                  "paint."),
};

static const squall_table material_table = {
    TABLE("terrain material", squall_terrain_material_desc, material_fields),
    NODE(squall_terrain_material_desc), .shorthand = "texture"};

static const squall_field horizon_fields[] = {
    FIELD(FLOAT, squall_horizon, distance, .initial = "4000", .min = 10, .max = 1e5,
          .help = "Metres for which the land carries on beyond each edge."),
    FIELD(FLOAT, squall_horizon, hills, .max = 1e4,
          .help = "The height in metres of the hills that it rises into; 0 levels out into a plain."),
};

static const squall_table horizon_table = {TABLE("horizon", squall_horizon, horizon_fields),
                                           .shorthand = "distance", .may_be_none = true};

static void finish_terrain(void *value, const squall_node *node, squall_problems *problems)
{
    squall_terrain_desc *terrain = value;
    if (terrain->size.x < 0.01F || terrain->size.z < 0.01F)
        squall_problem_error(problems, squall_node_of_key(node, "size"),
                             "a terrain's size is [width, height, depth], and it needs a width and a depth");
    for (size_t i = 0; i < terrain->materials.count; i++) {
        const squall_terrain_material_desc *material = &terrain->materials.items[i];
        if (material->paint != SQUALL_PAINT_NONE && !terrain->paint.name)
            squall_problem_warning(problems, squall_node_of_key(material->node, "paint"),
                                   "this material never shows, because the terrain has no `paint` picture");
    }
}

static const squall_field terrain_fields[] = {
    NAME(squall_terrain_desc),
    PICTURE(squall_terrain_desc, heightmap,
            "A grey picture, a float .exr, or a .r16, .r32 or .raw file, with north at the top. Without one, "
            "the ground is flat."),
    FIELD(POINT, squall_terrain_desc, position,
          .help = "Its centre in x and z, and the y of a heightmap's black."),
    ROTATION(squall_terrain_desc),
    FIELD(VEC3, squall_terrain_desc, size, .initial = "[512, 40, 512]", .max = LONGEST,
          GIVEN(squall_terrain_desc, has_size),
          .help = "Width, the height of white above black, and depth, in metres. Flat ground with no size "
                  "is endless."),
    FIELD(COLOR, squall_terrain_desc, color, .initial = "\"#ffffff\"", GIVEN(squall_terrain_desc, has_color),
          .help = "Multiplies its texture and materials. With none of the three, the ground is grass green."),
    PICTURE(squall_terrain_desc, texture, "Stretched once over the whole terrain."),
    PICTURE(squall_terrain_desc, detail, "Multiplied in, repeating."),
    FIELD(PAIR, squall_terrain_desc, detail_tile, .initial = "4", .min = 0.01, .max = LONGEST,
          .help = "Metres to each repeat of `detail`: one number, or one for x and one for z."),
    FIELD(LIST, squall_terrain_desc, materials, .table = &material_table, .max = SQUALL_MAX_TERRAIN_MATERIALS,
          .help = "The first covers everything; each of the others lies over those before it, where its "
                  "slope, height and paint allow."),
    PICTURE(squall_terrain_desc, paint,
            "A map, laid like the heightmap, whose channels say where materials and scatter go."),
    FIELD(LIST, squall_terrain_desc, holes, .table = &patch_table, .max = SQUALL_MAX_HOLES,
          .help = "Where the ground is left out, for caves and cellars. A heightmap loses whole cells."),
    FIELD(STRUCT, squall_terrain_desc, horizon, .table = &horizon_table,
          GIVEN(squall_terrain_desc, has_horizon),
          .help = "Carries the land on beyond its edges, so that none shows."),
    FIELD(BOOL, squall_terrain_desc, catch_rain, .initial = "true",
          .help = "Whether rain and snow stop at it."),
};

const squall_table squall_terrain_table = {TABLE("terrain", squall_terrain_desc, terrain_fields),
                                           NODE(squall_terrain_desc), .shorthand = "heightmap",
                                           .may_be_none = true, .finish = finish_terrain};

/* ---- Scatter ---- */

static const squall_field scatter_fields[] = {
    NAME(squall_scatter_desc),
    FIELD(ASSET, squall_scatter_desc, mesh, .kind = SQUALL_FILE_MESH, .required = true,
          .help = "What to scatter."),
    FIELD(FLOAT, squall_scatter_desc, density, .initial = "0.01", .max = 100,
          .help = "Copies to the square metre, where nothing holds them back: 0.01 for a wood, 2 for grass."),
    FIELD(STRUCT, squall_scatter_desc, area, .table = &patch_table, GIVEN(squall_scatter_desc, has_area),
          .help = "Where they grow. Left out, it is all of the first terrain's `size`."),
    FIELD(INT, squall_scatter_desc, seed, .help = "Another number gives another arrangement."),
    FIELD(FLOAT, squall_scatter_desc, clumping, .max = 1,
          .help = "0 spreads them evenly; 1 leaves clumps with bare ground between."),
    FIELD(FLOAT, squall_scatter_desc, clump_size, .initial = "20", .min = 0.1, .max = LONGEST,
          .help = "Metres across a clump."),
    SLOPE(squall_scatter_desc),
    HEIGHT(squall_scatter_desc),
    FIELD(TEXT, squall_scatter_desc, material, .help = "Only where the terrain material of this name shows."),
    PAINT(squall_scatter_desc),
    FIELD(BOOL, squall_scatter_desc, avoid_paint, .initial = "true",
          .help = "Keeps off roads and the terrain's painted materials, but for its own `material` or "
                  "`paint`."),
    FIELD(BOOL, squall_scatter_desc, avoid_water, .initial = "true",
          .help = "Keeps off ground that is under water."),
    FIELD(BOOL, squall_scatter_desc, avoid_scenery, .initial = "true",
          .help = "Keeps out from under solid scenery and colliders."),
    FIELD(FLOAT, squall_scatter_desc, clearance, .initial = "0.2", .max = 100,
          .help = "Metres to stay away from what it avoids."),
    FIELD(LIST, squall_scatter_desc, clearings, .table = &patch_table, .max = 1000,
          .help = "Patches to leave bare."),
    FIELD(RANGE, squall_scatter_desc, scale, .initial = "[0.8, 1.2]", .min = 0.001, .max = 1000,
          .help = "Drawn for each copy."),
    FIELD(FLOAT, squall_scatter_desc, lean, .max = 180,
          .help = "The most degrees by which one leans, any way."),
    FIELD(FLOAT, squall_scatter_desc, follow_slope, .max = 1,
          .help = "0 stands upright, like a tree; 1 lies with the ground, like a stone."),
    FIELD(FLOAT, squall_scatter_desc, sink, .min = -1000, .max = 1000,
          .help = "Metres, at a scale of 1, by which each is pushed into the ground."),
    FIELD(COLOR, squall_scatter_desc, color, .initial = "\"#ffffff\"", .help = "Multiplies the mesh's own."),
    FIELD(FLOAT, squall_scatter_desc, color_variation, .initial = "0.15", .max = 1,
          .help = "How much copies differ in brightness and warmth."),
    FIELD(BOOL, squall_scatter_desc, catch_rain,
          .help = "Whether they keep rain and snow off what is below them."),
    COLLISION(squall_scatter_desc, "none"),
    SHADOWS(squall_scatter_desc),
    DRAW_RANGE(squall_scatter_desc),
    ANIMATION(squall_scatter_desc),
};

const squall_table squall_scatter_table = {TABLE("scatter", squall_scatter_desc, scatter_fields),
                                           NODE(squall_scatter_desc), .shorthand = "mesh"};
