/* The only way to OpenGL. A pass states its shaders, target, render state and inputs as data, and this
 * layer makes the calls. It offers what our passes need and OpenGL ES 3.0 can do, and no more.
 *
 * All work lies between squall_gpu_begin() and squall_gpu_end(), but for freeing. The first failure is
 * kept in `error`, and nothing is drawn after it, so a pass need not check. Under SQUALL_CHECKED a misuse
 * is such a failure, SQUALL_BAD_VALUE: an input that no shader declares, one that is missing or of the
 * wrong size, or an OpenGL error. Every resource starts as zeros, and is zeros again once freed. */
#pragma once

#include "base/memory.h"

#include <squall/gl.h>

/* Pixels, from the bottom left. */
typedef struct squall_rectangle {
    int x, y, width, height;
} squall_rectangle;

typedef struct squall_gpu_capabilities {
    bool software;      /* It runs on the CPU. */
    bool anisotropic;   /* It has anisotropic filtering. */
    bool wide_varyings; /* Whole structs can pass from a vertex shader to a fragment shader. */
    bool cheap_reads;   /* A texture, even of depths, can be read in mid-picture, and nothing stalls. */
    int largest_side;   /* Of a texture. */
} squall_gpu_capabilities;

/* What has been asked of OpenGL so far. */
typedef struct squall_gpu_counts {
    size_t draws;         /* Clears and copies too. */
    size_t state_changes; /* Of program, target, viewport, texture, sampler, vertex array or render state. */
    size_t uploaded_bytes, read_backs;
    double fetches;       /* See squall_gpu_count_fetches(). */
    size_t lagged_draws;  /* Left out, or drawn with a stand-in: what is kept of them must be drawn again. */
    size_t missing_draws; /* Of those, the ones that a picture which is shown goes without. */
} squall_gpu_counts;

typedef struct squall_gpu {
    squall_host host;
    squall_gpu_capabilities capabilities;
    squall_error error;
    squall_gpu_counts counts;
    struct squall_gpu_driver *driver;
} squall_gpu;

/* Needs a current OpenGL 3.3 or ES 3.0 context. Close it even when this fails. */
squall_status squall_gpu_open(squall_gpu *gpu, const squall_gl_desc *desc, squall_error *error);
void squall_gpu_close(squall_gpu *gpu);

/* Saves the host's OpenGL state, and puts it back. */
void squall_gpu_begin(squall_gpu *gpu);
squall_status squall_gpu_end(squall_gpu *gpu, squall_error *error);
/* Ends the work for want of memory. */
void squall_gpu_fail_memory(squall_gpu *gpu);

/* Stopping waits for all that has been drawn, and returns the milliseconds that the GPU spent on it,
 * or 0 where it cannot tell. */
void squall_gpu_start_timer(squall_gpu *gpu);
double squall_gpu_stop_timer(squall_gpu *gpu);

/* Until squall_gpu_end(), fragment shaders count their texture fetches. It is slow. */
void squall_gpu_count_fetches(squall_gpu *gpu);

typedef struct squall_order_counts {
    size_t left, needed;
} squall_order_counts;

/* As squall_gl_set_compiling() and those after it. The first holds until squall_gpu_end(). */
void squall_gpu_set_compiling(squall_gpu *gpu, squall_compiling manner);
squall_order_counts squall_gpu_count_orders(squall_gpu *gpu);
bool squall_gpu_compile_order(squall_gpu *owner, squall_gpu *helper);

/* ---- Textures ---- */

