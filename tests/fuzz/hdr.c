/* Skies and heightmaps: Radiance, OpenEXR, cube maps and bare numbers. */
#include "fuzz/targets.h"
#include "image/cube_map.h"
#include "image/exr.h"
#include "image/heightmap.h"
#include "image/sky_light.h"

#include <math.h>

void prepare_hdr(const fuzz_target *target)
{
    static const char runs[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n"
                               "\2\2\0\10\210\200\3abc\205d\210\100\210\201";
    static const char strip[] = "#?RGBE\n\n+Y 1 -X 6\nabc\200def\201ghi\202jkl\177mno\200pqr\220";
    fuzz_plant(target, runs, sizeof runs - 1);
    fuzz_plant(target, strip, sizeof strip - 1);
    squall_bytes file;
    fuzz_require(
        !squall_exr_encode(&fuzz_host, 8, 6, (const float[8 * 6 * 3]){1, 2, 3, [60] = 900}, &file, NULL),
        "an EXR file can be written", NULL);
    fuzz_plant(target, file.data, file.size);
    squall_free(&fuzz_host, file.data);
}

void run_sphere(const fuzz_target *target, squall_bytes input)
{
    (void)input;
    squall_raster panorama;
    if (!squall_sphere_load(&fuzz_host, target->file, &panorama, NULL) && panorama.floats) {
        squall_sky_light light = squall_sky_light_of(&panorama);
        fuzz_require(
            isfinite(light.ambient.r + light.sun.g + light.glow.b + light.toward_sun.y + light.toward_glow.x),
            "a sky's light is finite", NULL);
    }
    squall_raster_free(&fuzz_host, &panorama);
}

void prepare_raw(const fuzz_target *target)
{
    fuzz_plant(target, "abcdefghi", 9);
    fuzz_plant(target, (const uint16_t[]){1, 300, 700, 900, 20000, 3, 4, 5}, 16);
    fuzz_plant(target, (const float[9]){0.1F, 0.2F, 0.3F, 0.4F}, 36);
}

void run_heightmap(const fuzz_target *target, squall_bytes input)
{
    (void)input;
    squall_grey_picture map;
    if (!squall_heightmap_load(&fuzz_host, target->file, 2, &map, NULL))
        for (int i = 0; i < map.width * map.height; i++)
            fuzz_require(isfinite(map.levels[i]), "heights are finite", NULL);
    squall_free(&fuzz_host, map.levels);
}
