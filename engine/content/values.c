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

static squall_key_span find_span(const float *keys, size_t count, float at)
{
    SQUALL_ASSERT(count <= SQUALL_MAX_KEYS);
    size_t to = 0;
    while (to + 1 < count && keys[to] < at)
        to++;
    if (to == 0 || at >= keys[to])
        return (squall_key_span){to, to, 0};
    return (squall_key_span){to - 1, to, (at - keys[to - 1]) / (keys[to] - keys[to - 1])};
}

squall_key_span squall_hourly_span(const float *keys, size_t count, float day_share)
{
    squall_key_span span = {0};
    float since = INFINITY;
    float until = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float past = (float)squall_wrap(day_share - keys[i], 1);
        span.from = past <= since ? i : span.from;
        span.to = 1 - past < until ? i : span.to;
        since = fminf(since, past);
        until = fminf(until, 1 - past);
    }
    span.share = count ? since / (since + until) : 0;
    return span;
}

static float number_in(const squall_curve *curve, squall_key_span span)
{
    return span.from == span.to ? curve->value[span.to]
                                : squall_mix(curve->value[span.from], curve->value[span.to], span.share);
}

static squall_color color_in(const squall_gradient *gradient, squall_key_span span)
{
    if (span.from == span.to)
        return gradient->value[span.to];
    return squall_color_from_srgb(squall_color_mix(squall_color_to_srgb(gradient->value[span.from]),
                                                   squall_color_to_srgb(gradient->value[span.to]),
                                                   span.share));
}

float squall_curve_at(const squall_curve *curve, float at)
{
    return number_in(curve, find_span(curve->at, curve->count, at));
}

squall_color squall_gradient_at(const squall_gradient *gradient, float at)
{
    return color_in(gradient, find_span(gradient->at, gradient->count, at));
}

float squall_hourly_number(const squall_curve *curve, float day_share)
{
    return number_in(curve, squall_hourly_span(curve->at, curve->count, day_share));
}

squall_color squall_hourly_color(const squall_gradient *gradient, float day_share)
{
    return color_in(gradient, squall_hourly_span(gradient->at, gradient->count, day_share));
}
