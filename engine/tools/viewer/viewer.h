/* The viewer: a window on a running session, with sound, live reload, keys and a panel. A mode says
 * what is in it and how the camera moves: a walk through a zone, or an emitter on its stage. */
#ifndef SQUALL_TOOLS_VIEWER_VIEWER_H
#define SQUALL_TOOLS_VIEWER_VIEWER_H

#include "renderer/pace.h"
#include "tools/authoring/document.h"
#include "tools/common/debug_draw.h"
#include "tools/common/offscreen.h"
#include "tools/common/session.h"
#include "tools/viewer/watch.h"
#include "tools/viewer/window.h"

#include <squall/audio.h>

typedef struct squall_viewer squall_viewer;

/* A line of the key help, a key's action, or both. A table of them ends with {0}. */
typedef struct squall_key {
    const char *shown, *help; /* NULL keeps it out of the help; `help` alone is a heading. */
    int key;                  /* GLFW's, wherever the layout has it; 0 for a line that is only help. */
    void (*act)(squall_viewer *viewer, int argument);
    int argument;
    bool control; /* With Ctrl held. */
    bool repeats;
    bool steers; /* The capitals in `shown` are positions on a US keyboard, held to move. */
} squall_key;

/* A page of the panel. A table of them ends with {0}. */
typedef struct squall_tab {
    const char *title;
    void (*show)(squall_viewer *viewer);
    void (*toolbar)(squall_viewer *viewer); /* What stays in view above the page. Optional. */
} squall_tab;

typedef struct squall_mode {
    const squall_key *keys;
    const squall_tab *tabs;
    /* Opens the files, at first and after each change, and calls squall_viewer_adopt(). On failure
     * whatever was running must go on. */
    squall_status (*load)(squall_viewer *viewer, squall_error *error);
    /* Follows the controls, and calls squall_viewer_update(). */
    void (*advance)(squall_viewer *viewer, double seconds);
    /* Adds to the sketch, and fills the readout and the window's title. */
    void (*show)(squall_viewer *viewer);
    /* Frees what must not outlive the session. Optional. */
    void (*finish)(squall_viewer *viewer);
    /* For a mode that edits, and otherwise NULL: its keys; Esc, if it has a use for it; and whether
     * the viewer may close now. */
    const squall_key *editing_keys;
    bool (*back)(squall_viewer *viewer);
    bool (*may_quit)(squall_viewer *viewer);
} squall_mode;

enum { SQUALL_TIMED_FRAMES = 60 };

/* Seconds, smoothed over a few frames. */
typedef struct squall_costs {
    double frame, simulation, drawing;
    float latest[SQUALL_TIMED_FRAMES]; /* The work of each, oldest first. */
    bool by_pass;                      /* Each pass is being timed. */
    squall_renderer_costs stage;
} squall_costs;

struct squall_viewer {
    const squall_call *call;
    const squall_mode *mode;
    union {
        struct squall_walk_mode *visit;
        struct squall_emitter_mode *workbench;
    };
    double max_fps; /* 0 for the display's rate. */

    squall_window window;
    squall_document document; /* Under the watch, so that unsaved edits load as if they were saved. */
    squall_watch watch;
    squall_offscreen studio;
    squall_session session;
    squall_camera camera; /* As of this frame. Asking the world builds its whole frame anew. */
    unsigned changes;     /* SQUALL_CHANGED_ bits, since the session was opened. */
    squall_audio *audio;
    squall_debug_draw sketch;

    bool software; /* OpenGL runs on the CPU. */
    squall_quality quality;
    float field_of_view; /* Degrees. */
    float render_scale;  /* 0 leaves it to the quality. */
    float volume;
    bool mute, reduced_motion, paused;
    squall_pace pace;
    bool fixed_budget;
    float budget;
    squall_costs costs;

