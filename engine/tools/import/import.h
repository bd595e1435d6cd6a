/* Turns another engine's project into ordinary Squall files. */
#pragma once

#include "base/files.h"

/* The doors of RealmCrafter's stock houses are 6 units high. */
#define SQUALL_IMPORT_SCALE 0.33

enum { SQUALL_WESTERN_CODE_PAGE = 1252 };
enum { SQUALL_IMPORT_KINDS = SQUALL_FILE_MESH + 1 };

typedef struct squall_import_desc {
    const char *source; /* A RealmCrafter project or its data folder, or a Fabulae module. */
    const char *output; /* Made if need be. */
    double scale;       /* Metres to each RealmCrafter unit. */
    int code_page;      /* Of the names in RealmCrafter's files. */
    bool force;         /* Replace files that are already there. */
    /* Whether the host has been asked for a file, which not even `force` may then replace. May be NULL. */
    bool (*is_input)(const char *path);
} squall_import_desc;

typedef struct squall_import_summary {
    const char *engine;                   /* "RealmCrafter" or "Fabulae". */
    size_t written[SQUALL_IMPORT_KINDS];  /* Files, by squall_file_kind. */
    size_t left_out[SQUALL_IMPORT_KINDS]; /* Missing or damaged; a warning has named each. */
    size_t warnings;
    char first_zone[SQUALL_PATH_BYTES]; /* Its path, or "". */
} squall_import_summary;

/* Progress goes to the host's log as notes, and whatever cannot be converted as warnings. Without
 * `force`, nothing at all is written if any file is in the way. */
squall_status squall_import(const squall_host *host, const squall_import_desc *desc,
                            squall_import_summary *summary, squall_error *error);
