/* A hull lies on the plane that best fits the water under it, so it follows waves that are longer than itself
 * and takes no notice of short ones. */
#include "renderer/floating.h"

#include "base/memory.h"
#include "base/water_shape.h"
#include "base/waves.h"

/* The water is sampled this share of the hull's length and beam from its middle. */
static const float SAMPLE_SPREAD = 0.35F;
static const float MOST_HEAVE = 12; /* Metres. */
static const float STEEPEST = 0.6F; /* Rise over run. */
/* A crest that stands above the plane lifts the hull by up to this many metres, so that it stays dry inside.
 */
static const float MOST_LIFT = 0.15F;
/* Even on a pond the wind rocks a boat: by this slope to a metre a second, and at most this, for a beam of 1
 * m. */
static const float ROCKING_PER_WIND = 0.008F, MOST_ROCKING = 0.04F;
static const float ROLL_SECONDS = 2.6F; /* For that beam. A wider hull rolls less, and more slowly. */

/* Of those that it is over and that reach its hull, the one whose level is nearest. */
static const squall_water *water_under(const squall_instance *instance, const squall_frame *frame)
{
    squall_point at = instance->pose.position;
    const squall_water *found = NULL;
    double nearest = squall_vec3_length(squall_box_size(instance->bounds));
    for (size_t i = 0; i < frame->water_count; i++) {
        const squall_water *water = frame->waters[i];
        double apart = fabs(at.y - squall_water_level(water, at));
        if (apart < nearest) {
            found = water;
            nearest = apart;
        }
    }
    return found;
}

typedef struct hull {
    squall_point middle; /* At the water's level. */
    squall_vec3 axes[2]; /* Level, along the model's x and z. */
    float sizes[2];
} hull;

static hull hull_of(const squall_instance *instance, squall_box bounds, double level)
{
    const squall_basis *basis = &instance->pose.basis;
    squall_vec3 across = squall_vec3_normalize((squall_vec3){basis->x.x, 0, basis->x.z}),
                size = squall_box_size(bounds);
    hull made = {
        squall_point_add(instance->pose.position, squall_basis_apply(basis, squall_box_centre(bounds))),
        {across, {-across.z, 0, across.x}},
        {0}};
    made.middle.y = level;
    for (size_t i = 0; i < 2; i++) {
        const float LEAST_METRES = 0.1F;
        squall_vec3 along = squall_basis_apply_transposed(basis, made.axes[i]);
        made.sizes[i] = squall_max(
            fabsf(along.x) * size.x + fabsf(along.y) * size.y + fabsf(along.z) * size.z, LEAST_METRES);
    }
    return made;
}

/* By least squares, over three rows of three samples. Returns its height, and gives its slope along each
 * axis. */
static float fit_plane(const hull *boat, const squall_water *water, double seconds, float slopes[2])
{
    static const float steps[][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 0},
                                     {0, 1},   {1, -1}, {1, 0},  {1, 1}};
    enum { SAMPLES = SQUALL_COUNT(steps), OFF_MIDDLE = 6 };
    float heights[SAMPLES], mean = 0, rises[2] = {0}, lift = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        squall_point place = boat->middle;
        for (size_t axis = 0; axis < 2; axis++)
            place =
                squall_point_add(place, squall_vec3_scale(boat->axes[axis], steps[i][axis] * SAMPLE_SPREAD *
                                                                                boat->sizes[axis]));
        heights[i] = (float)(squall_waves_surface(&water->waves, place.y, seconds, place) - place.y);
        mean += heights[i] / SAMPLES;
        for (size_t axis = 0; axis < 2; axis++)
            rises[axis] += heights[i] * steps[i][axis] / OFF_MIDDLE;
    }
    for (size_t i = 0; i < SAMPLES; i++)
        lift = squall_max(lift, heights[i] - (mean + rises[0] * steps[i][0] + rises[1] * steps[i][1]));
    for (size_t axis = 0; axis < 2; axis++)
        slopes[axis] = squall_clamp(rises[axis] / (SAMPLE_SPREAD * boat->sizes[axis]), -STEEPEST, STEEPEST);
    return squall_clamp(mean + squall_min(lift, MOST_LIFT), -MOST_HEAVE, MOST_HEAVE);
}

/* Two periods beat against each other, and each boat has its own phase. */
static float rocking(const hull *boat, const squall_water *water, double seconds, size_t axis)
{
    float size = squall_max(boat->sizes[axis], 1);
    float most =
        squall_min(ROCKING_PER_WIND * hypotf(water->waves.wind[0], water->waves.wind[1]), MOST_ROCKING) /
        size;
    double turns = seconds / (ROLL_SECONDS * sqrtf(size)) + boat->middle.x + 0.37 * boat->middle.z;
    return most * (float)(0.65 * sin(2 * SQUALL_PI * turns) + 0.35 * sin(2 * SQUALL_PI * 0.83 * turns));
}

squall_pose squall_floating_pose(const squall_contents *contents, const squall_instance *instance,
                                 const squall_frame *frame)
{
    const squall_water *water = instance->floats ? water_under(instance, frame) : NULL;
    if (!water)
        return instance->pose;
    hull boat = hull_of(instance, contents->models[instance->model]->bounds, water->position.y);
    float slopes[2];
    squall_vec3 heave = {0, fit_plane(&boat, water, frame->seconds, slopes), 0}, up = {0, 1, 0};
    for (size_t axis = 0; axis < 2; axis++)
        up = squall_vec3_subtract(
            up,
            squall_vec3_scale(boat.axes[axis], slopes[axis] + rocking(&boat, water, frame->seconds, axis)));
    /* The shortest turn that takes +y there. */
    up = squall_vec3_normalize(up);
    float bend = 1 / (1 + up.y);
    squall_basis tilt = {{1 - up.x * up.x * bend, -up.x, -up.x * up.z * bend},
                         up,
                         {-up.x * up.z * bend, -up.z, 1 - up.z * up.z * bend}};
    squall_vec3 arm = squall_basis_apply(&tilt, squall_point_from(instance->pose.position, boat.middle));
    return (squall_pose){squall_point_add(boat.middle, squall_vec3_add(arm, heave)),
                         squall_basis_compose(&tilt, &instance->pose.basis)};
}

squall_box squall_floating_bounds(const squall_instance *instance)
{
    squall_vec3 size = squall_box_size(instance->bounds);
    float lean = STEEPEST * size.y, dip = STEEPEST * hypotf(size.x, size.z) / 2;
    return instance->floats ? squall_box_pad(instance->bounds, (squall_vec3){lean, MOST_HEAVE + dip, lean})
                            : instance->bounds;
}
