/* A weather that extends one of ours has only the keys that differ from it, which a whole description
 * cannot say. These few files are written as text. */
#pragma once

#include "tools/import/job.h"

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
