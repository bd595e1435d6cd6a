/* Turns controls into a body's velocity, in steps of a fixed length. Frames lie between the last two
 * steps, so the path is the same at any frame rate and smooth at all of them. */
#include "base/waves.h"
#include "scene/body.h"
#include "scene/scene.h"

#define STEP_SECONDS (1.0 / 120)
#define LONGEST_UPDATE 0.25 /* seconds */

#define GRAVITY 18.0F      /* metres a second, each second: true gravity feels like the moon's on a screen */
#define FASTEST_FALL 50.0F /* metres a second */
#define SLIDING_SPEED 5.0F /* metres a second, down the slope */
#define JUMP_HEIGHT 0.9F   /* metres, like the next four */
#define STRIDE 2.0F        /* Between footprints. */
#define LEAP_HEIGHT 1.7F   /* Out of water: enough to reach a jetty. */
#define FLOATING_DEPTH 1.45F /* Of the feet, which leaves the eye above water. */
#define SKIMMING_DEPTH 1.2F  /* Below the floating depth: within it, a swimmer who is not diving bobs up. */
#define STILL_DEPTH 10.0F    /* From here down, waves do not move a diver. */
#define BOB_SPEED 0.5F       /* metres a second, at which an idle swimmer rises */
#define SURFACING_RATE 1.2F  /* a second, at which a swimmer closes on the floating depth */
#define DIVING_PITCH 25.0F   /* degrees below level, at which swimming becomes diving */
#define EYE_RATE 14.0F       /* a second, at which the eye catches up after a step */
#define WEDGED_SECONDS 0.2F  /* Whoever has been held up this long can jump, ground or no ground. */
#define MOST_SPEED 100

typedef struct pace {
    float usual, running; /* Metres a second. */
    float response;       /* How quickly the velocity follows the controls, a second. */
} pace;

static const pace paces[] = {
    [SQUALL_GAIT_WALKING] = {3.2F, 7, 14}, [SQUALL_GAIT_SLIDING] = {2, 2, 4},
    [SQUALL_GAIT_FALLING] = {3.2F, 7, 3},  [SQUALL_GAIT_SWIMMING] = {1.8F, 3.2F, 8},
    [SQUALL_GAIT_FLYING] = {10, 40, 8},
};

struct squall_walker {
    const squall_scene *scene;
    squall_body body;
    squall_point footprints[2]; /* A stride apart, the older first: where to put it back after a fall. */
    float eye_lag;              /* Metres by which the eye is above its place. */
    float wedged_seconds;
    bool adrift; /* It was put over nothing, and flies until there is something to land on. */
    squall_stance before, latest, shown;
    double unspent_seconds;
};

void squall_controls_init(squall_controls *controls, size_t size)
{
    static const squall_controls usual = {.struct_size = sizeof(squall_controls), .speed = 1};
    squall_desc_fill(controls, size, &usual);
}

/* ---- What the controls ask for ---- */

typedef struct immersion {
    float depth; /* Of the feet under the highest water that they are in; 0 when they are dry. */
    float heave; /* Metres a second at which the waves lift a swimmer there. */
} immersion;

static immersion immersion_at(const squall_frame *frame, squall_point feet)
{
    /* A swimmer's velocity lags by this much, so the waves' is taken this far ahead. */
    const float lag = 1 / paces[SQUALL_GAIT_SWIMMING].response;
    immersion deepest = {0};
    for (size_t i = 0; frame && i < frame->water_count; i++) {
        const squall_water *water = frame->waters[i];
        double level = squall_water_level(water, feet);
        if (isinf(level) || level - feet.y > water->depth + SQUALL_EYE_HEIGHT)
            continue;
        double now = squall_waves_surface(&water->waves, level, frame->seconds, feet);
        double soon = squall_waves_surface(&water->waves, level, frame->seconds + 2 * lag, feet);
        float depth = (float)(now - feet.y);
        if (depth > deepest.depth)
            deepest = (immersion){depth, (float)(soon - now) / (2 * lag) *
                                             squall_smoothstep(STILL_DEPTH, FLOATING_DEPTH, depth)};
    }
    return deepest;
}

