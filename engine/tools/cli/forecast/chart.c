/* The forecast as a picture: temperature, precipitation and events, over one time axis. Hours are
 * gathered into bins of a few pixels, so that a week and a century are drawn alike. */
#include "tools/cli/forecast/forecast.h"
#include "tools/common/image2d.h"
#include "tools/common/outfile.h"

#include <string.h>

enum { MOST_BINS = 400, MOST_EVENT_KINDS = 6 };
static const uint32_t paper = 0xfbfaf7, ink = 0x2b3038, faint_ink = 0x6f7782, warmth = 0xd9542b,
                      rain_color = 0x2f6fc0, snow_color = 0x9cc8e4, night_color = 0x27365c,
                      night_key_color = 0xdfe0e4;
static const uint32_t event_colors[MOST_EVENT_KINDS] = {0x3b4a8c, 0x2aa7a0, 0xe0a020,
                                                        0x7fa61e, 0xa04fb0, 0x8a5a44};

typedef struct bin {
    int hours;
    float coldest, warmest, temperature, rain, snow, night; /* The last four are sums. */
    bool events[MOST_EVENT_KINDS];
} bin;

typedef struct band {
    float top, bottom;
    float low, high; /* The values at its bottom and its top. */
} band;

typedef struct chart {
    const squall_period *period;
    squall_image2d image;
    float left, right;
    band temperature, precipitation, events;
    bin bins[MOST_BINS];
    int64_t bin_hours;
    int bin_count;
    const char *event_kinds[MOST_EVENT_KINDS];
} chart;

static void count_event(chart *on, bin *into, const char *event)
{
    size_t kind = 0;
    while (kind < MOST_EVENT_KINDS - 1 && on->event_kinds[kind] && strcmp(on->event_kinds[kind], event) != 0)
        kind++;
    on->event_kinds[kind] =
        on->event_kinds[kind] && strcmp(on->event_kinds[kind], event) != 0 ? "others" : event;
    into->events[kind] = true;
}

static void fill_bins(chart *on)
{
    int64_t hours = on->period->hours;
    /* Past a few weeks, bins of whole days keep day and night from beating against them. */
    on->bin_hours = (hours - 1) / MOST_BINS + 1;
    if (on->bin_hours > 3)
        on->bin_hours = (on->bin_hours + 23) / 24 * 24;
    on->bin_count = (int)((hours - 1) / on->bin_hours + 1);
    for (int64_t hour = 0; hour < hours; hour++) {
        squall_forecast forecast = squall_period_hour(on->period, hour);
        bin *into = &on->bins[hour / on->bin_hours];
        into->coldest = into->hours ? fminf(into->coldest, forecast.temperature) : forecast.temperature;
        into->warmest = into->hours ? fmaxf(into->warmest, forecast.temperature) : forecast.temperature;
        into->hours++;
        into->temperature += forecast.temperature;
        into->rain += forecast.rain > 0 ? forecast.intensity : 0;
        into->snow += forecast.snow > 0 ? forecast.intensity : 0;
        into->night += forecast.night;
        if (forecast.event)
            count_event(on, into, forecast.event);
    }
}

static float x_of(const chart *on, int64_t hour)
{
    return squall_mix(on->left, on->right, fminf(1, (float)hour / (float)on->period->hours));
}

static float y_of(const band *in, float value)
{
    return squall_mix(in->bottom, in->top, (value - in->low) / (in->high - in->low));
}

/* The least of 1, 2, 5, 10 and so on that is at least `least`. */
static float round_step(float least)
{
    float decade = powf(10, floorf(log10f(least)));
    return decade * (least <= decade       ? 1.0F
                     : least <= 2 * decade ? 2.0F
                     : least <= 5 * decade ? 5.0F
                                           : 10.0F);
}