typedef struct squall_gpu_texture_desc {
    enum { SQUALL_TEXTURE_2D, SQUALL_TEXTURE_ARRAY, SQUALL_TEXTURE_3D } kind;
    enum squall_gpu_format {
        SQUALL_FORMAT_RGBA8,
        SQUALL_FORMAT_BGRA8, /* The same, stored in a window's order where that can be. */
        SQUALL_FORMAT_SRGBA8,
        SQUALL_FORMAT_RG8,
        SQUALL_FORMAT_RGB10,
        SQUALL_FORMAT_RGBA16F,
        SQUALL_FORMAT_RGBA32F, /* Unless it is unfiltered and never drawn into, it may be stored as halves. */
        SQUALL_FORMAT_DEPTH16,
        SQUALL_FORMAT_DEPTH24,
    } format;
    int width, height, layers;
    enum squall_gpu_filter {
        SQUALL_FILTER_LINEAR,
        SQUALL_FILTER_NEAREST,
        SQUALL_FILTER_SHADOW,   /* Compares depths, and filters the outcomes. */
        SQUALL_FILTER_BILINEAR, /* In the nearest mipmap. From here on, a texture has them. */
        SQUALL_FILTER_TRILINEAR,
        SQUALL_FILTER_ANISOTROPIC,
    } filter;
    bool repeat_u, repeat_v;
    bool mirror_u, mirror_v; /* Every other repeat. */
    bool blocky;             /* It is magnified unfiltered. */
} squall_gpu_texture_desc;

typedef struct squall_gpu_texture {
    unsigned id;
    squall_gpu_texture_desc desc;
} squall_gpu_texture;

/* Makes it as described, unless it has that size and format already.
 * @return Whether it must be filled: it is new, or a pass into it has lagged. */
bool squall_gpu_texture_make(squall_gpu *gpu, squall_gpu_texture *texture, squall_gpu_texture_desc desc);
/* Fills one level of one layer with RGBA, in the type of its format. */
void squall_gpu_texture_write(squall_gpu *gpu, const squall_gpu_texture *texture, int level, int layer,
                              const void *pixels);
/* The same for part of the first level, with y counted in the order of its rows. */
void squall_gpu_texture_write_part(squall_gpu *gpu, const squall_gpu_texture *texture, int layer,
                                   squall_rectangle part, const void *pixels);
void squall_gpu_texture_generate_mipmaps(squall_gpu *gpu, const squall_gpu_texture *texture);
void squall_gpu_texture_swap(squall_gpu_texture *a, squall_gpu_texture *b);
void squall_gpu_texture_free(squall_gpu *gpu, squall_gpu_texture *texture);

/* ---- Buffers and meshes ---- */

typedef enum squall_gpu_buffer_kind {
    SQUALL_BUFFER_VERTICES,
    SQUALL_BUFFER_STREAM, /* Vertices or instances that are written for each draw. */
    SQUALL_BUFFER_INDICES,
    SQUALL_BUFFER_UNIFORMS, /* Writing it makes it the one uniform block. */
} squall_gpu_buffer_kind;

typedef struct squall_gpu_buffer {
    unsigned id;
    squall_gpu_buffer_kind kind;
    void *staged; /* What stands in for a mapping, in WebGL. */
    size_t staged_bytes;
} squall_gpu_buffer;

/* Both replace all that it held. A mapping is NULL after a failure, and must otherwise be unmapped. */
void squall_gpu_buffer_write(squall_gpu *gpu, squall_gpu_buffer *buffer, squall_gpu_buffer_kind kind,
                             const void *data, size_t bytes);
void *squall_gpu_buffer_map(squall_gpu *gpu, squall_gpu_buffer *buffer, squall_gpu_buffer_kind kind,
                            size_t bytes);
void squall_gpu_buffer_unmap(squall_gpu *gpu, squall_gpu_buffer *buffer);
void squall_gpu_buffer_free(squall_gpu *gpu, squall_gpu_buffer *buffer);

/* Attributes take a shader's locations in order, and an instance's vec4s take the next. */
typedef struct squall_gpu_layout {
    size_t stride;
    struct {
        int components; /* 0 ends the list. */
        size_t offset;
        enum { SQUALL_ATTRIBUTE_FLOAT, SQUALL_ATTRIBUTE_UNORM8, SQUALL_ATTRIBUTE_INT16 } type;
    } attributes[9];
    size_t instance_vectors;
    size_t index_bytes; /* 2 or 4; 0 without indices. */
} squall_gpu_layout;

typedef struct squall_gpu_mesh {
    squall_gpu_buffer vertices, indices;
    unsigned vertex_array;
    size_t first_vertex; /* Where its attributes point. */
} squall_gpu_mesh;