static squall_gait gait_of(const squall_walker *walker, const squall_controls *controls, float depth)
{
    /* A swimmer is tossed a little above the floating depth, and is still one there. */
    bool was_swimming = walker->latest.gait == SQUALL_GAIT_SWIMMING;
    bool leaping = walker->latest.gait == SQUALL_GAIT_FALLING && walker->body.velocity.y > 0;
    if (controls->fly || walker->adrift)
        return SQUALL_GAIT_FLYING;
    if (!leaping && depth > (was_swimming && !walker->body.grounded ? FLOATING_DEPTH - 0.4F : FLOATING_DEPTH))
        return SQUALL_GAIT_SWIMMING;
    if (!walker->body.grounded)
        return SQUALL_GAIT_FALLING;
    return squall_body_slides(&walker->body) ? SQUALL_GAIT_SLIDING : SQUALL_GAIT_WALKING;
}

/* No longer than 1, so that no diagonal is quicker. */
static squall_vec3 course_of(const squall_controls *controls, float pitch, float up)
{
    squall_vec3 course =
        squall_vec3_add(squall_vec3_scale(squall_direction(controls->heading, pitch), controls->forward),
                        squall_vec3_scale(squall_direction(controls->heading + 90, 0), controls->right));
    course.y += up;
    return squall_vec3_scale(course, 1 / squall_max(squall_vec3_length(course), 1));
}

static squall_vec3 swimming_velocity(const squall_controls *controls, float speed, float depth)
{
    float below = depth - FLOATING_DEPTH;
    bool skimming = below < SKIMMING_DEPTH && controls->pitch > -DIVING_PITCH;
    squall_vec3 velocity =
        squall_vec3_scale(course_of(controls, skimming ? 0 : controls->pitch, controls->up), speed);
    bool idle = controls->forward == 0 && controls->up == 0;
    if (idle || (skimming && controls->up >= 0))
        velocity.y += BOB_SPEED;
    velocity.y = squall_min(velocity.y, below * SURFACING_RATE);
    return velocity;
}

static squall_vec3 sliding_velocity(squall_vec3 asked, squall_vec3 normal)
{
    squall_vec3 downhill = squall_vec3_normalize((squall_vec3){normal.x, 0, normal.z});
    return squall_vec3_add(asked,
                           squall_vec3_scale(downhill, SLIDING_SPEED * normal.y -
                                                           squall_min(squall_vec3_dot(asked, downhill), 0)));
}

static squall_vec3 wanted_velocity(const squall_body *body, const squall_controls *controls, squall_gait gait,
                                   float depth)
{
    float speed = (controls->run ? paces[gait].running : paces[gait].usual) * controls->speed;
    if (gait == SQUALL_GAIT_FLYING)
        return squall_vec3_scale(course_of(controls, controls->pitch, controls->up), speed);
    if (gait == SQUALL_GAIT_SWIMMING)
        return swimming_velocity(controls, speed, depth);
    float wading = squall_mix(1, 0.55F, squall_min(depth / FLOATING_DEPTH, 1));
    squall_vec3 asked = squall_vec3_scale(course_of(controls, 0, 0), speed * wading);
    return gait == SQUALL_GAIT_SLIDING ? sliding_velocity(asked, body->ground_normal) : asked;
}

static float jump_height(const squall_walker *walker, const squall_controls *controls, squall_gait gait,
                         float depth)
{
    if (controls->up <= 0 || gait == SQUALL_GAIT_FLYING)
        return 0;
    /* A leap is for climbing out, so it needs a bank in the way. */
    if (gait == SQUALL_GAIT_SWIMMING) {
        squall_point ahead =
            squall_point_add(walker->body.feet, squall_vec3_scale(course_of(controls, 0, 0), 0.5F));
        squall_capsule reach = {FLOATING_DEPTH - 0.5F, FLOATING_DEPTH + 0.5F, 0.25F};
        bool at_bank = depth < SQUALL_EYE_HEIGHT &&
                       squall_deepest_contact(walker->body.collision, ahead, reach).depth > 0;
        return at_bank ? LEAP_HEIGHT + depth - FLOATING_DEPTH : 0;
    }
    return gait == SQUALL_GAIT_WALKING || walker->wedged_seconds > WEDGED_SECONDS ? JUMP_HEIGHT : 0;
}