/* Widens a band's range to round numbers, and rules and labels it. */
static void draw_scale(const chart *on, band *in, const char *title, float steps)
{
    float step = round_step((in->high - in->low) / steps);
    long first = lroundf(floorf(in->low / step));
    long last = lroundf(ceilf(in->high / step));
    in->low = (float)first * step;
    in->high = (float)last * step;
    squall_image2d_write(&on->image, on->left, in->top - 10, (squall_pen){ink, 17, 0}, title);
    for (long line = first; line <= last; line++) {
        char label[24];
        float y = roundf(y_of(in, (float)line * step));
        squall_format(label, sizeof label, "%g", (float)line * step);
        squall_image2d_fill(&on->image, on->left, y, on->right, y + 1, ink, line ? 0.1F : 0.45F);
        squall_image2d_write(&on->image, on->left - 8, y + 5, (squall_pen){faint_ink, 14, 1}, label);
    }
}

/* Returns where the next key may start. */
static float draw_key(const chart *on, float x, const band *in, uint32_t color, const char *name)
{
    squall_image2d_fill(&on->image, x, in->top - 21, x + 12, in->top - 9, color, 1);
    return x + 38 +
           squall_image2d_write(&on->image, x + 18, in->top - 10, (squall_pen){faint_ink, 15, 0}, name);
}

static void draw_temperature(chart *on)
{
    band *in = &on->temperature;
    in->low = INFINITY;
    in->high = -INFINITY;
    for (const bin *each = on->bins; each < on->bins + on->bin_count; each++) {
        in->low = fminf(in->low, each->coldest - 1);
        in->high = fmaxf(in->high, each->warmest + 1);
    }
    draw_scale(on, in, on->bin_hours > 1 ? "Temperature, \u00b0C: mean and range" : "Temperature, \u00b0C",
               7);
    if (on->bin_hours < 24)
        draw_key(on, on->left + 280, in, night_key_color, "night");
    for (int i = 0; i < on->bin_count; i++) {
        const bin *each = &on->bins[i];
        const bin *next = i + 1 < on->bin_count ? each + 1 : each;
        float left = roundf(x_of(on, i * on->bin_hours));
        float right = roundf(x_of(on, (i + 1) * on->bin_hours));
        if (on->bin_hours < 24)
            squall_image2d_fill(&on->image, left, in->top, right, in->bottom, night_color,
                                0.07F * each->night / (float)each->hours);
        squall_image2d_fill(&on->image, left, y_of(in, each->warmest), right, y_of(in, each->coldest), warmth,
                            0.22F);
        float from = y_of(in, each->temperature / (float)each->hours);
        float to = y_of(in, next->temperature / (float)next->hours);
        for (int x = (int)left; x < (int)right; x++) {
            float y0 = squall_mix(from, to, ((float)x - left) / (right - left));
            float y1 = squall_mix(from, to, ((float)x + 1 - left) / (right - left));
            squall_image2d_fill(&on->image, (float)x - 0.3F, fminf(y0, y1) - 0.9F, (float)x + 1.3F,
                                fmaxf(y0, y1) + 0.9F, warmth, 1);
        }
    }
}

static void draw_precipitation(chart *on)
{
    band *in = &on->precipitation;
    in->high = on->bin_hours > 1 ? 0.5F : 10;
    for (const bin *each = on->bins; each < on->bins + on->bin_count; each++)
        in->high = fmaxf(in->high, (each->rain + each->snow) / (float)each->hours);
    draw_scale(on, in, on->bin_hours > 1 ? "Precipitation: mean intensity" : "Precipitation: intensity", 5);
    draw_key(on, draw_key(on, on->left + 280, in, rain_color, "rain"), in, snow_color, "snow");
    for (int i = 0; i < on->bin_count; i++) {
        const bin *each = &on->bins[i];
        float left = roundf(x_of(on, i * on->bin_hours));
        float right = roundf(x_of(on, (i + 1) * on->bin_hours));
        float rain = y_of(in, each->rain / (float)each->hours);
        squall_image2d_fill(&on->image, left, rain, right, in->bottom, rain_color, 1);
        squall_image2d_fill(&on->image, left, y_of(in, (each->rain + each->snow) / (float)each->hours), right,
                            rain, snow_color, 1);
    }
}

