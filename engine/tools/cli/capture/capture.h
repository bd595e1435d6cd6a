/* What a session shows, written out: one picture, numbered frames or a video, with or without its sound. */
#pragma once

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
