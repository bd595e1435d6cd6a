/* The viewer's mode for walking through zones. */
#pragma once

#include "sim/zone_access.h"
#include "tools/common/catalogue.h"
#include "tools/viewer/viewer.h"

enum { SQUALL_MAX_OVERLAYS = 16 };

typedef struct squall_walk_mode {
    char destination[SQUALL_PATH_BYTES], arrival[256]; /* Of the latest journey, which may be waiting. */
    bool travelled; /* It is no longer the zone that the flags were given for. */
    bool greeted;
    bool scripts_due; /* They start with the next frame, when there is a window to take pictures in. */
    squall_catalogue weathers, zones;
    bool stressed; /* The intensity is the Stress button's, and lasts only as long as its weather. */
    float unstressed_intensity;
    size_t map_zoom;

    squall_walker *walker;
    squall_controls controls;
    squall_camera placed; /* Where the camera was last put, to notice when a script moves it. */
    bool carried;         /* Something else placed the camera, and no key has been pressed since. */
    bool in_portal;       /* One must step out of a portal before one works. */

    bool overlays[SQUALL_MAX_OVERLAYS];
} squall_walk_mode;

extern const squall_mode squall_walk_mode_definition;

/* ---- The body (walk.c) ---- */

/* Gives a new session a walker where its camera is, in place of the last. */
squall_status squall_walk_begin(squall_walk_mode *walk, const squall_session *session, squall_error *error);
/* Hands a camera that was carried back to the walker. */
void squall_walk_take_over(squall_viewer *viewer);
void squall_walk_advance(squall_viewer *viewer, double seconds);

/* ---- Portals (portals.c) ---- */

/* Puts a session's camera at the named portal, or warns that there is none. */
void squall_portal_arrive(const squall_session *session, const char *name);
/* The one that the walker has just entered, or NULL. */
const squall_portal *squall_portal_entered(squall_viewer *viewer);

/* ---- Keys and tabs ---- */

extern const squall_key_binding squall_walk_mode_keys[];

/* Fades to a weather and holds it; NULL hands it back to the zone. */
void squall_walk_mode_hold_weather(squall_viewer *viewer, const char *name);
/* As squall_world_set_intensity(), and it outlasts a change of weather. Returns whether it worked. */
bool squall_walk_mode_set_intensity(squall_viewer *viewer, float intensity, float seconds);
/* Lands a bolt in view. */
void squall_walk_mode_strike(squall_viewer *viewer);

/* "18:05" and "21 June 2026". */
typedef struct squall_clock_text {
    char time[8], date[64];
} squall_clock_text;

squall_clock_text squall_describe_clock(const squall_viewer *viewer);
/* "NW", for degrees clockwise from north. */
const char *squall_compass_point(float heading);

void squall_time_tab(squall_viewer *viewer);
void squall_weather_tab(squall_viewer *viewer);
void squall_show_weather_map(squall_viewer *viewer);
void squall_show_forecast(squall_viewer *viewer);

void squall_overlays_choose(squall_walk_mode *walk);
void squall_overlays_draw(squall_viewer *viewer);
