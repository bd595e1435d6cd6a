#include "content/values.h"

#include "base/assert.h"

squall_range squall_ramp_range(const squall_ramp *ramp, float strength)
{
    /* The margin keeps a strength that is meant to equal the threshold from rounding past it. */
    float share = ramp->stepped ? (float)(strength > ramp->above + 1e-6F) : strength;
    return (squall_range){squall_mix(ramp->from.min, ramp->to.min, share),
                          squall_mix(ramp->from.max, ramp->to.max, share)};
}

float squall_ramp_value(const squall_ramp *ramp, float strength)
{
    return squall_range_middle(squall_ramp_range(ramp, strength));
}

typedef struct key_span {
    size_t from, to;
    float share;
} key_span;

static key_span find_span(const float *keys, size_t count, float at)
{
    SQUALL_ASSERT(count <= SQUALL_MAX_KEYS);
    size_t to = 0;
    while (to + 1 < count && keys[to] < at)
        to++;
    if (to == 0 || at >= keys[to])
        return (key_span){to, to, 0};
    return (key_span){to - 1, to, (at - keys[to - 1]) / (keys[to] - keys[to - 1])};
}

float squall_curve_at(const squall_curve *curve, float at)
{
    key_span span = find_span(curve->at, curve->count, at);
    return squall_mix(curve->value[span.from], curve->value[span.to], span.share);
}

squall_color squall_gradient_at(const squall_gradient *gradient, float at)
{
    key_span span = find_span(gradient->at, gradient->count, at);
    if (span.from == span.to)
        return gradient->value[span.to];
    return squall_color_from_srgb(squall_color_mix(squall_color_to_srgb(gradient->value[span.from]),
                                                   squall_color_to_srgb(gradient->value[span.to]),
                                                   span.share));
}
