/* What a session shows, written out: one picture, numbered frames or a video, with or without its sound. */
#pragma once

#include "base/files.h"
#include "tools/common/session.h"

typedef enum squall_capture_kind {
    SQUALL_CAPTURE_NO_PICTURES,
    SQUALL_CAPTURE_STILL, /* Of the moment at which the frames end. */
    SQUALL_CAPTURE_FRAMES,
    SQUALL_CAPTURE_VIDEO,
} squall_capture_kind;

/* Frame n shows the world at `start + n / fps` seconds. */
typedef struct squall_capture {
    squall_capture_kind kind;
    const char *output;
    const char *audio; /* A WAV file, or NULL. */
    bool mute;
    squall_shot shot; /* With `panorama_face`, each picture is a whole panorama of its size. */
    double start, fps;
    int64_t first, count;
} squall_capture;

squall_status squall_capture_run(const squall_capture *capture, squall_session *session,
                                 squall_offscreen *offscreen, squall_error *error);

/* ---- The names of numbered frames ---- */

/* Whether a path has a place for a number: `####`, `%04d`, `%d`, or a final slash. */
bool squall_is_numbered(const char *pattern);

/* A pattern with no such place gets `_0000` before its extension, and one with no extension is a folder.
 * Returns false when too long. */
bool squall_number_frame(char path[SQUALL_PATH_BYTES], const char *pattern, int64_t frame);

/* The view all around the camera, laid out like a sky's picture. Into `pixels`, as
 * squall_shot_capture_floats() does. The shot's size is the panorama's. */
squall_status squall_panorama_shoot(const squall_offscreen *offscreen, const squall_frame *frame,
                                    const squall_shot *shot, float *pixels, squall_error *error);

/* Progress on stderr: a bar on a terminal, and a line for each tenth in a log. Start one with `total` and
 * `started`. */
typedef struct squall_progress_bar {
    int64_t total, done;
    double started, shown; /* On squall_wall_seconds(). */
} squall_progress_bar;

void squall_progress_bar_step(squall_progress_bar *progress);

/* A world's sound, mixed with no sound card and written as a 16-bit stereo WAV file. */
typedef struct squall_soundtrack {
    squall_audio *audio;
    FILE *copies[2];     /* Each that is not NULL receives the whole file. */
    int64_t first, last; /* The samples to keep, counted from the world's opening; `last` is left out. */
} squall_soundtrack;

/* Keeps the sound between two times. `copies` must be set, and `audio` is the caller's to destroy. */
squall_status squall_soundtrack_open(squall_soundtrack *track, const squall_host *host, double from_seconds,
                                     double to_seconds, squall_error *error);

/* Mixes what is heard from one time to the next. The caller updates `audio` first. */
void squall_soundtrack_mix(squall_soundtrack *track, double from_seconds, double to_seconds);
