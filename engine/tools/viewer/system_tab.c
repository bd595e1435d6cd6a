/* The panel's page for comfort, quality and cost, and the controls that several pages share. */
#include "base/memory.h"
#include "tools/ui/ui.h"
#include "tools/viewer/viewer.h"

#include <string.h>

#define MAX_WIND_SPEED 40.0F
#define LEAST_RENDER_SCALE 0.1F
/* Frames over this lower the particle budget. */
#define SLOW_FRAME_SECONDS 0.024F

void squall_show_transport(squall_viewer *viewer, size_t across)
{
    if (squall_ui_tile("Pause", viewer->paused, 0, across))
        squall_viewer_set_paused(viewer, !viewer->paused);
    if (squall_ui_tile("Step", false, 1, across))
        squall_viewer_step(viewer);
}

bool squall_choose_wind(squall_vec3 *wind)
{
    float speed = hypotf(wind->x, wind->z);
    float heading = speed > 0 ? (float)squall_wrap(squall_azimuth(*wind), 360) : 90;
    bool changed = squall_ui_slider("Speed", &speed, 0, MAX_WIND_SPEED, "%.1f m/s");
    changed |= squall_ui_slider("Toward", &heading, 0, 359, "%.0f°");
    if (changed)
        *wind = squall_vec3_scale(squall_direction(heading, 0), speed);
    return changed;
}

static void choose_comfort(squall_viewer *viewer)
{
    static const char *const qualities[] = {"Low", "Medium", "High"};
    squall_ui_heading("Quality");
    for (squall_quality quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_HIGH; quality++)
        if (squall_ui_tile(qualities[quality], quality == viewer->quality, quality, SQUALL_COUNT(qualities)))
            squall_viewer_set_quality(viewer, quality);
    if (squall_ui_slider("Scale", &viewer->render_scale, 0, 2,
                         viewer->render_scale > 0 ? "%.2f" : "by quality") &&
        viewer->render_scale < LEAST_RENDER_SCALE)
        viewer->render_scale = 0;
    squall_ui_slider("View", &viewer->field_of_view, 30, 100, "%.0f°");
    if (squall_ui_checkbox("Reduced motion", &viewer->reduced_motion))
        squall_world_set_reduced_motion(viewer->session.world, viewer->reduced_motion);

    squall_ui_heading("Sound");
    bool changed = squall_ui_slider("Volume", &viewer->volume, 0, 1, "%.2f");
    changed |= squall_ui_checkbox("Mute", &viewer->mute);
    if (changed)
        squall_viewer_update_sound(viewer);
    if (viewer->sound_tried && !viewer->audio) {
        squall_ui_same_line(0);
        squall_ui_text(SQUALL_UI_QUIET, "  There is no sound card.");
    }
}

static void show_passes(const squall_render_stats *stats, bool software)
{
    for (const squall_pass_time *pass = stats->passes; pass < stats->passes + stats->pass_count; pass++)
        squall_ui_row(pass->name, software ? "%.2f ms of CPU" : "%.2f ms",
                      software ? pass->cpu_milliseconds : pass->gpu_milliseconds);
    squall_ui_row("Triangles", "%zu", stats->triangles);
}

static void show_costs(squall_viewer *viewer)
{
    squall_costs *costs = &viewer->costs;
    float longest = SLOW_FRAME_SECONDS;
    for (size_t i = 0; i < SQUALL_TIMED_FRAMES; i++)
        longest = fmaxf(longest, costs->latest[i]);
    squall_ui_bar bars[SQUALL_TIMED_FRAMES];
    for (size_t i = 0; i < SQUALL_TIMED_FRAMES; i++) {
        bool slow = costs->latest[i] > SLOW_FRAME_SECONDS;
        bars[i] = (squall_ui_bar){.height = costs->latest[i] / longest,
                                  .color = slow ? (squall_color){0.85F, 0.52F, 0.36F}
                                                : (squall_color){0.45F, 0.7F, 0.55F}};
    }
    squall_ui_heading("Cost");
    int pointed = squall_ui_bars("frames", bars, SQUALL_TIMED_FRAMES, NULL);
    if (pointed >= 0)
        squall_ui_tooltip("%.1f ms", costs->latest[pointed] * 1000);
    squall_ui_row("Frames", "%.0f a second", 1 / costs->frame);
    squall_ui_row("Simulation", "%.2f ms", costs->simulation * 1000);
    squall_ui_row("Drawing", "%.2f ms", costs->drawing * 1000);
    squall_ui_checkbox("Time each pass, which slows a GPU", &costs->by_pass);
    if (costs->by_pass)
        show_passes(squall_renderer_stats(viewer->offscreen.renderer), viewer->software);
}

static void show_particle_counts(const squall_frame *frame)
{
    for (size_t i = 0; i < frame->batch_count; i++) {
        /* Batches of one name are summed, at the first of them. */
        size_t count = 0;
        bool first = true;
        for (size_t other = 0; other < frame->batch_count && first; other++)
            if (strcmp(frame->batches[other]->name, frame->batches[i]->name) == 0) {
                first = other >= i;
                count += frame->batches[other]->count;
            }
        if (first && count)
            squall_ui_row(frame->batches[i]->name, "%zu", count);
    }
}

void squall_system_tab(squall_viewer *viewer)
{
    choose_comfort(viewer);
    show_costs(viewer);
    squall_ui_heading("Particles");
    squall_ui_progress_bar("Budget", viewer->budget, "%.0f%%", viewer->budget * 100);
    squall_ui_checkbox("Keep the whole budget on slow frames", &viewer->fixed_budget);
    show_particle_counts(squall_viewer_frame(viewer));
}
