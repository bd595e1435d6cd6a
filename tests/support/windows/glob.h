/* As much of glob() as the tests use: in the last step of a path, `*` and one pair of braces. */
#pragma once

#include <stddef.h>

enum { GLOB_BRACE };

typedef struct glob_t {
    size_t gl_pathc;
    char *gl_pathv[1024];
} glob_t;

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);
