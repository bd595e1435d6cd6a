/* What the files that keep, build and order programs share. */
#pragma once

#include "gpu/driver.h"

enum { SQUALL_MOST_UNIFORMS = 64 };

typedef struct squall_uniform {
    const squall_input_slot *slot;
    uint64_t sent_at;
    GLint location, length; /* The location of a sampler is its texture unit. */
    GLenum kind, type;      /* The first is that of a sampler's texture, and otherwise 0. */
    bool array;             /* A driver may have cut it to a length of 1. */
} squall_uniform;

/* All that decides the text of a program. */
typedef struct squall_program_source {
    const squall_shader_library *library;
    const char *vertex, *fragment;
    unsigned variant;
    bool depth_clamp;
    bool counts_fetches;
} squall_program_source;

/* Where the driver compiles for the state that it draws with, each such state has a program of its own.
 * That tells when a draw would compile. It also lets llvmpipe find its code on disk, which it does not for
 * a program's second state unless it came by the first in the same way. */
typedef struct squall_program {
    uint64_t family; /* A hash of all but the variant and the textures. */
    unsigned variant;
    uint64_t inputs, textures; /* Hashes of the traits of those that its pass gives, and that it samples. */
    bool built;
    GLuint id;                  /* 0, once built, for one that could not be. */
    struct squall_order *order; /* Until it is built; or NULL. */
    size_t uniform_count;
    squall_uniform uniforms[SQUALL_MOST_UNIFORMS];
} squall_program;

/* ---- inputs.c ---- */

squall_input_slot *squall_input_slot_of(squall_gpu_driver *driver, const char *name);
/* Makes the inputs of a pass the latest. */
void squall_inputs_offer(squall_gpu *gpu, const squall_gpu_pass *pass);
/* Whether that pass has it, of its own or shared. */
bool squall_input_is_given(const squall_gpu_driver *driver, const squall_input_slot *slot);
/* Puts a program in use, with those inputs. */
void squall_inputs_feed(squall_gpu *gpu, squall_program *program, const char *fragment);

/* ---- linking.c ---- */

/* A driver that compiles on threads of its own returns from the first at once. */
GLuint squall_link_start(const squall_gpu_driver *driver, const squall_program_source *source);
bool squall_link_is_done(const squall_gpu_driver *driver, GLuint id);
void squall_link_abandon(const squall_gpu_driver *driver, GLuint id);
/* Starts too, if the program has no id. On failure it is left with none. */
squall_status squall_link_finish(squall_gpu_driver *driver, squall_program *program,
                                 const squall_program_source *source, squall_error *error);

/* ---- orders.c ---- */

/* Notes all that it takes to compile for the pass whose inputs are the latest. NULL when out of memory. */
struct squall_order *squall_order_make(squall_gpu *gpu, const squall_gpu_pass *pass,
                                       const squall_program_source *source, uint64_t family);
/* Whether building its program no longer means a wait. */
bool squall_order_has_arrived(const struct squall_order *item);
/* Of the texture that it was made with. */
squall_texture_traits squall_order_traits(const struct squall_order *item, const char *sampler);
/* Gives up the program that has been begun for it in its own context, or 0. Nobody need compile it now. */
GLuint squall_order_collect(struct squall_order *item);
