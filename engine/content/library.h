/* A library loads zone, weather, emitter, climate and prefab files and keeps their descriptions, which never
 * change and last as long as it does. Each file is read once, however many others name it. */
#pragma once

#include "content/fields.h"

/* The newest `format` that this version reads, and the one that it writes. */
enum { SQUALL_FORMAT = 1 };

typedef struct squall_library {
    squall_arena arena;
    squall_arena scratch;                         /* For what lasts only until the next load. */
    squall_problems problems;                     /* Those of the latest load. */
    struct squall_cached_file *files, *innermost; /* The second is being read. */
    struct squall_prototype *prototypes;
    /* The latest load's searches for files, by a hash of the name: a thousand trees share one mesh. */
    struct squall_name_search *searches[256];
    size_t missing_count;
    int depth;
    bool needs_media; /* A picture, sound, mesh or script that is not found is an error. */
    /* For a program that can list folders: writes the name that a missing file's was meant to be, as seen
     * from `folder`. May be NULL. */
    bool (*nearest_name)(const squall_host *host, squall_file_kind kind, const char *folder,
                         const char *typed, char *nearest, size_t size);
} squall_library;

/* `host` must outlive the library, and the library must not move. */
void squall_library_init(squall_library *library, const squall_host *host);
void squall_library_free(squall_library *library);

/* Both return a description that starts with a squall_header, or NULL; library->problems says why,
 * and may hold warnings either way. `name` is a path or a bare name, as seen from `folder`. A prefab's file
 * also loads as a zone that holds nothing else. */
const void *squall_library_load(squall_library *library, squall_file_kind kind, const char *folder,
                                const char *name);
/* `path` names the text in messages. */
const void *squall_library_parse(squall_library *library, squall_file_kind kind, const char *folder,
                                 const char *path, const char *text);

/* Fills `value` with a table's defaults. Returns false when out of memory. */
bool squall_library_defaults(squall_library *library, const squall_table *table, void *value);

/* Writes a description as a tidy file, leaving out what equals its default. Assets and links are
 * written by their `name`. */
void squall_library_write(squall_library *library, squall_file_kind kind, const void *description,
                          squall_buffer *text);

/* Writes one field of `owner` on one line, as YAML. */
void squall_library_write_field(squall_library *library, const squall_field *field, const void *owner,
                                squall_buffer *text);

/* For the kinds that are descriptions: their table, whose name is the `kind` that users type. */
const squall_table *squall_kind_table(squall_file_kind kind);

/* The keys that every kind of file may have. */
typedef struct squall_file_keys {
    squall_file_kind kind;
    int format;
    const char *name, *description;
    const char *extends;
} squall_file_keys;

extern const squall_table squall_file_keys_table;

/* The kind that a file says it is, or failing that the kind that its folder or its keys suggest. */
squall_file_kind squall_library_kind_of(squall_library *library, const char *path);

/* The weather, emitter and climate files that are compiled in, in order of name within each kind. */
typedef struct squall_shipped_file {
    const char *path; /* "weather/rain.yaml" */
    const char *text;
} squall_shipped_file;

extern const squall_shipped_file squall_shipped_files[]; /* Ends with a NULL path. */