static void draw_events(const chart *on)
{
    const band *in = &on->events;
    squall_image2d_write(&on->image, on->left, in->top - 10, (squall_pen){ink, 17, 0},
                         on->event_kinds[0] ? "Events" : "No events");
    squall_image2d_fill(&on->image, on->left, in->top, on->right, in->bottom, ink, 0.04F);
    size_t kinds = 0;
    for (float x = on->left + 280; kinds < MOST_EVENT_KINDS && on->event_kinds[kinds]; kinds++)
        x = draw_key(on, x, in, event_colors[kinds], on->event_kinds[kinds]);
    for (size_t kind = 0; kind < kinds; kind++) {
        float top = squall_mix(in->top, in->bottom, (float)kind / (float)kinds);
        float bottom = top + (in->bottom - in->top) / (float)kinds;
        for (int i = 0; i < on->bin_count; i++)
            if (on->bins[i].events[kind])
                squall_image2d_fill(&on->image, roundf(x_of(on, i * on->bin_hours)), top + 1,
                                    roundf(x_of(on, (i + 1) * on->bin_hours)), bottom - 1, event_colors[kind],
                                    1);
    }
}

/* Writes a label for the first hour of a quarter day, day, month or year, whichever suits the period. */
static bool label_for(const chart *on, const squall_date *last, const squall_date *now, char label[64])
{
    char room[16];
    const char *month = squall_month_name(on->period, now->month, room);
    int64_t days = on->period->hours / 24;
    if (days > 1500)
        return now->year != last->year && squall_format(label, 64, "%d", now->year);
    if (days > 70)
        return now->month != last->month && (now->month == 1 ? squall_format(label, 64, "%d", now->year)
                                                             : squall_format(label, 64, "%s", month));
    if (now->day != last->day)
        return squall_format(label, 64, "%d %s", now->day, month);
    return days <= 3 && (int)now->hour % 6 == 0 && squall_format(label, 64, "%02d:00", (int)now->hour);
}

static void draw_time_axis(const chart *on)
{
    float free_from = 0;
    squall_date last = squall_period_hour(on->period, 0).clock;
    for (int64_t hour = 1; hour < on->period->hours; hour++) {
        squall_date now = squall_period_hour(on->period, hour).clock;
        char label[64];
        float x = roundf(x_of(on, hour));
        if (x >= free_from && x < on->right - 20 && label_for(on, &last, &now, label)) {
            const band *bands[] = {&on->temperature, &on->precipitation, &on->events};
            for (size_t i = 0; i < SQUALL_COUNT(bands); i++)
                squall_image2d_fill(&on->image, x, bands[i]->top, x + 1,
                                    bands[i]->bottom + (i == 2 ? 20.0F : 0), ink, 0.12F);
            free_from = x + 22 +
                        squall_image2d_write(&on->image, x + 5, on->events.bottom + 19,
                                             (squall_pen){faint_ink, 14, 0}, label);
        }
        last = now;
    }
}

static void draw_title(const chart *on)
{
    squall_date first = squall_period_hour(on->period, 0).clock;
    squall_date last = squall_period_hour(on->period, on->period->hours - 1).clock;
    char span[96];
    squall_format(span, sizeof span, "%04d-%02d-%02d to %04d-%02d-%02d", first.year, first.month, first.day,
                  last.year, last.month, last.day);
    float width = squall_image2d_write(&on->image, on->left, 42, (squall_pen){ink, 26, 0},
                                       squall_world_zone(on->period->world)->header.name);
    squall_image2d_write(&on->image, on->left + width + 18, 42, (squall_pen){faint_ink, 17, 0}, span);
}

squall_status squall_draw_forecast(const squall_period *period, squall_size size, const char *path,
                                   squall_error *error)
{
    float height = (float)size.height;
    chart on = {.period = period,
                .left = 64,
                .right = (float)size.width - 28,
                .temperature = {.top = 92, .bottom = roundf(0.54F * height)},
                .precipitation = {.top = roundf(0.54F * height) + 48, .bottom = height - 146},
                .events = {.top = height - 98, .bottom = height - 38}};
    squall_status status = squall_image2d_open(&on.image, squall_world_host(period->world), size, error);
    if (!status) {
        fill_bins(&on);
        squall_image2d_fill(&on.image, 0, 0, (float)size.width, height, paper, 1);
        draw_title(&on);
        draw_time_axis(&on);
        draw_temperature(&on);
        draw_precipitation(&on);
        draw_events(&on);
        status = squall_write_png(path, size, on.image.pixels, error);
    }
    squall_image2d_close(&on.image);
    return status;
}
