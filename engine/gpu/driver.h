/* What the files of gpu/ share: OpenGL's functions, and what is known of its state. The table is loaded
 * through the host, so there are no globals. What OpenGL 3.3, or the context's version of ES, lacks is NULL.
 */
#pragma once

#include "base/assert.h"
#include "gpu/gpu.h"

#include <glad/gl.h>
#include <stdatomic.h>

enum {
    SQUALL_TEXTURE_UNITS = 16,
    SQUALL_TEXTURE_KINDS = 3,
    SQUALL_DRAW_BUFFERS = 8,
    SQUALL_INPUT_SLOTS = 512, /* At least twice the names in all the shaders. */
};

/* Where contexts differ in ways that no pass sees. */
typedef struct squall_gpu_features {
    bool es; /* WebGL too. */
    bool depth_clamp;
    bool srgb_switch;        /* Otherwise an sRGB target always encodes. */
    bool mapping;            /* Of buffers. */
    bool half_targets;       /* RGBA16F can be drawn into. */
    bool floats;             /* RGBA32F can be drawn into, blended and filtered. */
    bool parallel_compiling; /* The driver does all of it, on threads of its own. */
} squall_gpu_features;

enum squall_gpu_loss { SQUALL_LOSS_FLOATS, SQUALL_LOSS_TIMER, SQUALL_LOSS_FETCHES };

typedef struct squall_host_state {
    GLint program, vertex_array, buffers[4], draw_framebuffer, read_framebuffer, active_texture;
    GLint64 uniform_block[3]; /* Its buffer, start and size. */
    struct {
        GLint textures[SQUALL_TEXTURE_KINDS], sampler;
    } units[SQUALL_TEXTURE_UNITS];
    unsigned saved_units; /* A bit to each: one is saved only when we come to use it. */
    struct {
        GLboolean blend, mask[4];
        GLint attachment;
    } draw_buffers[SQUALL_DRAW_BUFFERS];
    bool draw_buffers_cut; /* To the first, for want of a colour mask to each. */
    uint32_t switches;
    GLint pixel_stores[12], blend_factors[4], blend_equations[2];
    GLint viewport[4], scissor[4], polygon_mode[2], depth_function, cull_face, front_face, provoking_vertex;
    GLfloat polygon_offset[2], line_width;
    GLboolean depth_mask, encodes_srgb;
    GLfloat depth_range[2];
} squall_host_state;

/* The latest input of one name. */
typedef struct squall_input_slot {
    char name[32];
    squall_gpu_input input;
    uint64_t set_at; /* By the driver's clock. */
    bool shared, declared;
} squall_input_slot;

/* What a driver may build into a shader of a texture that it samples. Zeros for none. */
typedef struct squall_texture_traits {
    uint8_t kind, format, filter;
    uint8_t width, height, layers; /* Of its miniature. */
    bool repeat_u, repeat_v, mirror_u, mirror_v, blocky, unfiltered;
} squall_texture_traits;

typedef struct squall_orders {
    struct squall_order *_Atomic first, *last; /* Of those that have been placed. */
    struct squall_order *latest_made;
    atomic_bool helped; /* Another context compiles them. */
} squall_orders;

typedef struct squall_gpu_driver {
    GladGLContext gl;
    squall_gpu_features features;
    GLuint draw_buffer_count;
    unsigned reported_losses; /* A bit to each. */
    squall_host_state host_state;
    GLuint no_vertices, unfiltered, timer;

    struct squall_program *programs;
    size_t program_count, program_capacity;
    struct squall_framebuffer *framebuffers;
    size_t framebuffer_count, framebuffer_capacity;
    struct squall_texture_record *records;
    size_t record_count, record_capacity;
    squall_orders orders;
    squall_input_slot slots[SQUALL_INPUT_SLOTS];
    uint64_t clock, began_at, pass_began_at;

    /* What OpenGL has now, so that only changes are sent. */
    struct {
        bool active;
        const char *pass; /* The fragment shader of the one that is bound; NULL when none can be drawn. */
        squall_compiling compiling;
        bool counts_fetches;
        /* If that pass is not drawn as it should be: where into, and the order for its program. */
        bool lagging, fills_target;
        squall_gpu_texture lagging_targets[3];
        int lagging_layer;
        struct squall_order *order;
        squall_gpu_state state;
        GLuint program, vertex_array;
        GLuint textures[SQUALL_TEXTURE_UNITS], samplers[SQUALL_TEXTURE_UNITS];
        GLint framebuffer;
        squall_rectangle viewport;
        bool encodes_srgb, writes_second_color;
        size_t waiting_vertices; /* Drawn since the driver was last told to start. */
    } now;
    char *read_rows; /* A band of a picture on its way back. */
    size_t read_capacity;
} squall_gpu_driver;

