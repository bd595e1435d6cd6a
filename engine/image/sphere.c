#include "image/cube_map.h"

#include "base/maths.h"
#include "image/half.h"
#include "image/picture.h"

static squall_status decode(const squall_host *host, const char *path, squall_bytes file,
                            squall_raster *raster, squall_error *error)
{
    if (squall_hdr_detect(file.data, file.size)) {
        squall_status status = squall_hdr_decode(host, path, file.data, file.size, raster, error);
        for (size_t i = 0; i < 4 * squall_raster_pixels(raster); i++) /* What is no number becomes 0. */
            raster->floats[i] = raster->floats[i] > 0
                                    ? squall_min(raster->floats[i], i % 4 == 3 ? 1 : SQUALL_GREATEST_HALF)
                                    : 0;
        return status;
    }
    squall_picture picture;
    squall_status status = squall_dds_detect(file.data, file.size)
                               ? squall_dds_decode(host, path, file.data, file.size, true, &picture, error)
                               : squall_picture_decode(host, path, file.data, file.size, &picture, error);
    *raster = (squall_raster){picture.width, picture.height, picture.has_alpha, .bytes = picture.pixels};
    return status;
}

static squall_status load(const squall_host *host, const char *path, squall_raster *raster,
                          squall_error *error)
{
    squall_bytes file;
    squall_status status = squall_file_read(host, path, SQUALL_MAX_PICTURE_BYTES, &file, error);
    status = status ? status : decode(host, path, file, raster, error);
    squall_free(host, file.data);
    return status;
}

/* Each face must be like the one that was named. */
static squall_status load_faces(const squall_host *host, const char *named, const squall_raster *like,
                                char paths[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES], squall_raster *faces,
                                squall_error *error)
{
    int side = like->width, largest = like->floats ? SQUALL_MAX_HDR_FACE_SIDE : SQUALL_MAX_FACE_SIDE;
    if (side > largest)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "%s: a face of a cube is over the limit of %d pixels a side", named, largest);
    for (size_t i = 0; i < SQUALL_CUBE_FACES; i++) {
        squall_status status = load(host, paths[i], &faces[i], error);
        if (status == SQUALL_NOT_FOUND)
            return squall_fail(error, status, "%s is one face of a cube, but %s is missing", named,
                               squall_path_name(paths[i]));
        if (status != SQUALL_OK)
            return status;
        if (faces[i].width != side || faces[i].height != side || !faces[i].floats != !like->floats)
            return squall_fail(error, SQUALL_BAD_FILE,
                               "%s: like the cube's other faces, it must be %d by %d, and %s", paths[i], side,
                               side, like->floats ? "HDR" : "not HDR");
    }
    return SQUALL_OK;
}

squall_status squall_sphere_load(const squall_host *host, const char *path, squall_raster *panorama,
                                 squall_error *error)
{
    *panorama = (squall_raster){0};
    squall_raster named = {0}, faces[SQUALL_CUBE_FACES] = {0};
    char paths[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES];
    squall_status status = load(host, path, &named, error);
    squall_cube_map cube = {.side = named.width};
    if (!status && named.width == named.height && squall_cube_face_paths(host, path, paths)) {
        status = load_faces(host, path, &named, paths, faces, error);
        for (size_t i = 0; i < SQUALL_CUBE_FACES; i++)
            cube.faces[i].raster = &faces[i];
    } else if (status || !squall_cube_map_find(&named, &cube)) {
        *panorama = named;
        return status;
    }
    if (!status && !squall_cube_map_unfold(host, cube, panorama))
        status = squall_fail_memory(error);
    squall_raster_free(host, &named);
    for (size_t i = 0; i < SQUALL_CUBE_FACES; i++)
        squall_raster_free(host, &faces[i]);
    return status;
}
