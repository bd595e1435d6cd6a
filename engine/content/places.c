#include "content/places.h"

#define NAME(owner) FIELD(TEXT, owner, name, .help = "What it is called.")
#define PLACE(owner)                                                    \
    NAME(owner), FIELD(POINT, owner, position, .help = "Where it is."), \
        FIELD(BOOL, owner, on_ground, .help = "Whether the position's y is a height above the terrain.")
#define WHEN(owner) FIELD(CHOICE, owner, when, WHEN_CHOICES, .help = "When it is on.")

static const squall_field corner_fields[] = {
    FIELD(PAIR, squall_outline_corner, offset, .required = true, .min = -5e5, .max = 5e5,
          .help = "Metres along x and z, from the water's position."),
};

static const squall_table corner_table = {TABLE("outline corner", squall_outline_corner, corner_fields),
                                          .shorthand = "offset"};

static const squall_field water_fields[] = {
    NAME(squall_zone_water),
    FIELD(POINT, squall_zone_water, position, .help = "The centre of the surface."),
    FIELD(PAIR, squall_zone_water, size, .initial = "[10, 10]", .min = 0.001, .max = 1e6,
          .help = "Metres along x and z."),
    FIELD(LIST, squall_zone_water, outline, .table = &corner_table, .max = SQUALL_MAX_WATER_CORNERS,
          .help = "Three or more corners around its edge, in place of a `size`."),
    FIELD(FLOAT, squall_zone_water, depth, GIVEN(squall_zone_water, has_depth), .max = 1e6,
          .help = "Metres to its bottom; without it, the water has none."),
    FIELD(COLOR, squall_zone_water, color, .initial = "'#2a5a60'",
          .help = "The colour of deep water, from above."),
    FIELD(COLOR, squall_zone_water, fog_color, .initial = "'#17505c'", .help = "The fog's colour under it."),
    FIELD(FLOAT, squall_zone_water, fog_far, .initial = "25", .min = 1, .max = 1e5,
          .help = "How far one sees under it, in metres."),
    FIELD(FLOAT, squall_zone_water, opacity, .initial = "0.6", .max = 1,
          .help = "How much it hides what lies below."),
    FIELD(ASSET, squall_zone_water, texture, .kind = SQUALL_FILE_TEXTURE,
          .help = "A picture that scrolls across the surface."),
    FIELD(FLOAT, squall_zone_water, tile, .initial = "4", .min = 0.01, .max = 1e5,
          .help = "Metres to each repeat of that picture."),
    FIELD(PAIR, squall_zone_water, scroll, .initial = "[0.0075, 0.021]", .min = -100, .max = 100,
          .help = "Repeats that it scrolls each second, along x and z."),
    FIELD(FLOAT, squall_zone_water, fetch, GIVEN(squall_zone_water, has_fetch), .max = 1e6,
          .help = "Metres of open water over which the wind raises waves; 0 for none. Left out, it follows "
                  "from the size."),
    FIELD(FLOAT, squall_zone_water, swell, .max = 12,
          .help = "The height in metres of long waves from afar, which come whatever the wind."),
    FIELD(FLOAT, squall_zone_water, swell_heading, .min = -360, .max = 360,
          .help = "Where the swell is going, in degrees clockwise from north."),
};

void squall_water_fit_size(squall_zone_water *water)
{
    water->size[0] = water->size[1] = 0.001F;
    for (size_t i = 0; i < water->shape.corner_count; i++) {
        water->size[0] = fmaxf(water->size[0], 2 * fabsf(water->shape.corners[i].x));
        water->size[1] = fmaxf(water->size[1], 2 * fabsf(water->shape.corners[i].z));
    }
}

static void finish_water(void *value, const squall_node *node, squall_problems *problems)
{
    squall_zone_water *water = value;
    size_t count = water->outline.count;
    if (count == 1 || count == 2)
        squall_problem_error(problems, squall_node_of_key(node, "outline"),
                             "an outline needs three corners or more, as in [[0, 0], [30, 0], [0, 30]]");
    squall_vec3 *corners = count ? squall_arena_alloc(problems->arena, count, sizeof *corners) : NULL;
    if (!corners)
        return;
    for (size_t i = 0; i < count; i++)
        corners[i] = (squall_vec3){water->outline.items[i].offset[0], 0, water->outline.items[i].offset[1]};
    water->shape = (squall_water_shape){.corners = corners, .corner_count = count};
    squall_water_fit_size(water);
}

const squall_table squall_water_table = {TABLE("water", squall_zone_water, water_fields),
                                         NODE(squall_zone_water), .finish = finish_water};

static const squall_field catch_plane_fields[] = {
    NAME(squall_catch_plane_desc),
    FIELD(POINT, squall_catch_plane_desc, position, .help = "Its centre."),
    FIELD(PAIR, squall_catch_plane_desc, size, .initial = "[4, 4]", .min = 0.001, .max = 1e6,
          .help = "Metres along x and z."),
};

const squall_table squall_catch_plane_table = {
    TABLE("catch plane", squall_catch_plane_desc, catch_plane_fields), NODE(squall_catch_plane_desc)};

