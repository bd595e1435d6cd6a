/* What the page's scripts call, and what they lend in return. A call that can fail returns the reason, or
 * NULL.
 *
 * Files arrive while the page runs, so a zone opens in steps, and the scripts fetch whatever one step has
 * looked for before they take the next: page_load(), page_build() and page_enter(). Until the last, the
 * former zone goes on showing. */
#pragma once

#include <squall/renderer.h>

#include <emscripten/emscripten.h>

#define PAGE_API EMSCRIPTEN_KEEPALIVE

/* Takes the WebGL 2 context of the canvas that a CSS selector names. */
PAGE_API const char *page_start(const char *canvas);

/* `time` and `weather` may be NULL. */
PAGE_API const char *page_load(const char *zone, const char *time, const char *weather,
                               squall_quality quality, bool reduced_motion);
/* Without this step there is only the sky. */
PAGE_API const char *page_build(void);
/* With `going_on`, the time, the weather and any walker carry over from the zone that was showing. */
PAGE_API const char *page_enter(bool going_on);

/* The first three are as in squall_controls, and the turns are in degrees. */
PAGE_API void page_steer(float forward, float right, float up, bool run, bool fly, float across,
                         float upward);
/* The camera hangs there until it is steered. */
PAGE_API const char *page_place(double x, double y, double z, float heading, float pitch);
/* Advances by the time since the last frame, and draws. */
PAGE_API const char *page_frame(double seconds, int width, int height);
/* As squall_world_state(). */
PAGE_API const char *page_state(void);

/* NULL hands the weather back to the zone. */
PAGE_API const char *page_set_weather(const char *name, bool as_front, float seconds);
PAGE_API const char *page_set_time(const char *time);
PAGE_API void page_set_quality(squall_quality quality);
/* Keeps an emitter running on the ground ahead, in place of the last. NULL leaves none. */
PAGE_API const char *page_exhibit(const char *emitter, float metres_ahead, float metres_up);
PAGE_API void page_reload_pictures(void);

/* A browser allows sound to start only during a click. */
PAGE_API const char *page_set_sound(bool on);
PAGE_API void page_play_sound(void);

/* ---- Lent by the scripts, for squall_host ---- */

int page_file_size(const char *path);
bool page_read_file(const char *path, void *bytes, size_t size);
void page_log(squall_log_level level, const char *line);
