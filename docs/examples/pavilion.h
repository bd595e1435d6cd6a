/* Stands in for your engine: one mesh, of a pavilion among standing stones, and a camera. It knows nothing of
 * Squall. */
#ifndef PAVILION_H
#define PAVILION_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <stddef.h>

typedef struct pavilion_camera {
    int width, height;
    float eye[3], view[16], projection[16];
} pavilion_camera;

/* In the current context. */
void pavilion_build(void);

/* The corners of the mesh's triangles, as x, y and z. */
const float *pavilion_triangles(size_t *count);

/* The camera circles the pavilion. Set its size first. */
void pavilion_aim(pavilion_camera *camera, double seconds);

/* Its vertex shader gives `position` (from the eye), `normal` and `albedo`. */
GLuint pavilion_program(const char *const *fragment_parts, int count);
void pavilion_draw(GLuint program, const pavilion_camera *camera);

#endif
