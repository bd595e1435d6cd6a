#include "platform/files.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

const bool squall_files_ignore_case = false;

size_t squall_path_root(const char *path)
{
    return *path == '/' || *path == '\\';
}

squall_file_info squall_file_stat(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return (squall_file_info){0};
    return (squall_file_info){
        .type = S_ISREG(facts.st_mode)   ? SQUALL_IS_FILE
                : S_ISDIR(facts.st_mode) ? SQUALL_IS_FOLDER
                                         : SQUALL_IS_DEVICE,
        .id = {facts.st_dev, facts.st_ino},
        .size = facts.st_size,
        .changed_nanoseconds = facts.st_ctim.tv_sec * INT64_C(1000000000) + facts.st_ctim.tv_nsec,
    };
}

int64_t squall_calendar_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

FILE *squall_file_open(const char *path, const char *mode)
{
    char full_mode[8];
    snprintf(full_mode, sizeof full_mode, "%se", mode);
    return fopen(path, full_mode);
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool squall_folder_list(const char *folder, void (*visit)(void *user, const char *name), void *user)
{
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, NULL, in_byte_order);
    for (int i = 0; i < count; i++) {
        if (strcmp(entries[i]->d_name, ".") != 0 && strcmp(entries[i]->d_name, "..") != 0)
            visit(user, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}