/* The first failure is kept. */
#define SQUALL_GPU_FAIL(gpu, ...) squall_error_set((gpu)->error.status ? NULL : &(gpu)->error, __VA_ARGS__)

#ifdef SQUALL_CHECKED
enum { SQUALL_GPU_CHECKED = 1 };
#else
enum { SQUALL_GPU_CHECKED = 0 };
#endif

extern const GLenum squall_gl_texture_kinds[SQUALL_TEXTURE_KINDS];

squall_status squall_gpu_load(GladGLContext *gl, squall_gpu_features *features,
                              squall_gl_function (*load)(const char *name), squall_error *error);
squall_gpu_capabilities squall_gpu_find_capabilities(const squall_gpu_driver *driver);
/* Tells the host's log, the first time. */
void squall_gpu_go_without(squall_gpu *gpu, enum squall_gpu_loss loss);

/* Saving leaves OpenGL as a squall_gpu_state of zeros describes, with rows of pixels tightly packed. */
void squall_host_state_save(squall_gpu_driver *driver);
void squall_host_state_save_unit(const GladGLContext *gl, squall_host_state *state, GLuint unit);
void squall_host_state_restore(const squall_gpu_driver *driver);

void squall_gpu_check(squall_gpu *gpu, const char *doing);
void squall_gpu_bind_texture(squall_gpu *gpu, GLuint unit, GLenum kind, GLuint texture, GLuint sampler);
void squall_gpu_set_state(squall_gpu *gpu, const squall_gpu_state *state);
void squall_gpu_set_target(squall_gpu *gpu, const squall_gpu_target *target);
/* Deletes the framebuffers that hold a texture. */
void squall_gpu_drop_framebuffers(squall_gpu *gpu, GLuint texture);
/* Puts the pass's program in use, with its inputs. Returns false when there is none to draw with. */
bool squall_gpu_set_program(squall_gpu *gpu, const squall_gpu_pass *pass);
void squall_gpu_free_programs(squall_gpu *gpu);
/* With the geometry's mesh bound. */
void squall_gpu_issue_draw(const squall_gpu_driver *driver, const squall_gpu_geometry *geometry);
/* For each draw of a pass that is left out, or has a stand-in. */
void squall_gpu_note_lag(squall_gpu *gpu, const squall_gpu_geometry *geometry);

/* Puts it where helpers find it, the first time. */
void squall_order_place(squall_gpu *gpu, struct squall_order *placed, const squall_gpu_geometry *geometry);
void squall_gpu_free_orders(squall_gpu *gpu);

void squall_texture_record_make(squall_gpu *gpu, const squall_gpu_texture *texture);
void squall_texture_record_drop(squall_gpu_driver *driver, GLuint id);
/* Returns whether it was made in this picture, and is only now marked. */
bool squall_texture_mark_draft(squall_gpu_driver *driver, GLuint id);
bool squall_texture_take_draft(squall_gpu_driver *driver, GLuint id);
squall_texture_traits squall_texture_traits_of(const squall_gpu_driver *driver,
                                               const squall_gpu_input *input);
/* Returns false, and makes none, for traits of zeros. */
bool squall_texture_make_miniature(squall_gpu *gpu, squall_gpu_texture *texture,
                                   squall_texture_traits traits);

/* Text to go before and after a shader's own. */
typedef struct squall_shader_wrapping {
    const char *head, *tail;
} squall_shader_wrapping;

#define SQUALL_COUNTING_UNIFORM "counted_draw"
extern const squall_shader_wrapping squall_fetch_counter;
void squall_gpu_tally_fetches(squall_gpu *gpu, const squall_gpu_geometry *geometry);
