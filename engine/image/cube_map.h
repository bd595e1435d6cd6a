/* A sky as the six faces of a cube, and the panorama that is made of them. */
#pragma once

#include "base/files.h"
#include "image/hdr.h"

/* Seen from inside, and in OpenGL's order: right (east), left, top, bottom, front (north) and back. */
enum { SQUALL_CUBE_FACES = 6 };

typedef struct squall_cube_map {
    int side;
    struct squall_cube_face {
        const squall_raster *raster;
        int left, top, quarter_turns;
    } faces[SQUALL_CUBE_FACES];
} squall_cube_map;

/* Whether a picture is a cross or a strip of faces, and if so where they are. */
bool squall_cube_map_find(const squall_raster *raster, squall_cube_map *cube);

/* Whether a file is named as one face of six, such as sky_px.png; and if so, the paths of them all. */
bool squall_cube_face_paths(const squall_host *host, const char *named,
                            char paths[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES]);

/* The faces must all be bytes or all be floats, and so is the result. False when out of memory. */
bool squall_cube_map_unfold(const squall_host *host, squall_cube_map cube, squall_raster *panorama);

/* The picture on a sphere of the sky: a panorama, or a cube map in one file or in six. */
enum { SQUALL_MAX_FACE_SIDE = 4096, SQUALL_MAX_HDR_FACE_SIDE = 2048 }; /* In a file of its own. */

/* Always as a panorama, whose floats are not negative and fit in half floats. Free it even when this fails.
 */
squall_status squall_sphere_load(const squall_host *host, const char *path, squall_raster *panorama,
                                 squall_error *error);