    bool panel_shown, help_shown, bare;        /* `bare` hides the readout. */
    void (*wanted_tab)(squall_viewer *viewer); /* The panel turns to that page. */
    bool shifted;                              /* Whether the key that is being acted on came with Shift. */
    squall_key_press postponed;                /* Until typing has ended; its key is 0 when there is none. */
    const char *trouble;                       /* The heading over `watch.problems`; NULL hides them. */
    bool only_warnings;
    squall_buffer controls; /* Those of this frame as JSON, when they have been asked for. */
    char notice[256];
    double notice_seconds; /* How much longer it shows. */
    float veil;            /* 1 is black; it clears by itself. */
    bool sound_tried, quitting;
};

/* Below 4 a frame would be longer than a world runs at once. */
#define SQUALL_MAX_FPS_OPTION(owner, member)                                                                \
    SQUALL_OPTION(owner, member, NUMBER, "--fps", "N", "Draw no more frames a second than this.", .min = 4, \
                  .max = 1000)

/* Runs until the window is closed, and returns the exit status. Set the members above `window`, and
 * leave the rest zero. */
int squall_viewer_run(squall_viewer *viewer);

/* ---- For modes, keys and tabs ---- */

/* The world that the flags and the panel ask for, read through the watch. */
squall_world_desc squall_viewer_world_desc(squall_viewer *viewer, const char *zone);
/* Takes a session in place of the last. */
void squall_viewer_adopt(squall_viewer *viewer, const squall_session *session);
/* Loads the text files again, and the media that the SQUALL_CHANGED_ bits name, and says how that went. */
void squall_viewer_reload(squall_viewer *viewer, unsigned changes);
/* The same for the text files, leaving a failure to the caller. */
squall_status squall_viewer_try_reload(squall_viewer *viewer, squall_error *error);

/* Runs the world, its script and its sound for a frame, unless paused. */
void squall_viewer_update(squall_viewer *viewer, double seconds);
void squall_viewer_set_paused(squall_viewer *viewer, bool paused);
void squall_viewer_set_quality(squall_viewer *viewer, squall_quality quality);
/* Pauses, one tick later. */
void squall_viewer_step(squall_viewer *viewer);
/* Call it after changing `mute` or `volume`. */
void squall_viewer_tune_sound(squall_viewer *viewer);

const squall_frame *squall_viewer_frame(const squall_viewer *viewer);
squall_shot squall_viewer_shot(const squall_viewer *viewer);
/* Where a point is seen; false when it is behind the camera. */
bool squall_viewer_project(const squall_viewer *viewer, squall_point point, squall_spot *spot);
/* The unit direction in which a place in the window looks. */
squall_vec3 squall_viewer_ray(const squall_viewer *viewer, squall_spot spot);

/* ---- Telling the user (hud.c) ---- */

/* Shows a line for a few seconds. */
void squall_viewer_notify(squall_viewer *viewer, const char *format, ...) SQUALL_PRINTF(2);
/* Shows the world's reason when a call to it has failed. Returns whether the call worked. */
bool squall_viewer_check(squall_viewer *viewer, squall_status status);
/* Logs an error, and keeps it over the picture until the next good load. */
void squall_viewer_complain(squall_viewer *viewer, const char *heading, const squall_error *error);
/* After a good load: keeps whatever it logged over the picture. */
void squall_viewer_show_warnings(squall_viewer *viewer);
/* Everything but the picture. */
void squall_viewer_show_hud(squall_viewer *viewer);

/* ---- Keys and tabs that every mode has (keys.c, system_tab.c) ---- */

void squall_viewer_take_keys(squall_viewer *viewer);
/* At the end of a frame. */
void squall_viewer_print_controls(squall_viewer *viewer);
void squall_viewer_show_keys(const squall_viewer *viewer);
void squall_system_tab(squall_viewer *viewer);
/* Pause and step, as the first two of `across` tiles. */
void squall_show_transport(squall_viewer *viewer, size_t across);
/* Returns whether the user changed it. */
bool squall_choose_wind(squall_vec3 *wind);

#endif
