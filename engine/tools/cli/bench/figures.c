#include "tools/cli/bench/figures.h"

#include "base/assert.h"
#include "base/json.h"
#include "platform/clock.h"

#include <math.h>
#include <stdlib.h>

squall_lap squall_lap_start(void)
{
    return (squall_lap){squall_process_cpu_seconds() * 1e3, squall_wall_seconds() * 1e3};
}

squall_lap squall_lap_since(squall_lap start)
{
    squall_lap now = squall_lap_start();
    return (squall_lap){now.cpu - start.cpu, now.clock - start.clock};
}

static int by_cpu(const void *a, const void *b)
{
    const squall_lap *first = a, *second = b;
    return (first->cpu > second->cpu) - (first->cpu < second->cpu);
}

static int by_clock(const void *a, const void *b)
{
    const squall_lap *first = a, *second = b;
    return (first->clock > second->clock) - (first->clock < second->clock);
}

squall_lap squall_lap_median(squall_lap *laps, size_t count)
{
    qsort(laps, count, sizeof *laps, by_cpu);
    double cpu = laps[count / 2].cpu;
    qsort(laps, count, sizeof *laps, by_clock);
    return (squall_lap){cpu, laps[count / 2].clock};
}

static void add(squall_figures *figures, squall_figure figure)
{
    SQUALL_ASSERT(figures->count < SQUALL_MOST_FIGURES);
    figures->items[figures->count++] = figure;
}

void squall_figures_add_amount(squall_figures *figures, const char *name, double amount)
{
    add(figures, (squall_figure){SQUALL_FIGURE_AMOUNT, name, .amount = amount});
}

void squall_figures_add_time(squall_figures *figures, const char *name, squall_lap time)
{
    add(figures, (squall_figure){SQUALL_FIGURE_TIME, name, .time = time});
}

void squall_figures_add_pass(squall_figures *figures, const char *name, squall_lap time)
{
    add(figures, (squall_figure){SQUALL_FIGURE_PASS, name, .time = time});
}

/* ---- Writing ---- */

static const struct {
    const char *key, *clock, *clock_key;
} kinds[] = {{"amounts", NULL, NULL}, {"times", "wall", "wall_ms"}, {"passes", "gl", "gl_ms"}};

void squall_figures_write_table(const squall_figures *figures, squall_buffer *text)
{
    squall_buffer_format(text, "%s\n", figures->scene);
    for (squall_figure_kind kind = 0; kind <= SQUALL_FIGURE_PASS; kind++)
        for (const squall_figure *item = figures->items; item < figures->items + figures->count; item++) {
            if (item->kind != kind)
                continue;
            if (kinds[kind].clock)
                squall_buffer_format(text, "  %-18s %10.3f ms cpu %10.3f ms %s\n", item->name, item->time.cpu,
                                     item->time.clock, kinds[kind].clock);
            else
                squall_buffer_format(text, "  %-18s %10.*f\n", item->name,
                                     item->amount != floor(item->amount), item->amount);
        }
}

void squall_figures_write_json(const squall_figures *figures, squall_buffer *text)
{
    enum { DIGITS = 8 };
    squall_json json = {.text = text};
    squall_json_begin_object(&json, NULL);
    squall_json_text(&json, "scene", figures->scene);
    for (squall_figure_kind kind = 0; kind <= SQUALL_FIGURE_PASS; kind++) {
        squall_json_begin_object(&json, kinds[kind].key);
        for (const squall_figure *item = figures->items; item < figures->items + figures->count; item++) {
            if (item->kind == kind && kinds[kind].clock) {
                squall_json_begin_object(&json, item->name);
                squall_json_rounded(&json, "cpu_ms", item->time.cpu, DIGITS);
                squall_json_rounded(&json, kinds[kind].clock_key, item->time.clock, DIGITS);
                squall_json_end(&json);
            } else if (item->kind == kind) {
                squall_json_rounded(&json, item->name, item->amount, DIGITS);
            }
        }
        squall_json_end(&json);
    }
    squall_json_end(&json);
    squall_buffer_add(text, "\n");
}
