/* The kinds of value that files hold, beyond plain numbers and text. */
#pragma once

#include "base/maths.h"
#include "base/random.h"
#include "content/node.h"

#define SQUALL_LIST_OF(type) \
    struct {                 \
        type *items;         \
        size_t count;        \
    }

typedef struct squall_day {
    int year, month, day;
} squall_day;

/* `2` or `[1, 3]`: drawn anew for each use. */
typedef struct squall_range {
    float min, max;
} squall_range;

/* A range, or `{from: a, to: b}`, which follows the weather's strength. With `above`, it jumps from
 * one to the other past that strength. */
typedef struct squall_ramp {
    squall_range from, to;
    bool stepped;
    float above;
} squall_ramp;

enum { SQUALL_MAX_KEYS = 16, SQUALL_DAY_SECONDS = 86400 };

/* A number over a life that runs 0..1: `1`, evenly spaced `[0, 1, 0]`, or `{0: 0, 0.1: 1, 1: 0}`. */
typedef struct squall_curve {
    size_t count;
    float at[SQUALL_MAX_KEYS], value[SQUALL_MAX_KEYS];
} squall_curve;

/* The same for colours. They blend as sRGB, as they do in a paint program. */
typedef struct squall_gradient {
    size_t count;
    float at[SQUALL_MAX_KEYS];
    squall_color value[SQUALL_MAX_KEYS];
} squall_gradient;

/* A picture, sound, mesh or script. A missing one has a name and no path; whoever needs it warns. */
typedef struct squall_asset {
    const char *name;
    const char *path;
    const squall_node *node;
} squall_asset;

/* Another description. `name` is as typed, and NULL for one written in place. */
typedef struct squall_link {
    const char *name;
    union {
        const void *target;
        const struct squall_emitter *emitter;
        const struct squall_weather *weather;
        const struct squall_climate *climate;
        const struct squall_zone *prefab;
    };
} squall_link;

/* The keys that every file may have. Each description starts with one. */
typedef struct squall_header {
    const char *name; /* The `name` key, else the file's name without its extension. An emitter or
                       * a climate that is written inside another file may have none. */
    const char *description;
    const char *reference;   /* What finds it again: a shipped name or a path; NULL if it has no file. */
    const squall_node *node; /* With whatever it extends merged in. */
} squall_header;

static inline squall_media squall_asset_media(const squall_asset *asset)
{
    return (squall_media){asset->name, asset->path};
}

/* Its path, or NULL. One that is missing gets the warning: cannot find the WHAT "NAME"OUTCOME. */
static inline const char *squall_asset_path(const squall_host *host, const squall_asset *asset,
                                            const char *what, const char *outcome)
{
    if (asset->name && !asset->path)
        squall_node_warn(host, asset->node, "cannot find the %s \"%s\"%s", what, asset->name, outcome);
    return asset->path;
}

static inline float squall_range_draw(squall_range range, squall_random *random)
{
    return squall_random_between(random, range.min, range.max);
}

static inline int squall_range_draw_whole(squall_range range, squall_random *random)
{
    return squall_random_int(random, (int)lroundf(range.min), (int)lroundf(range.max));
}

static inline float squall_range_middle(squall_range range)
{
    return (range.min + range.max) / 2;
}

/* `strength` runs 0..1. */
squall_range squall_ramp_range(const squall_ramp *ramp, float strength);
float squall_ramp_value(const squall_ramp *ramp, float strength);
float squall_curve_at(const squall_curve *curve, float at);
squall_color squall_gradient_at(const squall_gradient *gradient, float at);

/* The same for keys that are shares of a day, and go round from the last to the first. */
typedef struct squall_key_span {
    size_t from, to;
    float share;
} squall_key_span;

/* The keys may be in any order. */
squall_key_span squall_hourly_span(const float *keys, size_t count, float day_share);
float squall_hourly_number(const squall_curve *curve, float day_share);
squall_color squall_hourly_color(const squall_gradient *gradient, float day_share);

/* Times, dates and colours as people type them. On failure `error` says what would do. */
squall_status squall_parse_time(const char *text, int *seconds, squall_error *error);
squall_status squall_parse_color(const char *text, squall_color *color, squall_error *error);
/* The date must be in `calendar`, unless that is NULL. */
struct squall_calendar;
squall_status squall_parse_date(const char *text, const struct squall_calendar *calendar, squall_day *day,
                                squall_error *error);

/* If `text[at]` is a comma within a number, writes how to spell that number without it. */
bool squall_explain_comma(const char *text, size_t at, char *advice, size_t size);
