#include "content/force.h"

#define STRENGTH .min = -SQUALL_STRONGEST_FORCE, .max = SQUALL_STRONGEST_FORCE

const char *const squall_force_type_names[] = {"vortex", "attractor", "repeller", NULL};

/* An emitter's force has all but the last. */
static const squall_field force_fields[] = {
    FIELD(CHOICE, squall_force, type, .choices = squall_force_type_names,
          .help = "It pushes around its axis, toward its position, or away from it."),
    FIELD(POINT, squall_force, position, .help = "Where it is; in an emitter, from that emitter."),
    FIELD(FLOAT, squall_force, strength, .initial = "1", STRENGTH,
          .help = "Metres a second, each second. A vortex turns anticlockwise, seen from its axis's tip."),
    FIELD(VEC3, squall_force, axis, .initial = "[0, 1, 0]", .min = -1e5, .max = 1e5, .help = "A vortex's."),
    FIELD(FLOAT, squall_force, pull, STRENGTH,
          .help = "A vortex's acceleration toward its axis, without which particles spiral outward."),
    FIELD(FLOAT, squall_force, lift, STRENGTH, .help = "A vortex's acceleration along its axis."),
    FIELD(FLOAT, squall_force, radius, .max = SQUALL_WIDEST_FORCE,
          .help = "Metres from its position at which it has faded to nothing; 0 for no falloff."),
    FIELD(BOOL, squall_force, on_ground, .help = "Whether the position's y is a height above the terrain."),
};

static void finish_force(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_force *force = value;
    if (force->type == SQUALL_FORCE_VORTEX && !isnormal(squall_vec3_dot(force->axis, force->axis)))
        squall_problem_error(problems, squall_node_of_key(node, "axis"),
                             "axis must point somewhere, such as [0, 1, 0]");
}

const squall_table squall_force_table = {.name = "emitter's force",
                                         .size = sizeof(squall_force),
                                         .fields = force_fields,
                                         .field_count = SQUALL_COUNT(force_fields) - 1,
                                         .shorthand = "type",
                                         .finish = finish_force};

const squall_table squall_placed_force_table = {TABLE("placed force", squall_force, force_fields),
                                                NODE(squall_force), .shorthand = "type",
                                                .finish = finish_force};
