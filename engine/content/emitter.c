/* The keys of an emitter file. Every default is inert, so that a file with few keys moves as school
 * physics says it should. */
#include "content/emitter.h"

#define WITHIN(limit) .min = -(limit), .max = (limit)

static const squall_field burst_fields[] = {
    FIELD(RANGE, squall_burst, count, .initial = "20", .max = SQUALL_MAX_PARTICLES,
          .help = "How many are born at once."),
    FIELD(FLOAT, squall_burst, at, .max = 1e6, .help = "Seconds after the emitter starts."),
    FIELD(RANGE, squall_burst, every, .max = 1e6, .help = "Seconds until it comes again; 0 for never."),
};

static void finish_burst(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_burst *burst = value;
    if (burst->every.max > 0 && burst->every.min < 0.01F)
        squall_problem_error(problems, squall_node_of_key(node, "every"),
                             "bursts must be at least 0.01 seconds apart; use rate for a steady stream");
}

static const squall_table burst_table = {TABLE("burst", squall_burst, burst_fields), .shorthand = "count",
                                         .finish = finish_burst};

static const squall_field shape_fields[] = {
    FIELD(CHOICE, squall_emitter_shape, type,
          CHOICES("point", "sphere", "cylinder", "box", "cone", "ring", "mesh"),
          .help = "Births are spread evenly through it, or over a mesh's surface. A cone aims them."),
    FIELD(VEC3, squall_emitter_shape, position, WITHIN(1e5), .help = "Its centre, from the emitter."),
    FIELD(RANGE, squall_emitter_shape, radius, GIVEN(squall_emitter_shape, has_radius), .initial = "[0, 1]",
          .max = 1e5,
          .help = "Inner and outer; one number gives just the surface. Without it a ring's is 1, and a cone "
                  "starts from its apex."),
    FIELD(FLOAT, squall_emitter_shape, length, .max = 1e5,
          .help = "A cylinder's, ring's or cone's; with 0 it is flat."),
    FIELD(FLOAT, squall_emitter_shape, angle, .initial = "25", .max = 180,
          .help = "Degrees from a cone's axis to its side."),
    FIELD(CHOICE, squall_emitter_shape, axis, .initial = "y", CHOICES("x", "y", "z"),
          .help = "That of a cylinder, a ring or a cone."),
    FIELD(VEC3, squall_emitter_shape, size, .initial = "[1, 1, 1]", .uniform = true, .max = 1e5,
          .help = "A box's whole size, or a mesh's scale."),
    FIELD(ASSET, squall_emitter_shape, mesh, .kind = SQUALL_FILE_MESH,
          .help = "The mesh on which they are born."),
};

static void finish_shape(void *value, const squall_node *node, squall_problems *problems)
{
    squall_emitter_shape *shape = value;
    if (!shape->has_radius && shape->type == SQUALL_EMIT_RING)
        shape->radius = (squall_range){1, 1};
    if (shape->type == SQUALL_EMIT_CONE && (!shape->has_radius || shape->radius.min == shape->radius.max))
        shape->radius = (squall_range){0, shape->has_radius ? shape->radius.max : 0};
    if (shape->mesh.name && shape->type == SQUALL_EMIT_POINT)
        shape->type = SQUALL_EMIT_MESH;
    if (shape->type == SQUALL_EMIT_MESH && !shape->mesh.name)
        squall_problem_error(problems, node, "a mesh shape needs its mesh, as in {type: mesh, mesh: crate}");
}

static const squall_table shape_table = {TABLE("emitter shape", squall_emitter_shape, shape_fields),
                                         .shorthand = "type", .finish = finish_shape};

static const squall_field turbulence_fields[] = {
    FIELD(FLOAT, squall_turbulence, speed, .max = 1e3, .help = "Of the eddies, in metres a second."),
    FIELD(FLOAT, squall_turbulence, size, .initial = "2", .min = 0.01, .max = 1e4,
          .help = "Metres across an eddy."),
    FIELD(FLOAT, squall_turbulence, seconds, .initial = "2", .min = 0.05, .max = 1e4,
          .help = "How long an eddy lasts."),
};

static const squall_table turbulence_table = {TABLE("turbulence", squall_turbulence, turbulence_fields),
                                              .shorthand = "speed"};

