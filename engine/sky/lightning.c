/* A bolt is a line that is halved again and again, with each middle pushed aside, and now and then a
 * weaker fork that grows the same way. It takes no fog: a storm's fog ends far nearer than most
 * strikes, and lightning shines through rain. Nor does scenery that is lost in that fog hide it. */
#include "sky/passes.h"

#include "base/maths.h"
#include "base/random.h"
#include "sky/streaks.h"

enum {
    HALVINGS = 7,
    GLOW_HALVINGS = 3, /* Pieces with this many left carry the glow, which needs no finer line. */
};

static const squall_color BOLT_COLOR = {0.78F, 0.8F, 1.15F};
static const float JAGGEDNESS = 0.15F; /* How far a middle is pushed, as a share of the piece's length. */
static const float CORE_METRES = 1.4F;
static const float CORE_LIGHT = 11;
static const float GLOW_METRES = 34;
static const float GLOW_LIGHT = 0.09F;
static const float GOLDEN_ANGLE = 137.5F; /* From one fork to the next, so that some show from every side. */
static const float WEAKEST_FORK = 0.03F;
static const float FOG_REACH = 0.85F; /* The share of the fog's far within which scenery can be made out. */

typedef struct channel {
    squall_streaks streaks;
    squall_random random;
    float top, foot; /* Heights, from the eye. */
    float fork_heading;
} channel;

static squall_vec3 random_offset(squall_random *random, float reach)
{
    float x = squall_random_between(random, -reach, reach);
    float y = squall_random_between(random, -reach, reach);
    float z = squall_random_between(random, -reach, reach);
    return (squall_vec3){x, 0.4F * y, z};
}

static void add_piece(channel *bolt, squall_vec3 from, squall_vec3 to, float metres, float light)
{
    float out_of_cloud = squall_smoothstep(bolt->top, squall_mix(bolt->top, bolt->foot, 0.18F), from.y);
    float width = metres / fmaxf(squall_vec3_length(from), 600);
    squall_streaks_add(&bolt->streaks, from, to, width, light * out_of_cloud * out_of_cloud);
}

/* The channel's strength runs from `upper` at `from` to `lower` at `to`. */
static void grow(channel *bolt, squall_vec3 from, squall_vec3 to, int halvings, float upper, float lower)
{
    float strength = (upper + lower) / 2;
    if (halvings == GLOW_HALVINGS)
        add_piece(bolt, from, to, GLOW_METRES, GLOW_LIGHT * strength);
    if (halvings == 0) {
        add_piece(bolt, from, to, CORE_METRES * sqrtf(strength), CORE_LIGHT * strength * sqrtf(strength));
        return;
    }
    squall_vec3 run = squall_vec3_subtract(to, from);
    float length = squall_vec3_length(run);
    squall_vec3 middle = squall_vec3_add(squall_vec3_mix(from, to, 0.5F),
                                         random_offset(&bolt->random, JAGGEDNESS * length * 1.4F));
    grow(bolt, from, middle, halvings - 1, upper, strength);
    grow(bolt, middle, to, halvings - 1, strength, lower);

    bool forks = halvings >= HALVINGS - 1 || (halvings > 2 && squall_random_unit(&bolt->random) < 0.5F);
    if (forks && strength > WEAKEST_FORK) {
        bolt->fork_heading += GOLDEN_ANGLE;
        squall_vec3 aside = squall_vec3_scale(squall_direction(bolt->fork_heading, 0), length);
        squall_vec3 reach = squall_vec3_add(squall_vec3_scale(run, 0.85F), squall_vec3_scale(aside, 0.5F));
        squall_vec3 tip =
            squall_vec3_add(middle, squall_vec3_scale(reach, halvings == HALVINGS ? 0.5F : 0.9F));
        tip.y = fmaxf(tip.y, squall_mix(bolt->foot, middle.y, 0.25F));
        grow(bolt, middle, tip, halvings - 1, 0.3F * strength, 0.02F * strength);
    }
}

void squall_lightning_draw(squall_sky_context *context)
{
    const squall_bolt *strike = &context->frame->bolt;
    squall_vec3 top = squall_point_from(strike->top, context->view.eye);
    squall_vec3 foot = squall_point_from(strike->foot, context->view.eye);
    if (strike->alpha <= 0 || top.y <= foot.y)
        return;
    float metres = squall_clamp(squall_vec3_length(foot), 1, FOG_REACH * context->frame->fog.far);
    channel bolt = {.streaks = {context, squall_color_scale(BOLT_COLOR, strike->alpha), .metres = metres},
                    .random = squall_random_stream(strike->seed, "bolt", 0),
                    .top = top.y,
                    .foot = foot.y};
    grow(&bolt, top, foot, HALVINGS, 1, 1);
    squall_streaks_flush(&bolt.streaks);
}
