/* Shooting a session: one picture, numbered frames or a video, with or without its sound. */
#ifndef SQUALL_TOOLS_CLI_FILM_FILM_H
#define SQUALL_TOOLS_CLI_FILM_FILM_H

#include "tools/common/offscreen.h"
#include "tools/common/session.h"

typedef enum squall_film_kind {
    SQUALL_FILM_NO_PICTURES,
    SQUALL_FILM_STILL, /* Of the moment at which the frames end. */
    SQUALL_FILM_FRAMES,
    SQUALL_FILM_VIDEO,
} squall_film_kind;

/* Frame n shows the world at `start + n / fps` seconds. */
typedef struct squall_film {
    squall_film_kind kind;
    const char *output;
    const char *audio; /* A WAV file, or NULL. */
    bool mute;
    squall_shot shot;
    double start, fps;
    int64_t first, count;
} squall_film;

squall_status squall_film_shoot(const squall_film *film, squall_session *session, squall_offscreen *studio,
                                squall_error *error);

#endif