static const squall_field sway_fields[] = {
    FIELD(VEC3, squall_sway, speed, .uniform = true, .max = 1e3,
          .help = "The greatest speed along each axis, in metres a second."),
    FIELD(FLOAT, squall_sway, seconds, .initial = "3", .min = 0.05, .max = 1e4,
          .help = "About how long it takes to go there and back."),
};

static const squall_table sway_table = {TABLE("sway", squall_sway, sway_fields), .shorthand = "speed"};

static const squall_field atlas_fields[] = {
    FIELD(INT, squall_atlas, columns, .initial = "1", .min = 1, .max = 256, .help = "Frames across."),
    FIELD(INT, squall_atlas, rows, .initial = "1", .min = 1, .max = 256, .help = "Frames down."),
    FIELD(FLOAT, squall_atlas, frame_rate, .max = 1e3,
          .help = "Frames a second, left to right and then down, over and over; 0 holds the frame."),
    FIELD(BOOL, squall_atlas, random_start, .help = "Each particle starts on a frame of its own."),
    FIELD(BOOL, squall_atlas, over_life, .help = "Play all the frames once in a life, whatever the rate."),
    FIELD(BOOL, squall_atlas, blend, .help = "Each frame fades into the next."),
};

static const squall_table atlas_table = {TABLE("atlas", squall_atlas, atlas_fields)};

static const squall_field twinkle_fields[] = {
    FIELD(FLOAT, squall_twinkle, depth, .max = 1, .help = "The share of its alpha that comes and goes."),
    FIELD(FLOAT, squall_twinkle, seconds, .initial = "1", .min = 0.05, .max = 1e4,
          .help = "About how long it is from one pulse to the next."),
};

static const squall_table twinkle_table = {TABLE("twinkle", squall_twinkle, twinkle_fields),
                                           .shorthand = "depth"};

static const squall_field light_fields[] = {
    FIELD(COLOR, squall_emitter_light, color, .initial = "\"#ffffff\"", .help = "The light's colour."),
    FIELD(FLOAT, squall_emitter_light, intensity, .initial = "1", WITHIN(1e3),
          .help = "Multiplies the colour."),
    FIELD(FLOAT, squall_emitter_light, range, .initial = "6", .min = 0.01, .max = 1e4,
          .help = "Metres at which it has faded to nothing."),
    FIELD(FLOAT, squall_emitter_light, flicker, .max = 1, .help = "How much it wavers, as a fire does."),
    FIELD(CURVE, squall_emitter_light, curve, .initial = "1", .max = 1e3,
          .help = "Multiplies it over the emitter's life. For a burst or a sub-emitter, that is its "
                  "particles' longest."),
    FIELD(VEC3, squall_emitter_light, position, WITHIN(1e4), .help = "Where it is, from the emitter."),
};

static const squall_table light_table = {TABLE("emitter light", squall_emitter_light, light_fields),
                                         .shorthand = "color", .may_be_none = true};

#define INHERITANCE                                                               \
    FIELD(FLOAT, squall_sub_emitter, inherit_velocity, WITHIN(100),               \
          .help = "The share of the particle's velocity that the newborn take."), \
        FIELD(BOOL, squall_sub_emitter, inherit_color,                            \
              .help = "Whether the particle's colour multiplies theirs, and their light's.")

static const squall_field landing_fields[] = {
    FIELD(LINK, squall_sub_emitter, emitter, .kind = SQUALL_FILE_EMITTER,
          .help = "Plays its bursts where a particle lands; with no bursts, it gives one particle."),
    FIELD(LINK, squall_sub_emitter, on_water, .kind = SQUALL_FILE_EMITTER,
          .help = "Takes that emitter's place on water."),
    FIELD(FLOAT, squall_sub_emitter, chance, .initial = "100", .max = 100,
          .help = "The percentage of landings that start it."),
    INHERITANCE,
};

static const squall_table landing_table = {TABLE("landing", squall_sub_emitter, landing_fields),
                                           .shorthand = "emitter"};

