/* A visit is the viewer's mode for walking through zones. */
#ifndef SQUALL_TOOLS_VIEWER_WALK_MODE_H
#define SQUALL_TOOLS_VIEWER_WALK_MODE_H

#include "sim/zone_access.h"
#include "tools/editor/editor.h"
#include "tools/viewer/viewer.h"

enum { SQUALL_MAX_OVERLAYS = 16 };

typedef struct squall_walk_mode {
    char zone[SQUALL_PATH_BYTES]; /* As it was asked for: a name or a path. */
    bool travelled;               /* It is no longer the zone that the flags were given for. */
    bool greeted;
    bool scripts_due; /* They start with the next frame, when there is a window to take pictures in. */
    squall_catalogue weathers, zones;
    bool stressed; /* The intensity is the Stress button's, and lasts only as long as its weather. */
    float unstressed_intensity;

    squall_walker *walker;
    squall_controls controls;
    squall_camera placed; /* Where the camera was last put, to notice when a script moves it. */
    bool carried;         /* Something else placed the camera, and no key has been pressed since. */
    bool in_portal;       /* One must step out of a portal before one works. */

    bool overlays[SQUALL_MAX_OVERLAYS];
    squall_editor editor;
} squall_walk_mode;

extern const squall_mode squall_walk_mode_functions;

/* ---- Zones (visit.c) ---- */

/* Where an item of the zone is, given that its height may be from the ground. */
squall_point squall_item_position(const squall_scene *scene, squall_point position, bool on_ground);
/* Goes to another zone, with the clock carried over and the weather faded. `portal` names where to
 * arrive, or is NULL for the zone's start. When that fails, the present zone goes on. */
void squall_walk_mode_travel(squall_viewer *viewer, const char *zone, const char *portal);

/* ---- The body (walk.c) ---- */

/* Gives a new session a walker where its camera is, in place of the last. */
squall_status squall_walk_begin(squall_walk_mode *visit, const squall_session *session, squall_error *error);
/* Hands a camera that was carried back to the walker. */
void squall_walk_take_over(squall_viewer *viewer);
void squall_walk_advance(squall_viewer *viewer, double seconds);

/* ---- Portals (portals.c) ---- */

/* Puts a session's camera at the named portal, or warns that there is none. */
void squall_portal_arrive(const squall_session *session, const char *name);
/* Takes the walker through a portal that it has just entered. */
void squall_portals_follow(squall_viewer *viewer);

/* ---- Keys and tabs ---- */

extern const squall_key squall_walk_mode_keys[];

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

void squall_time_tab(squall_viewer *viewer);
void squall_weather_tab(squall_viewer *viewer);
void squall_zone_tab(squall_viewer *viewer);
void squall_show_outlook(squall_viewer *viewer);

void squall_overlays_choose(squall_walk_mode *visit);
void squall_overlays_draw_lines(squall_viewer *viewer);

#endif