/* ---- One step ---- */

/* Returns the gait, which a jump changes. */
static squall_gait steer(squall_walker *walker, const squall_controls *controls, immersion water)
{
    const float seconds = (float)STEP_SECONDS, depth = water.depth;
    squall_body *body = &walker->body;
    squall_gait gait = gait_of(walker, controls, depth);
    squall_vec3 wanted = wanted_velocity(body, controls, gait, depth);
    wanted.y += gait == SQUALL_GAIT_SWIMMING ? water.heave : 0;
    float falling = squall_max(body->velocity.y - GRAVITY * seconds, -FASTEST_FALL);
    body->velocity = squall_vec3_mix(body->velocity, wanted, paces[gait].response * seconds);
    if (squall_vec3_length(wanted) == 0 && squall_vec3_length(body->velocity) < 0.01F)
        body->velocity = wanted;
    if (gait == SQUALL_GAIT_FALLING)
        body->velocity.y = falling;
    if (gait == SQUALL_GAIT_FLYING || gait == SQUALL_GAIT_SWIMMING)
        body->grounded = false; /* So that it does not follow the ground down. */
    float jump = jump_height(walker, controls, gait, depth);
    if (jump == 0)
        return gait;
    body->velocity.y = sqrtf(2 * GRAVITY * jump);
    return SQUALL_GAIT_FALLING;
}

static squall_stance stance_of(const squall_walker *walker, squall_gait gait)
{
    squall_point feet = walker->body.feet;
    return (squall_stance){
        {feet.x, feet.y + SQUALL_EYE_HEIGHT + walker->eye_lag, feet.z}, feet, walker->body.velocity, gait};
}

static bool has_floor(const squall_scene *scene, squall_point over)
{
    return squall_scene_cast(scene, over, (squall_vec3){0, -1, 0}, INFINITY, SQUALL_RAY_SOLID, NULL);
}

static void put(squall_walker *walker, squall_point feet, float lift)
{
    squall_body_place(&walker->body, feet, lift);
    walker->footprints[0] = walker->footprints[1] = walker->body.feet;
    walker->eye_lag = walker->wedged_seconds = 0;
    walker->before = walker->latest = walker->shown =
        stance_of(walker, walker->body.grounded ? SQUALL_GAIT_WALKING : SQUALL_GAIT_FALLING);
    walker->adrift = !walker->body.grounded && !has_floor(walker->scene, walker->latest.eye);
}

static void leave_footprint(squall_walker *walker)
{
    if (squall_vec3_length(squall_point_from(walker->body.feet, walker->footprints[1])) < STRIDE)
        return;
    walker->footprints[0] = walker->footprints[1];
    walker->footprints[1] = walker->body.feet;
}

/* Whoever falls off the edge of everything is put back. */
static bool is_lost(const squall_walker *walker)
{
    return !squall_point_in_world(walker->latest.eye) || !squall_point_in_world(walker->latest.feet) ||
           (walker->body.velocity.y <= -FASTEST_FALL && !has_floor(walker->scene, walker->latest.eye));
}

static void step(squall_walker *walker, const squall_controls *controls, const squall_frame *frame)
{
    const float seconds = (float)STEP_SECONDS;
    squall_body *body = &walker->body;
    double height = body->feet.y;
    walker->adrift = walker->adrift && !has_floor(walker->scene, walker->latest.eye);
    squall_gait gait = steer(walker, controls, immersion_at(frame, body->feet));
    float meant = body->velocity.y * seconds;
    squall_body_move(body, seconds);

    /* What the velocity does not account for was a step, which the eye takes gradually. */
    float risen = (float)(body->feet.y - height);
    float stepped = risen - squall_clamp(risen, squall_min(meant, 0), squall_max(meant, 0));
    walker->eye_lag = squall_clamp(walker->eye_lag - stepped, -SQUALL_STEP_HEIGHT, SQUALL_STEP_HEIGHT) *
                      (1 - EYE_RATE * seconds);

    bool unsupported = gait == SQUALL_GAIT_FALLING || gait == SQUALL_GAIT_SLIDING;
    walker->wedged_seconds =
        unsupported && meant <= 0 && risen > -1e-3F ? walker->wedged_seconds + seconds : 0;
    if (gait == SQUALL_GAIT_WALKING && body->grounded)
        leave_footprint(walker);
    walker->before = walker->latest;
    walker->latest = stance_of(walker, gait);
    if (is_lost(walker))
        put(walker, walker->footprints[0], 0);
}

