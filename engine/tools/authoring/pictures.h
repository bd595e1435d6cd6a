/* The pictures that are edited along with a document's text, and their share of each step to undo. A step
 * keeps only the pixels that it changed. */
#pragma once

#include "base/files.h"
#include "base/text.h"
#include "tools/authoring/canvas.h"

typedef struct squall_edited_picture {
    struct squall_edited_picture *next;
    char path[SQUALL_PATH_BYTES]; /* As the library spells it. */
    char copy[SQUALL_PATH_BYTES]; /* Its path for a copy of the document that is being saved; or "". */
    int width, height, channels;
    uint16_t *samples;                 /* As squall_png_encode() takes them. */
    uint64_t revision, saved_revision; /* 0 is the file as it was found, or the lack of one. */
    uint64_t stored;                   /* A hash of the file, as last read or saved; 0 for none. */
    squall_buffer served;              /* The samples as a PNG, once something has asked. */
} squall_edited_picture;

/* Start one as `{.host = host}`. */
typedef struct squall_picture_history {
    const squall_host *host;
    squall_edited_picture *first;
    struct squall_picture_patch *patches; /* Oldest first. */
    size_t patch_count, patch_capacity;
    size_t step, earliest_step;
    uint64_t last_revision;
    bool changed; /* What is served has. It is for whoever loads the pictures to clear. */
} squall_picture_history;

void squall_pictures_free(squall_picture_history *pictures);

/* NULL where the disk has the last word. */
squall_edited_picture *squall_pictures_find(const squall_picture_history *pictures, const char *path);
/* What stands in for the file at a path, or NULL. */
const squall_buffer *squall_pictures_serve(const squall_picture_history *pictures, const char *path);
/* As squall_canvas_load(), with any edits. */
squall_status squall_pictures_open(const squall_picture_history *pictures, const char *path, int channels,
                                   float aspect, squall_canvas *canvas, squall_error *error);
/* The level that a sample stands for is the sample over this. */
float squall_picture_white(int channels);

/* The document calls these as it adds, undoes and redoes each of its steps. Undo returns false for a step
 * that has been forgotten to save memory. */
void squall_pictures_add_step(squall_picture_history *pictures);
bool squall_pictures_undo(squall_picture_history *pictures);
void squall_pictures_redo(squall_picture_history *pictures);
/* Makes what has changed in a canvas part of the newest step. `path` need not exist. */
squall_status squall_pictures_put(squall_picture_history *pictures, const char *path,
                                  const squall_canvas *canvas, squall_error *error);

static inline bool squall_picture_is_edited(const squall_edited_picture *picture)
{
    return picture->revision != picture->saved_revision;
}

/* Tells one set of unsaved edits from another; 0 for none. */
uint64_t squall_pictures_edit_hash(const squall_picture_history *pictures);
/* The path of one that something else has changed, made or removed; or NULL. */
const char *squall_pictures_outdated(const squall_picture_history *pictures);
/* Says that the file now holds those bytes. */
void squall_picture_mark_saved(squall_edited_picture *picture, const squall_buffer *bytes);
/* Writes STEM_heights.png or STEM_paint.png beside `file`, with a number if that is taken. */
void squall_pictures_name(const squall_picture_history *pictures, const char *file, int channels,
                          char path[SQUALL_PATH_BYTES]);
