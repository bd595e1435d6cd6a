/* The files that this run depends on, so that no output replaces one. They are known by identity, under
 * whatever name or link. One that a zone names counts, even before anything has read it. */
#pragma once

#include <stdbool.h>

void squall_note_input(const char *path);
/* A file that the run itself has made may be made again, even if it is read in between. */
void squall_note_output(const char *path);
bool squall_is_input(const char *path);
