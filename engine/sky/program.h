/* Shader programs, built from the text that is compiled into the library. */
#ifndef SQUALL_SKY_PROGRAM_H
#define SQUALL_SKY_PROGRAM_H

#include "sky/device.h"

/* A list of them ends with zeros. */
typedef struct squall_shader_file {
    const char *name, *text;
} squall_shader_file;

/* The library's own, named by their paths under shaders/. */
extern const squall_shader_file squall_shader_files[];

/* Looks in `files`, which may be NULL, and then among the library's own. NULL when neither has it. */
const char *squall_shader_text(const squall_shader_file *files, const char *name);

typedef struct squall_program_desc {
    const char *effect;              /* What it draws, for messages: "lens flares". */
    const char *vertex, *fragment;   /* File names. */
    const char *defines;             /* Whole lines that follow `#version`, or NULL. */
    const squall_shader_file *files; /* Shaders from outside the library, or NULL. */
} squall_program_desc;

/* Returns 0 on failure, with the driver's own words in `error`. */
GLuint squall_program_build(const squall_device *device, const squall_program_desc *desc,
                            squall_error *error);

/* A program that is built when first needed. Start one as zeros. */
typedef struct squall_program {
    GLuint id;
    bool failed;
} squall_program;

/* Puts it in use. One that cannot be built says so once, in the log, and returns false from then on,
 * so that its effect turns itself off. */
bool squall_program_use(const squall_device *device, squall_program *program,
                        const squall_program_desc *desc);
void squall_program_free(const squall_device *device, squall_program *program);

/* Each sets a uniform of `program`, which must be in use. A name that it lacks is ignored. */
void squall_uniform_int(const squall_device *device, GLuint program, const char *name, int value);
void squall_uniform_float(const squall_device *device, GLuint program, const char *name, float value);
void squall_uniform_vec2(const squall_device *device, GLuint program, const char *name, float x, float y);
void squall_uniform_vec3(const squall_device *device, GLuint program, const char *name, squall_vec3 value);
void squall_uniform_color(const squall_device *device, GLuint program, const char *name, squall_color value);
void squall_uniform_vec4s(const squall_device *device, GLuint program, const char *name, const void *values,
                          size_t count);
void squall_uniform_mat3(const squall_device *device, GLuint program, const char *name, const float value[9]);
void squall_uniform_mat4(const squall_device *device, GLuint program, const char *name,
                         const float value[16]);
/* Binds a 2D texture to `unit`, and points the sampler at it. */
void squall_uniform_texture(const squall_device *device, GLuint program, const char *name, int unit,
                            GLuint texture);

#endif