static const squall_field emitter_fields[] = {
    FIELD(LINK, squall_placed_emitter, emitter, .kind = SQUALL_FILE_EMITTER, .required = true,
          .help = "The emitter to run."),
    PLACE(squall_placed_emitter),
    FIELD(VEC3, squall_placed_emitter, rotation, .help = "Degrees about X, Y and Z, applied Z, X, Y."),
    FIELD(FLOAT, squall_placed_emitter, delay, .max = 1e7, .help = "Seconds until it starts."),
    FIELD(FLOAT, squall_placed_emitter, seconds, GIVEN(squall_placed_emitter, has_seconds), .max = 1e7,
          .help = "How long it runs; without it, for ever."),
    WHEN(squall_placed_emitter),
};

const squall_table squall_placed_emitter_table = {
    TABLE("placed emitter", squall_placed_emitter, emitter_fields), NODE(squall_placed_emitter),
    .shorthand = "emitter"};

static const squall_field light_fields[] = {
    FIELD(CHOICE, squall_placed_light, type, CHOICES("point", "spot"), .help = "A lantern, or a beam."),
    PLACE(squall_placed_light),
    FIELD(COLOR, squall_placed_light, color, .initial = "'#ffc880'", .min = -1, .max = 1,
          .help = "Its colour."),
    FIELD(FLOAT, squall_placed_light, intensity, .initial = "1", .min = -1000, .max = 1000,
          .help = "Its strength; the noon sun is 1."),
    FIELD(FLOAT, squall_placed_light, range, .initial = "10", .min = 0.01, .max = 1e5,
          .help = "Metres at which it has faded to nothing."),
    FIELD(FLOAT, squall_placed_light, cone, .initial = "25", .min = 0.1, .max = 89,
          .help = "Degrees from a beam's axis to its edge."),
    FIELD(FLOAT, squall_placed_light, heading, .min = -360, .max = 360,
          .help = "Where a beam points, in degrees clockwise from north."),
    FIELD(FLOAT, squall_placed_light, pitch, .min = -90, .max = 90,
          .help = "Degrees by which a beam points up."),
    FIELD(FLOAT, squall_placed_light, spin, .min = -360, .max = 360,
          .help = "Degrees a second by which a beam turns clockwise."),
    FIELD(FLOAT, squall_placed_light, flicker, .max = 1, .help = "How much it wavers, like a flame."),
    WHEN(squall_placed_light),
};

const squall_table squall_placed_light_table = {TABLE("placed light", squall_placed_light, light_fields),
                                                NODE(squall_placed_light)};

static const squall_field sound_fields[] = {
    FIELD(ASSET, squall_placed_sound, sound, .kind = SQUALL_FILE_SOUND, .required = true,
          .help = "The sound to play."),
    PLACE(squall_placed_sound),
    FIELD(FLOAT, squall_placed_sound, radius, .initial = "20", .min = 0.01, .max = 1e6,
          .help = "Metres beyond which it is not heard."),
    FIELD(FLOAT, squall_placed_sound, volume, .initial = "1", .max = 1,
          .help = "How loud it is from near by."),
    FIELD(RANGE, squall_placed_sound, every, GIVEN(squall_placed_sound, has_every), .min = 0.1, .max = 1e6,
          .help = "Seconds from one playing to the next; without it, the sound loops."),
    FIELD(BOOL, squall_placed_sound, once,
          .help = "Whether it plays just once, on coming within the radius."),
    WHEN(squall_placed_sound),
};

const squall_table squall_placed_sound_table = {TABLE("placed sound", squall_placed_sound, sound_fields),
                                                NODE(squall_placed_sound)};

static const squall_field portal_fields[] = {
    PLACE(squall_portal),
    FIELD(FLOAT, squall_portal, radius, .initial = "2", .min = 0.01, .max = 1e5,
          .help = "Metres within which it takes the walker."),
    FIELD(FLOAT, squall_portal, heading, .min = -360, .max = 360,
          .help = "Which way one faces on arriving here."),
    FIELD(ASSET, squall_portal, zone, .kind = SQUALL_FILE_ZONE,
          .help = "The zone that it leads to; without one, it is only a place to arrive."),
    FIELD(TEXT, squall_portal, to, .help = "The portal to arrive at; without one, that zone's start."),
};

const squall_table squall_portal_table = {TABLE("portal", squall_portal, portal_fields), NODE(squall_portal)};

static const squall_field region_fields[] = {
    NAME(squall_region),
    FIELD(POINT, squall_region, position, .help = "The centre of its box."),
    FIELD(VEC3, squall_region, size, .initial = "10", .uniform = true, .min = 0.01, .max = 1e6,
          .help = "Metres along x, y and z."),
    FIELD(FLOAT, squall_region, blend, .initial = "3", .max = 1e5,
          .help = "Metres outside the box over which its air gives way to the zone's."),
    FIELD(LINK, squall_region, ambience, .kind = SQUALL_FILE_WEATHER,
          .help = "Layers and sound in place of the zone's ambience."),
    FIELD(STRUCT, squall_region, fog, GIVEN(squall_region, has_fog), .table = &squall_fog_table,
          .help = "Fog in place of the zone's."),
    FIELD(BOOL, squall_region, outdoors, GIVEN(squall_region, has_outdoors), .initial = "true",
          .help = "False keeps out rain, snow and sunlight; by default, as the zone."),
    FIELD(FLOAT, squall_region, reverb, GIVEN(squall_region, has_reverb), .max = 1,
          .help = "How much it echoes; by default, as the zone."),
};

const squall_table squall_region_table = {TABLE("region", squall_region, region_fields), NODE(squall_region)};
