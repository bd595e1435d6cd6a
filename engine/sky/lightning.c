/* A bolt is a line that is halved again and again, with each middle pushed aside, and here and there a
 * weaker branch that grows the same way. Each piece has its own random stream, so halving can stop at the
 * size of a pixel and the shape is still the same from any distance.
 *
 * The channel is a few centimetres wide: all its width in a picture is glare. So its brightness is set in
 * pixels, to burn out about one, and not in metres. It takes no fog, for a storm's fog ends far nearer
 * than most strikes and lightning shines through rain; nor does scenery that is lost in that fog hide it. */
#include "sky/passes.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/weather_field.h"

static const squall_color BOLT_COLOR = {0.86F, 0.8F, 1.2F};
static const squall_color AIR_EXTINCTION = {2.5e-5F, 4.5e-5F, 8e-5F}; /* Per metre: a far bolt is amber. */

/* How far a middle is pushed, as a share of the piece's length: less for the whole, which heads for the
 * ground. */
static const float FINE_TORTUOSITY = 0.23F, WHOLE_TORTUOSITY = 0.09F;
static const float SHORTEST_PIXELS = 3; /* A piece that looks shorter is not halved. */
static const float SHORTEST_METRES = 1.5F;

/* Lengths are shares of the whole bolt's. */
static const float SURE_BRANCH_LENGTH = 0.4F, SHORTEST_BRANCH_LENGTH = 0.025F;
static const float BRANCH_CHANCE = 0.62F;
static const float BRANCH_STRENGTH = 0.46F,
                   TIP_STRENGTH = 0.15F; /* Of its parent's; and of its own root's. */
static const float WEAKEST_BRANCH = 0.035F;
static const float GOLDEN_ANGLE =
    137.5F;                              /* From one branch to the next, so that some show from every side. */
static const float HIDDEN_LENGTH = 0.1F; /* Over which the channel comes out of its cloud. */

static const float CORE_PIXELS = 0.6F, CORE_LIGHT = 3.2F; /* The light is as exposed. */
static const float CORE_METRES = 0.35F;                   /* Only a near strike is wider than that. */
static const float HALF_LIGHT_PIXELS = 30; /* A bolt that looks this long is half as bright as a great one. */
/* The halo that rain and haze scatter around it: a tight one, and a broad one. */
static const struct {
    float width, light; /* The width is a share of the bolt's length. */
} HALOS[] = {{0.009F, 0.1F}, {0.07F, 0.04F}};

static const float FOG_REACH = 0.85F;  /* The share of the fog's far within which scenery can be made out. */
static const float OPAQUE_CLOUD = 400; /* Metres of it that hide the bolt from an eye above the base. */

typedef struct bolt {
    squall_streaks streaks;
    float top, foot; /* Heights, from the eye. */
    float length;
} bolt;

typedef struct piece {
    squall_vec3 from, to;
    float upper, lower; /* Its strength at each end; the main channel's is 1. */
    float heading;      /* Of a branch from its middle. */
    size_t halos;       /* How many have yet to be drawn around it. */
    squall_random random;
} piece;

static float out_of_cloud(const bolt *strike, const piece *part)
{
    float below = strike->top - (part->from.y + part->to.y) / 2;
    float share = squall_smoothstep(0, HIDDEN_LENGTH * (strike->top - strike->foot), below);
    return share * share;
}

/* Mostly a little, and now and then a sharp kink; never along the piece. */
static squall_vec3 kink(squall_random *random, squall_vec3 run, float tortuosity)
{
    squall_vec3 any;
    any.x = squall_random_between(random, -1, 1);
    any.y = squall_random_between(random, -1, 1);
    any.z = squall_random_between(random, -1, 1);
    return squall_vec3_scale(squall_vec3_cross(run, any), tortuosity * squall_vec3_length(any));
}

/* A branch sets off aside and down, and dies out before the ground. */
static piece branch_from(const bolt *strike, piece *parent, squall_vec3 root, float length)
{
    float pitch = squall_random_between(&parent->random, -45, -5);
    float share = squall_random_between(&parent->random, 0.5F, 1.2F);
    squall_vec3 way =
        squall_vec3_add(squall_direction(parent->heading, pitch),
                        squall_vec3_scale(squall_vec3_subtract(parent->to, parent->from), 0.5F / length));
    length = fminf(share * fmaxf(length, 0.07F * strike->length), 0.9F * (root.y - strike->foot));
    float strength = BRANCH_STRENGTH * (parent->upper + parent->lower) / 2 *
                     fminf(1, sqrtf(length / (SURE_BRANCH_LENGTH * strike->length)));
    return (piece){root,
                   squall_vec3_add(root, squall_vec3_scale(squall_vec3_normalize(way), length)),
                   strength,
                   TIP_STRENGTH * strength,
                   parent->heading + GOLDEN_ANGLE,
                   parent->halos,
                   {squall_random_bits(&parent->random)}};
}

