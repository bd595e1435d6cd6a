/* A host that remembers every file asked of it, found or not, and notices when one changes. So live
 * reload needs no list of what a zone may use. */
#pragma once

#include "base/text.h"

/* It must not move once started. */
typedef struct squall_watch {
    squall_host host;       /* For worlds and scenes. */
    squall_host media_host; /* For the renderer and the mixer: no scene is made of what is read through it. */
    const squall_host *inner;
    squall_buffer problems; /* Errors and warnings that went to the log, a line each. */
    struct squall_watched_file *files;
    size_t count, capacity;
    double next_look;
    unsigned unsettled; /* Changes seen, and not yet reported. */
} squall_watch;

enum {
    SQUALL_CHANGED_TEXT = 1,
    SQUALL_CHANGED_SOUNDS = 2,
    SQUALL_CHANGED_PICTURES = 4,
    SQUALL_CHANGED_SOLIDS = 8,      /* Meshes, heightmaps and whatever else a scene is made of. */
    SQUALL_CHANGED_SIDE_FILES = 16, /* What makes a mesh, beside its own file: an .mtl, say. */
    SQUALL_CHANGED_ALL = 31,
};

void squall_watch_start(squall_watch *watch, const squall_host *inner);
void squall_watch_free(squall_watch *watch);
/* Takes a file as it is now for unchanged, because the viewer itself has written it. */
void squall_watch_accept(squall_watch *watch, const char *path);

/* Call it every frame. Returns SQUALL_CHANGED_ bits once, when changed files have come to rest. */
unsigned squall_watch_poll(squall_watch *watch);
