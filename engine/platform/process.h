/* Other programs, started without a shell. Not for the core. What fails here leaves its cause in errno. */
#pragma once

#include "platform/files.h"

/* Zeros while none is running. */
typedef struct squall_process {
    intptr_t handle;
    FILE *input; /* Its stdin. Once it has ended, writing there fails. */
} squall_process;

/* `words` ends with NULL, and the first is looked for on PATH. The two files become its stdout and stderr. */
bool squall_process_start(squall_process *process, char *const *words, FILE *output, FILE *errors);
/* Closes its input, and returns whether it then ends with success. */
bool squall_process_wait(squall_process *process);
void squall_process_kill(squall_process *process);

/* A file that is gone once closed, or when the program ends. A child process opens it as `path`. */
typedef struct squall_temporary_file {
    FILE *stream; /* NULL when it could not be made. */
    char path[64];
    void *keeper; /* What the system needs to remove it. */
} squall_temporary_file;

squall_temporary_file squall_temporary_file_open(void);
/* One that is all zeros is allowed. */
void squall_temporary_file_close(squall_temporary_file *file);

/* What a child process opens to write its stdout as a file, in which it can seek. */
extern const char squall_stdout_path[];
