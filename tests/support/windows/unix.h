/* Stands before every test on Windows: what they use of Unix, and mingw-w64 lacks or does otherwise. */
#pragma once

#include <stdio.h>
#include <string.h>

#define tell tell_position /* An old name, which the engine uses for its own. */
#include <sys/stat.h>
#include <unistd.h>
#undef tell

int link(const char *target, const char *name);
/* Skips the test where making one is not allowed. */
int symlink(const char *target, const char *name);
char *mkdtemp(char *pattern);
char *strcasestr(const char *text, const char *part);
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);

int rename_over(const char *from, const char *to);
int remove_file_or_folder(const char *path);
#define rename(from, to) rename_over(from, to)
#define remove(path) remove_file_or_folder(path)
#define mkdir(path, permissions) mkdir(path)