static void grow(bolt *strike, piece part)
{
    squall_vec3 run = squall_vec3_subtract(part.to, part.from);
    squall_vec3 middle =
        squall_vec3_mix(part.from, part.to, squall_random_between(&part.random, 0.35F, 0.65F));
    float length = squall_vec3_length(run), strength = (part.upper + part.lower) / 2;
    float metres = fmaxf(squall_vec3_length(middle), 1), pixel = strike->streaks.context->pixel_angle;
    bool finest = length < fmaxf(SHORTEST_PIXELS * pixel * metres, SHORTEST_METRES);
    float light = strength * sqrtf(strength) * out_of_cloud(strike, &part);

    for (; part.halos && (finest || length < 2 * HALOS[part.halos - 1].width * strike->length); part.halos--)
        if (strength > BRANCH_STRENGTH / 2)
            squall_streaks_add(&strike->streaks, part.from, part.to,
                               HALOS[part.halos - 1].width * strike->length / fmaxf(metres, strike->length),
                               HALOS[part.halos - 1].light * light);
    if (finest) {
        float width = fmaxf(CORE_PIXELS * pixel, CORE_METRES * strength / fmaxf(metres, 100));
        squall_streaks_add(&strike->streaks, part.from, part.to, width, CORE_LIGHT * light);
        return;
    }
    float share = length / strike->length;
    float tortuosity = squall_mix(FINE_TORTUOSITY, WHOLE_TORTUOSITY, sqrtf(fminf(share, 1)));
    middle = squall_vec3_add(middle, kink(&part.random, run, tortuosity));
    piece upper = {part.from,
                   middle,
                   part.upper,
                   strength,
                   part.heading + GOLDEN_ANGLE,
                   part.halos,
                   {squall_random_bits(&part.random)}};
    piece lower = {middle,
                   part.to,
                   strength,
                   part.lower,
                   part.heading + 2 * GOLDEN_ANGLE,
                   part.halos,
                   {squall_random_bits(&part.random)}};
    grow(strike, upper);
    grow(strike, lower);

    if (share > SURE_BRANCH_LENGTH ||
        (share > SHORTEST_BRANCH_LENGTH && squall_random_unit(&part.random) < BRANCH_CHANCE)) {
        piece branch = branch_from(strike, &part, middle, length);
        if (branch.upper > WEAKEST_BRANCH)
            grow(strike, branch);
    }
}

/* The share of a bolt that shows to an eye which has climbed into or over the clouds. */
static float share_under_clouds(const squall_sky_context *context)
{
    const squall_frame *frame = context->frame;
    if (!frame->field)
        return 1;
    squall_point halfway = squall_point_mix(context->view.eye, frame->bolt.foot, 0.5);
    squall_weather_column column = squall_field_column(frame->field, halfway.x, halfway.z);
    float cover =
        fmaxf(column.clouds[SQUALL_CLOUDS_CONVECTIVE].cover, column.clouds[SQUALL_CLOUDS_LOW].cover);
    return 1 - cover * squall_smoothstep(0, OPAQUE_CLOUD, (float)(context->view.eye.y - frame->bolt.top.y));
}

void squall_lightning_draw(squall_sky_context *context)
{
    const squall_frame *frame = context->frame;
    squall_vec3 top = squall_point_from(frame->bolt.top, context->view.eye);
    squall_vec3 foot = squall_point_from(frame->bolt.foot, context->view.eye);
    if (frame->bolt.alpha <= 0 || top.y <= foot.y)
        return;
    float metres = fmaxf(squall_vec3_length(foot), 1);
    float length = squall_vec3_length(squall_vec3_subtract(top, foot));
    float pixels = length / metres / context->pixel_angle;
    squall_color through_air = {expf(-AIR_EXTINCTION.r * metres), expf(-AIR_EXTINCTION.g * metres),
                                expf(-AIR_EXTINCTION.b * metres)};
    float light = frame->bolt.alpha * share_under_clouds(context) * pixels / (pixels + HALF_LIGHT_PIXELS) /
                  squall_gl_exposure(frame);
    bolt strike = {.streaks = {context,
                               squall_color_scale(squall_color_multiply(BOLT_COLOR, through_air), light),
                               .metres = fminf(metres, fmaxf(FOG_REACH * frame->fog.far, 1))},
                   .top = top.y,
                   .foot = foot.y,
                   .length = length};
    squall_random random = squall_random_stream(frame->bolt.seed, "bolt", 0);
    float heading = squall_random_between(&random, 0, 360);
    grow(&strike, (piece){top, foot, 1, 1, heading, SQUALL_COUNT(HALOS), random});
    squall_streaks_flush(&strike.streaks);
}