void squall_gpu_mesh_free(squall_gpu *gpu, squall_gpu_mesh *mesh);

/* ---- Targets ---- */

typedef struct squall_gpu_target {
    const squall_gpu_texture *colors[2], *depth; /* With none, it is the host's framebuffer. */
    int layer;                                   /* Of an array or a 3D texture. */
    squall_rectangle viewport;                   /* Zeros for the whole of the textures. */
    bool encodes_srgb;                           /* The host's does, if the host has that turned on. */
} squall_gpu_target;

bool squall_gpu_host_has_depth(squall_gpu *gpu);
/* Sends any depth to the far plane, and fills the colours unless `rgba` is NULL. */
void squall_gpu_clear(squall_gpu *gpu, const squall_gpu_target *target, const float rgba[4]);
/* Into the bottom left of `to`. */
void squall_gpu_copy(squall_gpu *gpu, const squall_gpu_texture *to, const squall_gpu_texture *from);
/* Makes `to` like `from` first, and returns it. */
const squall_gpu_texture *squall_gpu_duplicate(squall_gpu *gpu, squall_gpu_texture *to,
                                               const squall_gpu_texture *from);
/* From part of a layer to the bottom left of `spare`, and back. */
void squall_gpu_take_part(squall_gpu *gpu, const squall_gpu_texture *texture, int layer,
                          squall_rectangle part, const squall_gpu_texture *spare);
void squall_gpu_put_part(squall_gpu *gpu, const squall_gpu_texture *texture, int layer, squall_rectangle part,
                         const squall_gpu_texture *spare);
/* As RGB, top row first: floats from RGBA32F, and otherwise bytes. */
void squall_gpu_read(squall_gpu *gpu, const squall_gpu_texture *texture, void *pixels);
/* In mid-picture, which needs `cheap_reads`. Bottom row first: colours as four floats, and depths as uint32_t
 * with UINT32_MAX for the far plane. False after any failure. */
bool squall_gpu_peek(squall_gpu *gpu, const squall_gpu_texture *texture, void *texels);

/* ---- Shaders and their inputs ---- */

typedef struct squall_shader_file {
    const char *name, *text; /* The name is its path under shaders/. */
} squall_shader_file;

/* A software renderer runs both sides of every branch, so what is absent is left out by a `#define`.
 * A variant is a set of those, and is compiled when it is first drawn with. */
typedef struct squall_shader_library {
    const squall_shader_file *files; /* Ends with zeros. */
    const char *const *defines;      /* One to each bit of a variant. */
    unsigned may_lag; /* Variants that differ only in these can stand in for each other, for a moment. */
} squall_shader_library;

const char *squall_shader_text(const squall_shader_library *library, const char *name);

/* A uniform or a sampler, by its name in GLSL. Values are floats, even for an int or a bool. They are
 * read when the pass is bound, and those of SQUALL_FLOATS last only to the end of their block. */
typedef struct squall_gpu_input {
    const char *name;
    const void *values;
    size_t bytes;
    const squall_gpu_texture *texture;
    bool unfiltered;
} squall_gpu_input;

// clang-format off
#define SQUALL_ARRAY(glsl, first, count) {.name = (glsl), .values = (first), .bytes = (count) * sizeof *(first)}
#define SQUALL_VALUE(glsl, variable) {.name = (glsl), .values = &(variable), .bytes = sizeof(variable)}
#define SQUALL_FLOATS(glsl, ...) SQUALL_VALUE(glsl, ((const float[]){__VA_ARGS__}))
#define SQUALL_TEXTURE(glsl, pointer) {.name = (glsl), .texture = (pointer)}
#define SQUALL_UNFILTERED(glsl, pointer) {.name = (glsl), .texture = (pointer), .unfiltered = true}
// clang-format on

/* Offers inputs to every pass until squall_gpu_end(). They are not copied: offer values again after
 * changing them, while a texture may be remade freely. */