static const squall_field sub_emitter_fields[] = {
    FIELD(LINK, squall_sub_emitter, emitter, .kind = SQUALL_FILE_EMITTER,
          .help =
              "At a death it plays its bursts, or gives one particle. As a trail it runs at its own rate."),
    FIELD(FLOAT, squall_sub_emitter, chance, .initial = "100", .max = 100,
          .help = "The percentage of particles that start it."),
    INHERITANCE,
};

static const squall_table sub_emitter_table = {TABLE("sub-emitter", squall_sub_emitter, sub_emitter_fields),
                                               .shorthand = "emitter"};

static const squall_field ribbon_fields[] = {
    FIELD(FLOAT, squall_ribbon, seconds, .initial = "0.4", .min = 0.01, .max = 100,
          .help = "How much of a particle's path it covers."),
    FIELD(CURVE, squall_ribbon, width, .initial = "0.1", .max = 1e5, .help = "Metres, from head to tail."),
    FIELD(GRADIENT, squall_ribbon, color, .initial = "\"#ffffff\"",
          .help = "Multiplies the particle's, from head to tail."),
    FIELD(CURVE, squall_ribbon, alpha, .initial = "[1, 0]", .max = 1, .help = "Likewise."),
    FIELD(ASSET, squall_ribbon, texture, .kind = SQUALL_FILE_TEXTURE,
          .help = "A picture, whose top is at the head; without one, a band with soft edges."),
    FIELD(VEC3, squall_ribbon, across, WITHIN(1e5),
          .help = "The direction of its width along the emitter's axes, such as a blade's. With zeros it "
                  "faces the camera."),
    FIELD(BOOL, squall_ribbon, join,
          .help = "One ribbon runs through all the particles, from the newest to the oldest."),
};

static const squall_table ribbon_table = {TABLE("ribbon", squall_ribbon, ribbon_fields),
                                          .shorthand = "seconds", .may_be_none = true};

static const squall_field part_fields[] = {
    FIELD(LINK, squall_emitter_part, emitter, .kind = SQUALL_FILE_EMITTER, .required = true,
          .help = "An emitter's name, or its keys. One with no name counts as its carrier."),
    FIELD(VEC3, squall_emitter_part, position, WITHIN(1e4), .help = "Where it is, from its carrier."),
};

static const squall_table part_table = {TABLE("emitter part", squall_emitter_part, part_fields),
                                        .shorthand = "emitter"};

static const squall_field depth_fields[] = {
    FIELD(FLOAT, squall_emitter_depth, scale, .initial = "3", .min = 1, .max = 100,
          .help = "How many times as wide its box is. Its height grows more slowly."),
    FIELD(FLOAT, squall_emitter_depth, rate, .initial = "1", .max = 100, .help = "Multiplies the rate."),
    FIELD(FLOAT, squall_emitter_depth, size, .initial = "1", .max = 100, .help = "Multiplies the size."),
    FIELD(FLOAT, squall_emitter_depth, stretch, .initial = "1", .max = 100,
          .help = "Multiplies the stretch."),
    FIELD(FLOAT, squall_emitter_depth, alpha, .initial = "1", .max = 1, .help = "Multiplies the alpha."),
    FIELD(FLOAT, squall_emitter_depth, landings, .initial = "1", .max = 100,
          .help = "Multiplies the chance that a landing starts something."),
};

static const squall_table depth_table = {TABLE("layer depth", squall_emitter_depth, depth_fields),
                                         .shorthand = "scale"};

static const squall_field layer_fields[] = {
    FIELD(CHOICE, squall_emitter_layer, anchor, CHOICES("camera", "ground", "water", "flyby"),
          .help = "Whether heights count from the camera, the ground or water; or, with flyby, each "
                  "burst crosses the view."),
    FIELD(FLOAT, squall_emitter_layer, low_quality, .initial = "1", .max = 1,
          .help = "The share of births kept at low quality, each a little bolder; medium is halfway."),
    FIELD(LIST, squall_emitter_layer, depths, .table = &depth_table, .max = 4,
          .help = "Sparser copies in ever larger boxes, nearest first. Each shows beyond the one before."),
};

static const squall_table layer_table = {TABLE("emitter layer", squall_emitter_layer, layer_fields),
                                         .shorthand = "anchor"};

