#include "content/camera_path.h"

static const float TURNING_SPEED = 30; /* Degrees a second, where a key gives no time. */
static const float SHORTEST_LEG_SECONDS = 0.01F;
enum { HEADING = 3, PITCH, CHANNELS };

static const squall_field key_fields[] = {
    FIELD(POINT, squall_camera_key, position, .required = true, .help = "Where the eye is."),
    FIELD(FLOAT, squall_camera_key, heading, .min = -360, .max = 360,
          .help = "Degrees clockwise from north. It turns the shorter way from the key before."),
    FIELD(FLOAT, squall_camera_key, pitch, .min = -90, .max = 90, .help = "Degrees upward."),
    FIELD(FLOAT, squall_camera_key, seconds, GIVEN(squall_camera_key, has_seconds), .max = 86400,
          .help =
              "The time from the key before; by default, what the speed takes. For the first key, a wait."),
};

static const squall_table key_table = {TABLE("camera key", squall_camera_key, key_fields)};

static const squall_field path_fields[] = {
    FIELD(TEXT, squall_camera_path, name, .required = true, .help = "What `--camera` calls it."),
    FIELD(FLOAT, squall_camera_path, speed, .initial = "5", .min = 0.01, .max = 1e4,
          .help = "Metres a second, toward keys that give no time."),
    FIELD(LIST, squall_camera_path, keys, .table = &key_table, .required = true, .min = 1, .max = 1000,
          .help = "The views that it passes through."),
};

const squall_table squall_camera_path_table = {TABLE("camera path", squall_camera_path, path_fields)};

/* From one key to the next. Beyond either end of the path, it goes nowhere. */
typedef struct leg {
    double change[CHANNELS], seconds;
} leg;

static leg leg_to(const squall_camera_path *path, size_t index)
{
    if (index >= path->keys.count)
        return (leg){.seconds = 1};
    const squall_camera_key *to = &path->keys.items[index];
    if (index == 0)
        return (leg){.seconds = to->seconds};
    const squall_camera_key *from = to - 1;
    squall_vec3 way = squall_point_from(to->position, from->position);
    float turn = (float)squall_wrap(to->heading - from->heading + 180, 360) - 180;
    float tilt = to->pitch - from->pitch;
    float usual = fmaxf(squall_vec3_length(way) / path->speed, hypotf(turn, tilt) / TURNING_SPEED);
    return (leg){{way.x, way.y, way.z, turn, tilt},
                 fmaxf(to->has_seconds ? to->seconds : usual, SHORTEST_LEG_SECONDS)};
}

double squall_camera_path_seconds(const squall_camera_path *path)
{
    double seconds = 0;
    for (size_t i = 0; i < path->keys.count; i++)
        seconds += leg_to(path, i).seconds;
    return seconds;
}

/* The harmonic mean of the two legs' rates, after Fritsch and Butland, so that no channel overshoots a key:
 * the camera does not dip into the ground before it climbs. */
static double rate_between(const leg *before, const leg *after, size_t channel)
{
    double product = before->change[channel] * after->change[channel];
    return product > 0
               ? 2 * product /
                     (before->change[channel] * after->seconds + after->change[channel] * before->seconds)
               : 0;
}

squall_camera_key squall_camera_path_at(const squall_camera_path *path, double seconds)
{
    size_t to = 0;
    for (; to < path->keys.count && seconds >= leg_to(path, to).seconds; to++)
        seconds -= leg_to(path, to).seconds;
    squall_camera_key view = path->keys.items[to ? to - 1 : 0];
    if (to == 0 || to == path->keys.count)
        return view;
    const leg legs[] = {leg_to(path, to - 1), leg_to(path, to), leg_to(path, to + 1)};
    double t = seconds / legs[1].seconds;
    double moved[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++) /* A cubic Hermite spline. */
        moved[i] =
            legs[1].change[i] * t * t * (3 - 2 * t) +
            seconds * (1 - t) *
                ((1 - t) * rate_between(&legs[0], &legs[1], i) - t * rate_between(&legs[1], &legs[2], i));
    view.position =
        (squall_point){view.position.x + moved[0], view.position.y + moved[1], view.position.z + moved[2]};
    view.heading += (float)moved[HEADING];
    view.pitch = squall_clamp(view.pitch + (float)moved[PITCH], -90, 90);
    return view;
}