void squall_gpu_share(squall_gpu *gpu, const squall_gpu_input *inputs, size_t count);
#define SQUALL_SHARE(gpu, ...)                                     \
    squall_gpu_share(gpu, (const squall_gpu_input[]){__VA_ARGS__}, \
                     SQUALL_COUNT(((const squall_gpu_input[]){__VA_ARGS__})))

/* Outside begin and end: sets those of the inputs that a host's program, which is in use, has. The
 * textures are left on the units from `first_unit`. Values are vec4s. */
void squall_gpu_feed_host_program(squall_gpu *gpu, unsigned program, int first_unit,
                                  const squall_gpu_input *inputs, size_t count);

/* ---- Passes ---- */

typedef struct squall_gpu_state {
    enum squall_gpu_blend {
        SQUALL_GPU_REPLACE,
        /* The same, for a long shader and few pixels. llvmpipe compiles a shader twice for a pass that
         * plainly replaces, so there this is done by blending. */
        SQUALL_GPU_BAKE,
        SQUALL_GPU_PREMULTIPLIED,
        SQUALL_GPU_MIX, /* By straight alpha; the target's alpha stays. */
        SQUALL_GPU_ADD,
        SQUALL_GPU_SCREEN,
        SQUALL_GPU_MULTIPLY, /* Premultiplied; the target's alpha stays. */
        SQUALL_GPU_MAX,
    } blend;
    enum squall_gpu_depth_test {
        SQUALL_DEPTH_OFF,
        SQUALL_DEPTH_LESS_OR_EQUAL,
        SQUALL_DEPTH_GREATER_OR_EQUAL,
        SQUALL_DEPTH_GREATER,
        SQUALL_DEPTH_LESS,
        SQUALL_DEPTH_ALWAYS,
    } depth_test;
    enum { SQUALL_CULL_NONE, SQUALL_CULL_BACK, SQUALL_CULL_FRONT } cull;
    bool clockwise; /* Front faces are. */
    bool depth_write, depth_clamp;
    bool decal;               /* It is brought a little nearer, to show on a surface that is drawn already. */
    bool clipped;             /* By gl_ClipDistance[0]. In ES the shaders must do it themselves. */
    bool keep_channels[4];    /* Those that are not written, of a target with one colour. */
    squall_rectangle scissor; /* Zeros for none. */
} squall_gpu_state;

enum { SQUALL_PASS_INPUTS = 24 };

typedef struct squall_gpu_pass {
    /* What it draws, such as "lens flares". With this, shaders that cannot be built are one warning, and
     * drawing goes on without them. Otherwise they are a failure. */
    const char *optional;
    const squall_shader_library *library;
    const char *vertex, *fragment;
    unsigned variant;
    squall_gpu_target target;
    squall_gpu_state state;
    squall_gpu_input inputs[SQUALL_PASS_INPUTS];
    bool may_lag;    /* It can be left out until its shaders are compiled, as an optional one can. */
    bool deferrable; /* Of one that may lag: not even a first picture need wait for it. */
} squall_gpu_pass;

/* Appends inputs, up to one with no name. */
void squall_gpu_pass_add(squall_gpu_pass *pass, const squall_gpu_input *inputs);
#define SQUALL_PASS_ADD(pass, ...) squall_gpu_pass_add(pass, (const squall_gpu_input[]){__VA_ARGS__, {0}})

typedef struct squall_gpu_geometry {
    enum { SQUALL_TRIANGLES, SQUALL_TRIANGLE_STRIP, SQUALL_LINES, SQUALL_POINTS } primitive;
    squall_gpu_mesh *mesh; /* NULL for a shader that works from gl_VertexID alone. */
    const squall_gpu_layout *layout;
    size_t first, count; /* Indices, or without those vertices. */
    size_t base_vertex;  /* Added to each index, but not always to gl_VertexID. */
    const squall_gpu_buffer *instances;
    size_t first_instance, instance_count; /* A count of 0 draws it once. */
} squall_gpu_geometry;

/* Readies a pass for any number of draws. They do nothing if it cannot be drawn. */
void squall_gpu_bind(squall_gpu *gpu, const squall_gpu_pass *pass);
void squall_gpu_draw(squall_gpu *gpu, const squall_gpu_geometry *geometry);