static const squall_field emitter_fields[] = {
    FIELD(INT, squall_emitter, max_particles, .max = SQUALL_MAX_PARTICLES,
          .help = "The most that are alive at once; 0 for as many as the births need."),
    FIELD(RANGE, squall_emitter, rate, .initial = "20", .default_unless = {"bursts", "rate_per_metre"},
          .max = 1e7,
          .help = "Births a second, drawn anew each second. With bursts or rate_per_metre there are none "
                  "unless it says so."),
    FIELD(FLOAT, squall_emitter, rate_per_metre, .max = 1e5,
          .help = "Births for each metre that the emitter travels."),
    FIELD(CURVE, squall_emitter, rate_curve, .initial = "1", .max = 1e3,
          .help = "Multiplies both rates, over the emitter's life."),
    FIELD(FLOAT, squall_emitter, duration, .max = 1e6,
          .help = "The emitter's life in seconds, after which births end. With 0, curves span the seconds "
                  "for which it is spawned, or else its particles' longest life."),
    FIELD(BOOL, squall_emitter, loop, .help = "Births go on after that, and its curves start again."),
    FIELD(LIST, squall_emitter, bursts, .table = &burst_table, .max = 64, .help = "Many births at once."),
    FIELD(RANGE, squall_emitter, life, .initial = "1", .min = 0.001, .max = 1e5,
          .help = "Seconds that each particle lasts."),
    FIELD(BOOL, squall_emitter, prewarm, .help = "Start as if it had long been running."),
    FIELD(STRUCT, squall_emitter, shape, .table = &shape_table, .help = "Where particles are born."),

    FIELD(CHOICE, squall_emitter, space, CHOICES("world", "local"),
          .help = "Whether particles stay in the world, or ride with the emitter as it moves and turns."),
    FIELD(FLOAT, squall_emitter, inherit_velocity, WITHIN(100),
          .help = "The share of the emitter's own velocity that they take at birth, in world space."),
    FIELD(VEC3, squall_emitter, velocity, WITHIN(1e5),
          .help = "At birth, in metres a second along the emitter's axes."),
    FIELD(VEC3, squall_emitter, velocity_spread, .uniform = true, WITHIN(1e5),
          .help = "Up to this much is added or taken away, on each axis."),
    FIELD(CHOICE, squall_emitter, velocity_mode, CHOICES("plain", "outward", "proportional"),
          .help = "Outward points each axis of the velocity away from the shape's centre; proportional "
                  "also scales it by how far out the birth is."),
    FIELD(RANGE, squall_emitter, speed, WITHIN(1e5),
          .help = "Metres a second added straight out from the shape's centre, along a cone or off a mesh; "
                  "from a point, any way."),
    FIELD(CURVE, squall_emitter, speed_curve, .initial = "1", .max = 1e3,
          .help = "Multiplies the velocity, over life."),
    FIELD(RANGE, squall_emitter, raindrop, .max = 6,
          .help = "A diameter in millimetres: adds the speed at which such a drop falls."),
    FIELD(VEC3, squall_emitter, acceleration, WITHIN(1e6),
          .help = "Metres a second, each second. Gravity is [0, -9.8, 0]."),
    FIELD(VEC3, squall_emitter, acceleration_change, WITHIN(1e7),
          .help = "Added to the acceleration in each second of a particle's age."),
    FIELD(VEC3, squall_emitter, acceleration_turn, WITHIN(1e5),
          .help = "Degrees about X, Y and Z that the acceleration turns in each second of age."),
    FIELD(CHOICE, squall_emitter, acceleration_space, CHOICES("world", "emitter"),
          .help = "Whose axes the acceleration follows."),
    FIELD(FLOAT, squall_emitter, drag, .max = 1e3,
          .help = "How quickly particles take on the air's velocity: 63% of the way in 1 / drag seconds."),
    FIELD(FLOAT, squall_emitter, wind, .max = 10,
          .help = "The share of the wind that they feel: through drag if there is any, else at once."),
    FIELD(STRUCT, squall_emitter, turbulence, .table = &turbulence_table,
          .help = "Eddies that carry neighbouring particles together."),
    FIELD(STRUCT, squall_emitter, sway, .table = &sway_table, .help = "Each particle's own wandering."),
    FIELD(LIST, squall_emitter, forces, .table = &squall_force_table, .max = SQUALL_MAX_EMITTER_FORCES,
          .help = "Vortices, attractors and repellers, for its own particles."),
    FIELD(FLOAT, squall_emitter, placed_forces, .initial = "1", .max = 10,
          .help = "The share that they feel of the forces which a zone or a script places."),

    FIELD(CURVE, squall_emitter, size, .initial = "0.1", .max = 1e5,
          .help = "Width in metres, over life; but a pair is [min, max], drawn for each particle."),
    FIELD(FLOAT, squall_emitter, size_spread, .max = 1,
          .help = "The share by which a particle may be larger or smaller."),
    FIELD(FLOAT, squall_emitter, aspect, .initial = "1", .min = 0.01, .max = 100,
          .help = "Height, as a multiple of the width."),
    FIELD(GRADIENT, squall_emitter, color, .initial = "\"#ffffff\"", .help = "Colour, over life."),
    FIELD(GRADIENT, squall_emitter, palette, .initial = "\"#ffffff\"",
          .help = "Each particle picks one colour from along this, which multiplies its own."),
    FIELD(CURVE, squall_emitter, alpha, .initial = "1", .max = 1, .help = "Opacity, over life."),
    FIELD(STRUCT, squall_emitter, twinkle, .table = &twinkle_table, .help = "A pulse in the alpha."),
    FIELD(ASSET, squall_emitter, texture, .kind = SQUALL_FILE_TEXTURE,
          .help = "A picture; without one, a soft round dot."),
    FIELD(STRUCT, squall_emitter, atlas, .table = &atlas_table, .help = "Frames within the picture."),
    FIELD(CHOICE, squall_emitter, blend, CHOICES("alpha", "multiply", "add"),
          .help = "Whether particles cover, darken or brighten what is behind them."),
    FIELD(CHOICE, squall_emitter, facing, CHOICES("camera", "upright", "level", "tumble", "wings", "fixed"),
          .help = "The picture faces the camera, stands on its lower edge, lies flat, turns every way, "
                  "flies top first and flaps, or is fixed across the emitter's Z axis."),
    FIELD(RANGE, squall_emitter, angle, WITHIN(360), .help = "Degrees clockwise, at birth."),
    FIELD(RANGE, squall_emitter, spin, WITHIN(1e5), .default_unless = {"mesh"},
          .help = "Degrees a second; by default [90, 360] for a mesh. For wings, 360 is one beat a second."),
    FIELD(CURVE, squall_emitter, spin_curve, .initial = "1", WITHIN(1e3),
          .help = "Multiplies the spin, over life."),
    FIELD(FLOAT, squall_emitter, stretch, .max = 100,
          .help = "Draws each particle out along the path of this many seconds."),
    FIELD(STRUCT, squall_emitter, ribbon, .table = &ribbon_table, GIVEN(squall_emitter, has_ribbon),
          .help = "A band that each particle draws behind it."),
    FIELD(ASSET, squall_emitter, mesh, .kind = SQUALL_FILE_MESH,
          .help = "Each particle is this mesh, as wide as its size and tumbling by its spin."),
    FIELD(FLOAT, squall_emitter, distortion, .max = 1e3,
          .help = "Makes them hot air: unseen, but what is behind them wavers by this many metres."),
    FIELD(BOOL, squall_emitter, lit, .default_unless = {"mesh"},
          .help = "Lit by sky, suns and lamps, as a mesh is by default; otherwise it glows."),
    FIELD(FLOAT, squall_emitter, glow, .initial = "1", .max = 1e3, .help = "Multiplies the brightness."),
    FIELD(FLOAT, squall_emitter, shine, .max = 100,
          .help = "How much brighter lit particles are when seen against a sun or a lamp."),
    FIELD(BOOL, squall_emitter, fog, .initial = "true", .help = "Whether fog hides them."),
    FIELD(BOOL, squall_emitter, sort, .initial = "true",
          .help = "Draw alpha blended particles from far to near. Specks of one colour need not be."),
    FIELD(FLOAT, squall_emitter, soft, .max = 1e3,
          .help = "Metres over which they fade where they meet scenery."),
    FIELD(FLOAT, squall_emitter, fade_within, .max = 1e4,
          .help = "Metres from the camera within which they fade away."),

    FIELD(STRUCT, squall_emitter, light, .table = &light_table, GIVEN(squall_emitter, has_light),
          .help = "A light that follows the emitter. That of a burst or a sub-emitter dies away with its "
                  "particles."),
    FIELD(BOOL, squall_emitter, flame,
          .help = "Water puts it out, and in the open so does weather that douses flames."),
    FIELD(BOOL, squall_emitter, stop_at_cover,
          .help = "No particle is ever under water, a catch plane, a roof or the ground."),
    FIELD(FLOAT, squall_emitter, bounce, .max = 1,
          .help = "The share of their speed with which they rebound from any cover but water."),
    FIELD(STRUCT, squall_emitter, landing, .table = &landing_table,
          .help = "What starts where a particle lands on cover. Unless it bounces, it ends there."),
    FIELD(STRUCT, squall_emitter, on_death, .table = &sub_emitter_table,
          .help = "What starts where a particle ends, of age or on cover."),
    FIELD(STRUCT, squall_emitter, trail, .table = &sub_emitter_table,
          .help = "What runs all along each particle's way."),
    FIELD(LIST, squall_emitter, parts, .table = &part_table, .max = 16,
          .help = "Other emitters that it carries, such as a fire's smoke."),
    FIELD(STRUCT, squall_emitter, layer, .table = &layer_table,
          .help = "How it behaves as a weather's layer, when its shape goes with the camera."),
};

