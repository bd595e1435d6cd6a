/** What every part of Squall shares: errors, small value types, and the services a host lends.
 *
 *  Space is right-handed and in metres: +X east, +Y up, -Z north. Time is in seconds. Angles are
 *  in degrees. Text is UTF-8. The library has no globals, never prints and never exits. One
 *  object belongs to one thread at a time; separate objects may be used from separate threads.
 *
 *  Later versions keep a compiled caller working. A struct grows in one of three ways, or never:
 *  - One that starts with `struct_size` gains members at its end. Start it from its `_default()`.
 *  - One that Squall owns, and lends by pointer, gains members at its end. Do not rely on its size.
 *  - One with `reserved` members gives those a meaning. Leave them zero.
 *  Enumerations gain values at their end. */
#ifndef SQUALL_HOST_H
#define SQUALL_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SQUALL_API extern "C"
#else
#define SQUALL_API extern
#endif

/** A union with no name, which C99 compilers accept too. */
#ifdef __GNUC__
#define SQUALL_UNION __extension__ union
#else
#define SQUALL_UNION union
#endif

#define SQUALL_VERSION "0.1.0"

/** The SQUALL_VERSION of the library that is running, which may be later than the headers'. */
SQUALL_API const char *squall_version(void);

/** Defines `type name(void)`, which returns a struct full of defaults. It is compiled into the caller,
 *  so it knows the caller's size of the struct. Other languages call the struct's `_init` directly. */
#define SQUALL_DEFAULT(type, name)               \
    static inline type name(void)                \
    {                                            \
        type defaults;                           \
        type##_init(&defaults, sizeof defaults); \
        return defaults;                         \
    }

typedef enum squall_status {
    SQUALL_OK,
    SQUALL_NOT_FOUND,   /**< No such file, name or handle. */
    SQUALL_BAD_VALUE,   /**< An argument is out of range, or not a finite number. */
    SQUALL_BAD_FILE,    /**< A file or a save is damaged, or says something impossible. */
    SQUALL_TOO_BIG,     /**< A stated limit was passed. */
    SQUALL_NO_MEMORY,   /**< The allocator refused. */
    SQUALL_UNAVAILABLE, /**< The machine lacks something: OpenGL 3.3, a sound card, disk space. */
} squall_status;

/** A code and a sentence that names the cause. Wherever one is asked for, NULL is allowed. */
typedef struct squall_error {
    squall_status status;
    char message[1024];
} squall_error;

/** A direction, a velocity or a size. */
typedef struct squall_vec3 {
    float x, y, z;
} squall_vec3;

/** A place in the world. Doubles keep it exact far from the origin. */
typedef struct squall_point {
    double x, y, z;
} squall_point;

/** Where a thing's own axes point, and how long they are: the columns of a 3 by 3 matrix. */
typedef struct squall_basis {
    squall_vec3 x, y, z;
} squall_basis;

/** Takes a thing's own space to the world: first the basis, then the position. */
typedef struct squall_pose {
    squall_point position;
    squall_basis basis;
} squall_pose;

/** Bounds along the axes. */
typedef struct squall_box {
    squall_vec3 min, max;
} squall_box;

/** Linear light. The noon sun is 1. */
typedef struct squall_color {
    float r, g, b;
} squall_color;

/** A file that a zone names: a picture, a sound or a mesh. */
typedef struct squall_media {
    const char *name; /**< As the author typed it; NULL when there is none. */
    const char *path; /**< For the host's file reader; NULL when the file was not found. */
} squall_media;

/** A decoded picture. */
typedef struct squall_picture {
    int width, height;
    bool has_alpha;  /**< Otherwise every alpha is 255. */
    uint8_t *pixels; /**< RGBA, a byte each, top row first. */
} squall_picture;

/** Does items `first` up to, and not including, `end` of some work. */
typedef void squall_job_function(void *data, size_t first, size_t end);

typedef enum squall_log_level { SQUALL_LOG_NOTE, SQUALL_LOG_WARNING, SQUALL_LOG_ERROR } squall_log_level;

/** The services that Squall borrows. Start from squall_host_default() and replace any of them.
 *  Objects copy this struct; `user` and `search_paths` must outlive them. A callback runs on the
 *  thread that called Squall, and must not call into the object that called it. */
typedef struct squall_host {
    size_t struct_size;
    void *user; /**< Passed to every callback. */

    /** As realloc(): NULL `memory` allocates, and a `size` of 0 frees. Aligned for any type. */
    void *(*resize)(void *user, void *memory, size_t size);

    /** A path has forward slashes, and may hold `..` steps.
     *  @return The file's length in bytes, or -1 when there is no such file. */
    int64_t (*file_size)(void *user, const char *path);

    /** Fills `bytes` with the file's first `size` bytes. @return false when it cannot. */
    bool (*read_file)(void *user, const char *path, void *bytes, size_t size);

    /** Receives one complete line, without its newline. NULL discards them. */
    void (*log)(void *user, squall_log_level level, const char *line);

    /** Folders in which bare names are looked up, in order. Each holds `textures/`, `sounds/`,
     *  `meshes/`, `zones/` and so on. List the folder of Squall's own media last: CMake knows it as
     *  `squall_MEDIA_DIR`, and pkg-config as `mediadir`. */
    const char *const *search_paths;
    size_t search_path_count;

    /** Lends threads, as a parallel for: calls `job` on ranges that cover each of `count` items once, in any
     *  order and on any threads, and returns when all are done. Jobs call no service but `resize`, which
     *  must then be safe on several threads at once. NULL does the work on the caller's thread. */
    void (*job_pool)(void *user, squall_job_function *job, void *data, size_t count);

    /** For a reader that finds files in any letter case: rewrites the path of one that exists as it is really
     *  spelt, within `size` bytes, so that `Storm` and `storm` are one weather with one name. May be NULL.
     * The default is used only beside the default `file_size`. */
    void (*respell_path)(void *user, char *path, size_t size);
} squall_host;

/** The C library's allocator, files on disk (found in any letter case), no log, search paths or threads. */
SQUALL_API void squall_host_init(squall_host *host, size_t size);
SQUALL_DEFAULT(squall_host, squall_host_default)

#endif
