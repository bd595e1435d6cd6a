/* One import under way. Converters only plan files; none is written until all are known, so that a
 * refusal leaves nothing half done. Everything lives in one arena, and no function here returns NULL
 * for want of memory: it jumps to `out_of_memory`, which ends the import. */
#pragma once

#include "content/library.h"
#include "tools/import/import.h"

#include <setjmp.h>

enum { SQUALL_MAX_IMPORTED_FILE_BYTES = 256 << 20 };

typedef struct squall_job {
    const squall_import_desc *desc;
    squall_import_summary *summary;
    const squall_host *caller;
    squall_host host; /* Its log counts warnings, and passes each on only once. */
    squall_arena arena;
    squall_library library;
    struct squall_planned_file *first_file, *last_file;
    squall_buffer said; /* The lines so far, each ended by a zero. */
    jmp_buf out_of_memory;
} squall_job;

/* The job must not move afterwards. */
void squall_job_init(squall_job *job, const squall_host *caller, const squall_import_desc *desc,
                     squall_import_summary *summary);
squall_status squall_job_commit(squall_job *job, squall_error *error);
void squall_job_free(squall_job *job);

/* Logs `path: warning: message`. */
void squall_job_warn(squall_job *job, const char *path, const char *format, ...) SQUALL_PRINTF(3);
/* The same for a file that cannot be converted, which the summary counts. */
void squall_job_leave_out(squall_job *job, squall_file_kind kind, const char *path, const char *format, ...)
    SQUALL_PRINTF(4);
/* Likewise, with the cause from an error whose message starts with `path`. */
void squall_job_leave_out_for(squall_job *job, squall_file_kind kind, const char *path,
                              const squall_error *error);

/* Returns `memory`, unless that is NULL. */
SQUALL_NEVER_NULL void *squall_job_need(squall_job *job, void *memory);
#define squall_job_alloc(job, count, size) \
    squall_job_need(job, squall_arena_alloc(&(job)->arena, count, size))
#define squall_job_text(job, ...) \
    ((char *)squall_job_need(job, squall_arena_format(&(job)->arena, __VA_ARGS__)))

/* A file's name without its folder, its extension, or spaces at either end. */
const char *squall_job_stem(squall_job *job, const char *path);

/* Whether a file's own name can go into one of ours. If not, it is left out. */
bool squall_job_name_is_usable(squall_job *job, squall_file_kind kind, const char *path);

/* A whole file, which lasts as long as the job. False when there is none; any other cause warns. */
bool squall_job_read(squall_job *job, const char *path, squall_bytes *bytes);

/* Fills `value` with a table's defaults. */
void squall_job_defaults(squall_job *job, const squall_table *table, void *value);
/* Adds an item with the defaults to a SQUALL_LIST_OF, which must start empty. */
void *squall_job_append(squall_job *job, void *list, const squall_table *table);

/* Brings every number in a struct within its field's limits, and drops the digits that are only the
 * noise of arithmetic. */
void squall_fit_to_table(const squall_table *table, void *value);

/* `name`, or `name_imported` where a file called `name` beside a zone would hide one that ships. */
const char *squall_job_own_name(squall_job *job, const char *name);

/* These plan a file called `name` within the output folder, and return the name to refer to it by:
 * its folders are spelled as they were first. Of two files with one name, the first is kept. */
const char *squall_job_add_bytes(squall_job *job, squall_file_kind kind, const char *name, const void *bytes,
                                 size_t size);
const char *squall_job_add_copy(squall_job *job, squall_file_kind kind, const char *name, const char *source);
/* Frees `text`. */
const char *squall_job_add_buffer(squall_job *job, squall_file_kind kind, const char *name,
                                  squall_buffer *text);
/* Fits the description's numbers to its table first. */
const char *squall_job_add_description(squall_job *job, squall_file_kind kind, const char *name,
                                       void *description);

/* A weather that extends one of ours has only the keys that differ from it, which a whole description
 * cannot say. These few files are written as text. */
static inline void squall_begin_weather(squall_buffer *text, const char *extends, const char *description)
{
    squall_buffer_format(text, "kind: weather\nformat: %d\ndescription: ", SQUALL_FORMAT);
    squall_buffer_add_quoted(text, description);
    squall_buffer_format(text, "\nextends: %s\n", extends);
}

/* `name` is that of a planned file. */
static inline void squall_add_path_from_subfolder(squall_job *job, squall_buffer *text, const char *name)
{
    squall_buffer_add_quoted(text, squall_job_text(job, "../%s", name));
}

/* The name of a file that is already planned, or NULL. */
const char *squall_job_find(const squall_job *job, const char *name);

/* The engines that a project can come from. `folder` is the one that holds its data. */
bool squall_rc_recognise(const char *folder);
squall_status squall_rc_convert(squall_job *job, const char *folder, squall_error *error);
bool squall_fabulae_recognise(const char *folder);
squall_status squall_fabulae_convert(squall_job *job, const char *folder, squall_error *error);
