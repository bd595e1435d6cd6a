/* Stands in for your engine: a context, a camera, a clock and one mesh. It knows nothing of Squall. */
#ifndef GAME_H
#define GAME_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <stdbool.h>
#include <stddef.h>

typedef void (*game_function)(void);

typedef struct game_camera {
    float eye[3];
    float heading, pitch; /* Degrees. */
    float view[16], projection[16];
    int width, height;
} game_camera;

/* Opens a window or, given a path, draws a few frames with no display and keeps the last there as a PPM. */
bool game_open(const char *picture);
/* Returns false if the picture could not be written. */
bool game_close(void);

game_function game_load(const char *name);

/* Shows the last frame and clears for the next. Returns false when it is time to stop. */
bool game_next_frame(game_camera *camera, double *seconds);

/* The corners of the mesh's triangles, as x, y and z. */
const float *game_triangles(size_t *count);

/* Its vertex shader gives `position` (from the eye), `normal`, `albedo` and `outdoors` (0 or 1). */
GLuint game_program(const char *const *fragment_parts, int count);
void game_draw(GLuint program, const game_camera *camera);

#endif
