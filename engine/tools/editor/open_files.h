/* The main editor has the file that the host runs. Beside it may be open any of the weathers and emitters
 * that it could link to, each in an editor of its own, with its own undo and recovery. All share the host,
 * and each load finds the edits of all. One is in front: the panel and the keys are its. */
#pragma once

#include "content/library.h"
#include "tools/authoring/edit.h"
#include "tools/common/catalogue.h"

typedef struct squall_editor squall_editor;
struct squall_editor_host;

/* A file that the user is about to make. */
typedef struct squall_new_file {
    squall_editor *asker; /* It goes beside this one's file. NULL while none is being made. */
    squall_file_kind kind;
    char name[64];                     /* "" until one is typed. */
    char from[SQUALL_PATH_BYTES];      /* The reference of what is copied; "" for the starter. */
    char link[SQUALL_EDIT_PATH_BYTES]; /* The asker's key that will name it, or "". */
} squall_new_file;

typedef struct squall_open_files {
    squall_editor *main;     /* NULL in the main editor. */
    squall_editor *next;     /* The linked files follow the main one. */
    squall_library *library; /* Holds a linked file's description. */
    bool closing;
    size_t page; /* Of the inspector, for a kind of file that has several. */

    /* The main editor's. */
    squall_editor *front, *wanted;
    bool borrowed; /* Its file is not the user's own, so only a copy can be edited. */
    squall_new_file new_file;
    squall_catalogue choices;          /* What that may start from. */
    squall_catalogue own[2];           /* The weathers and the emitters that the menu offers to open. */
    char previewed[SQUALL_PATH_BYTES]; /* The weather that is held for the user to see. */
    bool was_shown;
} squall_open_files;

/* One editor by itself, with no file and no tool. */
void squall_editor_init(squall_editor *editor, const squall_host *files, struct squall_editor_host host);
void squall_editor_free(squall_editor *editor);

/* Each of these takes any of the editors. */
squall_editor *squall_editor_main(squall_editor *editor);
/* One that has a question comes before all. */
squall_editor *squall_editor_in_front(squall_editor *editor);
/* The first with unsaved edits, and the main one last; or NULL. */
squall_editor *squall_editor_first_edited(squall_editor *editor);

/* Whether a file may be changed from an editor in the folder `home`: it lies there or below, and is not among
 * those that ship. */
bool squall_file_is_own(const squall_host *host, const char *home, const squall_header *file);
/* Brings it to the front before the next frame. NULL is allowed. */
void squall_editor_turn_to(squall_editor *editor);
/* Writes what `owner`'s file would call the file at `path`. */
void squall_editor_name_link(const squall_editor *owner, squall_file_kind kind, const char *path,
                             char name[SQUALL_PATH_BYTES]);
/* Edits a key to that name. */
void squall_editor_set_name(squall_editor *editor, const char *path, const char *name);
