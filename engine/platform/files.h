/* Reading files and folders. Paths are UTF-8 and exact; whatever fails here leaves its cause in errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { SQUALL_PATH_BYTES = 4096 };

/* The same for every name and link of one file. */
typedef struct squall_file_id {
    uint64_t volume, number;
} squall_file_id;

typedef struct squall_file_info {
    enum { SQUALL_IS_MISSING, SQUALL_IS_FILE, SQUALL_IS_FOLDER, SQUALL_IS_DEVICE /* or a pipe */ } type;
    squall_file_id id;
    int64_t size;
    int64_t changed_nanoseconds; /* On the clock of squall_calendar_nanoseconds(). */
} squall_file_info;

/* The length of what a path starts from: "/", and on Windows "C:/" or "//server/share/", with either slash.
 * 0 for a path that is relative. */
size_t squall_path_root(const char *path);

/* Whether a name finds its file in any letter case. */
extern const bool squall_files_ignore_case;

/* Of what the path leads to, through any links. Zeros when that is nothing. */
squall_file_info squall_file_stat(const char *path);

/* Since 1970, by the clock that stamps files. */
int64_t squall_calendar_nanoseconds(void);

/* As fopen(), with "r", "w" or "wx". The file is binary, and no child process inherits it. */
FILE *squall_file_open(const char *path, const char *mode);

/* Visits the name of each entry but `.` and `..`, in byte order. "" is the current folder. */
bool squall_folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user);