/* ---- The walker ---- */

squall_walker *squall_walker_create(const squall_scene *scene, squall_point eye, squall_error *error)
{
    squall_walker *walker = squall_alloc(&scene->host, 1, sizeof *walker);
    if (!walker) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    *walker = (squall_walker){.scene = scene, .body.collision = &scene->collision};
    if (squall_walker_place(walker, eye, error) == SQUALL_OK)
        return walker;
    squall_walker_destroy(walker);
    return NULL;
}

void squall_walker_destroy(squall_walker *walker)
{
    if (walker)
        squall_free(&walker->scene->host, walker);
}

squall_status squall_walker_place(squall_walker *walker, squall_point eye, squall_error *error)
{
    if (!squall_point_in_world(eye))
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "a walker's place must be numbers within %.0f km of the origin",
                           SQUALL_WORLD_LIMIT / 1000);
    /* Under the terrain, a floor means a cave. */
    double ground = 0;
    if (squall_scene_ground(walker->scene, eye.x, eye.z, &ground) && eye.y <= ground &&
        !has_floor(walker->scene, eye))
        eye.y = ground + SQUALL_EYE_HEIGHT;
    put(walker, (squall_point){eye.x, eye.y - SQUALL_EYE_HEIGHT, eye.z}, (float)SQUALL_EYE_HEIGHT + 0.1F);
    return SQUALL_OK;
}

static squall_status check_controls(const squall_controls *controls, double seconds, squall_error *error)
{
    if (!(seconds >= 0) || isinf(seconds))
        return squall_fail(error, SQUALL_BAD_VALUE, "a frame's length must be 0 seconds or more, not %g",
                           seconds);
    if (!(fabsf(controls->forward) <= 1 && fabsf(controls->right) <= 1 && fabsf(controls->up) <= 1))
        return squall_fail(error, SQUALL_BAD_VALUE, "forward, right and up must each be from -1 to 1");
    if (!isfinite(controls->heading) || !isfinite(controls->pitch))
        return squall_fail(error, SQUALL_BAD_VALUE, "heading and pitch must be finite numbers");
    if (!(controls->speed >= 0 && controls->speed <= MOST_SPEED))
        return squall_fail(error, SQUALL_BAD_VALUE, "speed must be from 0 to %d, not %g", MOST_SPEED,
                           controls->speed);
    return SQUALL_OK;
}

squall_status squall_walker_update(squall_walker *walker, const squall_controls *controls,
                                   const squall_frame *frame, double seconds, squall_error *error)
{
    squall_controls asked = squall_controls_default();
    if (squall_desc_adopt(&asked, controls, error))
        return SQUALL_BAD_VALUE;
    squall_status status = check_controls(&asked, seconds, error);
    if (status != SQUALL_OK)
        return status;
    /* The margin absorbs rounding, so that frames which add up to a whole number of steps run them all. */
    walker->unspent_seconds += fmin(seconds, LONGEST_UPDATE);
    while (walker->unspent_seconds > STEP_SECONDS - 1e-9) {
        step(walker, &asked, frame);
        walker->unspent_seconds -= STEP_SECONDS;
    }
    double share = fmax(walker->unspent_seconds, 0) / STEP_SECONDS;
    walker->shown = walker->latest;
    walker->shown.eye = squall_point_mix(walker->before.eye, walker->latest.eye, share);
    walker->shown.feet = squall_point_mix(walker->before.feet, walker->latest.feet, share);
    return SQUALL_OK;
}

const squall_stance *squall_walker_stance(const squall_walker *walker)
{
    return &walker->shown;
}
