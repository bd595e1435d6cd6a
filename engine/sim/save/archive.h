/* A save is JSON. Each part of the world lists its state once, in a function that both writes and
 * reads, so the two cannot drift apart. The first fault ends the work: later calls do nothing.
 *
 * A value whose key a save lacks is left as it is, which is zero. So state can be added, if zero suits older
 * saves. Keep the keys that there are, and their order: a respelt save is checked by writing it again. */
#pragma once

#include "base/fade.h"
#include "base/json.h"
#include "content/weather.h"

typedef struct squall_archive {
    squall_json *json; /* Set when writing. */
    squall_json *echo; /* If set when reading, it gets what is read, in the order and spelling of a writer. */
    const squall_node *open[8];
    size_t next_item[8], item_count[8];
    bool is_list[8];
    int depth;
    bool absent; /* The latest key was not in the save. */
    squall_status status;
    squall_error *error;
    /* Turns a weather into its name when writing, and the name into a weather when reading. */
    squall_status (*name_weather)(struct squall_archive *archive, const squall_weather **weather,
                                  const char **name);
    void *user;
    char name[SQUALL_PATH_BYTES]; /* Room for a name that is being written. */
} squall_archive;

/* Inside a list, `key` is NULL. */
void squall_archive_begin(squall_archive *archive, const char *key);
/* Returns how many items follow: `count` when writing, and at most `most` when reading. */
size_t squall_archive_begin_list(squall_archive *archive, const char *key, size_t count, size_t most);
void squall_archive_end(squall_archive *archive);
/* The condition of a loop over a list of records: it begins each, ends it, and at last ends the list. */
bool squall_archive_next_record(squall_archive *archive);

void squall_archive_double(squall_archive *archive, const char *key, double *value, double min, double max);
void squall_archive_float(squall_archive *archive, const char *key, float *value, float min, float max);
void squall_archive_int(squall_archive *archive, const char *key, int *value, int min, int max);
/* Ticks and milliseconds. */
void squall_archive_count(squall_archive *archive, const char *key, int64_t *value);
void squall_archive_bool(squall_archive *archive, const char *key, bool *value);
void squall_archive_bits(squall_archive *archive, const char *key, uint64_t *value);
/* NULL is kept as NULL. Text that is read lasts as long as the nodes do. */
void squall_archive_text(squall_archive *archive, const char *key, const char **value);
void squall_archive_point(squall_archive *archive, const char *key, squall_point *value);
void squall_archive_vec3(squall_archive *archive, const char *key, squall_vec3 *value);
void squall_archive_color(squall_archive *archive, const char *key, squall_color *value);
void squall_archive_fade(squall_archive *archive, const char *key, squall_fade *value, float min, float max);
void squall_archive_weather(squall_archive *archive, const char *key, const squall_weather **value,
                            bool required);
