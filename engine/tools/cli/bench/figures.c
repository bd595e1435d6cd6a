#include "tools/cli/bench/figures.h"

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

static void add(squall_figures *figures, struct squall_figure figure)
{
    if (figures->count < SQUALL_MOST_FIGURES)
        figures->items[figures->count++] = figure;
}

void squall_figures_add_amount(squall_figures *figures, const char *name, double amount)
{
    add(figures, (struct squall_figure){SQUALL_FIGURE_AMOUNT, name, .amount = amount});
}

void squall_figures_add_time(squall_figures *figures, const char *name, squall_lap time)
{
    add(figures, (struct squall_figure){SQUALL_FIGURE_TIME, name, .time = time});
}

void squall_figures_add_pass(squall_figures *figures, const char *name, squall_lap time)
{
    add(figures, (struct squall_figure){SQUALL_FIGURE_PASS, name, .time = time});
}

/* ---- Writing ---- */

static const struct {
    const char *key, *clock;
} kinds[] = {{"amounts", NULL}, {"times", "wall"}, {"passes", "gl"}};

void squall_figures_write_table(const squall_figures *figures, squall_buffer *text)
{
    squall_buffer_format(text, "%s\n", figures->scene);
    for (squall_figure_kind kind = 0; kind <= SQUALL_FIGURE_PASS; kind++)
        for (const struct squall_figure *item = figures->items; item < figures->items + figures->count;
             item++) {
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
    squall_buffer_add(text, "{\"scene\": ");
    squall_buffer_add_quoted(text, figures->scene);
    for (squall_figure_kind kind = 0; kind <= SQUALL_FIGURE_PASS; kind++) {
        squall_buffer_format(text, ", \"%s\": {", kinds[kind].key);
        const char *comma = "";
        for (const struct squall_figure *item = figures->items; item < figures->items + figures->count;
             item++) {
            if (item->kind != kind)
                continue;
            squall_buffer_format(text, "%s\"%s\": ", comma, item->name);
            if (kinds[kind].clock)
                squall_buffer_format(text, "{\"cpu_ms\": %.5f, \"%s_ms\": %.5f}", item->time.cpu,
                                     kinds[kind].clock, item->time.clock);
            else
                squall_buffer_format(text, "%.8g", item->amount);
            comma = ", ";
        }
        squall_buffer_add(text, "}");
    }
    squall_buffer_add(text, "}\n");
}
