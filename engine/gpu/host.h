/* Looks at what is the host's: its framebuffer, and its programs. */
#pragma once

#include "gpu/gpu.h"

/* A texture in whatever format the host's framebuffer has, since OpenGL copies only between like and like. */
typedef struct squall_gpu_host_copy {
    struct squall_gpu_copy_stage {
        squall_gpu_texture texture;
        unsigned framebuffer, format;
    } copy, resolved; /* Samples can be resolved only to where they lie, so some take two steps. */
    bool decodes_srgb;
    bool refused; /* OpenGL would not copy to that format. */
} squall_gpu_host_copy;

typedef enum squall_gpu_host_buffer { SQUALL_HOST_COLOR, SQUALL_HOST_DEPTH } squall_gpu_host_buffer;

/* Returns the texture, which has the size of `part`; or 0 if there is no such buffer, or it cannot be copied.
 */
unsigned squall_gpu_copy_host(squall_gpu *gpu, squall_gpu_host_copy *copy, squall_gpu_host_buffer buffer,
                              squall_rectangle part);
void squall_gpu_host_copy_free(squall_gpu *gpu, squall_gpu_host_copy *copy);

/* The rest may be called outside begin and end. */

unsigned squall_gpu_host_program(squall_gpu *gpu);
int squall_gpu_host_unit_count(squall_gpu *gpu);
/* The 2D texture that a unit holds. */
unsigned squall_gpu_host_texture(squall_gpu *gpu, int unit);

enum { SQUALL_SAMPLER_NAME_BYTES = 64 };

/* Finds a sampler of the host's own, in its program, that reads one of `count` units from `first_unit`. */
bool squall_gpu_find_host_sampler(squall_gpu *gpu, unsigned program, int first_unit, int count,
                                  char name[SQUALL_SAMPLER_NAME_BYTES]);
