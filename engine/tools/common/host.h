/* The program as a host of the library: where it looks for files, and where its messages go. */
#pragma once

#include "base/error.h"

/* Logs to stderr, notes its inputs, and searches the folders of SQUALL_PATH and then the shipped media. */
const squall_host *squall_program_host(void);

/* Writes a line to stderr, after the program's name. */
void squall_say(const char *format, ...) SQUALL_PRINTF(1);

/* Whether one of the latest errors in the log holds this text. */
bool squall_already_logged(const char *message);

/* The files that this run depends on, so that no output replaces one. They are known by identity, under
 * whatever name or link. One that a zone names counts, even before anything has read it. */
void squall_note_input(const char *path);
/* A file that the run itself has made may be made again, even if it is read in between. */
void squall_note_output(const char *path);
bool squall_is_input(const char *path);