/* A pair was read as a curve of two steps, and means the range between them. */
static void spread_size(squall_emitter *emitter, const squall_node *pair, squall_problems *problems)
{
    float min = emitter->size.value[0], max = emitter->size.value[1];
    if (min > max)
        squall_problem_error(problems, pair, "size is [min, max]; to shrink over life, write {0: %g, 1: %g}",
                             min, max);
    emitter->size = (squall_curve){.count = 1, .value = {(min + max) / 2}};
    emitter->size_spread = max > min ? (max - min) / (max + min) : 0;
}

double squall_emitter_birth_rate(const squall_emitter *emitter, double speed)
{
    double rate =
        (emitter->rate.max + emitter->rate_per_metre * speed) * squall_curve_peak(&emitter->rate_curve);
    for (size_t i = 0; i < emitter->bursts.count; i++) {
        const squall_burst *burst = &emitter->bursts.items[i];
        rate += burst->every.min > 0 ? (double)burst->count.max / burst->every.min : 0;
    }
    return rate;
}

double squall_emitter_population(const squall_emitter *emitter, double speed)
{
    bool brief = emitter->duration > 0 && !emitter->loop && emitter->duration < emitter->life.max;
    double population =
        squall_emitter_birth_rate(emitter, speed) * (brief ? emitter->duration : emitter->life.max);
    for (size_t i = 0; i < emitter->bursts.count; i++)
        population += emitter->bursts.items[i].count.max;
    return population;
}

static void finish_emitter(void *value, const squall_node *node, squall_problems *problems)
{
    squall_emitter *emitter = value;
    if ((emitter->bursts.count || emitter->rate_per_metre > 0) && !squall_node_find(node, "rate"))
        emitter->rate = (squall_range){0};
    if (emitter->mesh.name && !squall_node_find(node, "spin"))
        emitter->spin = (squall_range){90, 360};
    if (emitter->mesh.name && !squall_node_find(node, "lit"))
        emitter->lit = true;
    const squall_node *size = squall_node_find(node, "size");
    if (size && size->type == SQUALL_NODE_LIST && size->count == 2)
        spread_size(emitter, size, problems);
    if (!emitter->max_particles && squall_emitter_population(emitter, 0) > SQUALL_MAX_PARTICLES)
        squall_problem_error(problems, squall_node_of_key(node, "rate"),
                             "its births would keep %.0f particles alive, over the limit of %d; lower them, "
                             "or set max_particles",
                             squall_emitter_population(emitter, 0), SQUALL_MAX_PARTICLES);
}

const squall_table squall_emitter_table = {TABLE("emitter", squall_emitter, emitter_fields),
                                           .finish = finish_emitter};
