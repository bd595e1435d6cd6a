/* What every pass is handed: the frame, the view and what follows from them, for one public call. */
#ifndef SQUALL_SKY_DRAWING_H
#define SQUALL_SKY_DRAWING_H

#include "sky/program.h"
#include "sky/state.h"
#include "sky/textures.h"

/* Passes keep their own textures below these units. */
enum { SQUALL_DEPTH_UNIT = 13, SQUALL_SNIPPET_UNIT = 14 };

/* The uniforms and textures of snippet.glsl. */
typedef struct squall_snippet {
    struct squall_snippet_values {
        squall_color fog_color;
        float exposure; /* 0 for linear output. */
        float fog_near, fog_per_metre, murk;
        float imposed; /* How far `fog_color` takes the place of the haze's colour. */
        float mist_per_metre, mist_at_eye, mist_rise;
        float panorama_margin; /* Half a row. */
        float shadow_offset[2], shadow_slant[2];
        float shadow_scale, shadow_threshold, shadow_strength, wetness;
        float snow_cover, padding[3];
    } values;
    GLuint sky_map, shadow_map;
} squall_snippet;

typedef struct squall_drawing {
    const squall_device *device;
    squall_textures *textures;
    const squall_frame *frame;
    squall_view view;
    squall_gl_state host_state;
    squall_snippet snippet;

    /* Column-major, for positions in metres from the eye along the world's axes. */
    float clip_from_world[16], world_from_clip[16];
    squall_vec3 right, up, forward; /* The camera's axes. */
    float pixel_angle;              /* Radians that a pixel spans at the centre of the view. */
} squall_drawing;

/* Works out the matrices and axes from `drawing->view`. False for a view that cannot be drawn. */
bool squall_drawing_set_camera(squall_drawing *drawing);

/* Whether a direction is within the view. */
bool squall_drawing_sees(const squall_drawing *drawing, squall_vec3 direction);

/* Aims at the host's framebuffer, with its depth test and premultiplied blending. */
void squall_drawing_aim(const squall_drawing *drawing);

/* As squall_program_use(), and sets all that view.glsl and snippet.glsl declare. */
bool squall_drawing_use(const squall_drawing *drawing, squall_program *program,
                        const squall_program_desc *desc);

void squall_snippet_bind(const squall_device *device, const squall_snippet *snippet, GLuint program,
                         int first_unit);

#endif
