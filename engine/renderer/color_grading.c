#include "renderer/color_grading.h"

#include "base/random.h"

enum { CUBE_SIDE = 33, MOST_LEVEL = 1023 };
static const float STEPS = 256; /* Of each multiplier and share. Within one, the cube is not baked again. */
static const float MID_GREY = 0.46F; /* 18%, as sRGB. */

/* A black body's radiance by Planck's law, up to a factor for each wavelength. */
static float planck(float nanometres, float kelvins)
{
    const float second_radiation_constant = 1.4388e7F; /* Nanometre kelvins. */
    return 1 / expm1f(second_radiation_constant / (nanometres * kelvins));
}

static squall_color white_at(float kelvins)
{
    return (squall_color){planck(610, kelvins), planck(550, kelvins), planck(455, kelvins)};
}

squall_color squall_look_gain(const squall_look *look)
{
    if (!look)
        return (squall_color){1, 1, 1};
    squall_color from = white_at(look->temperature);
    squall_color to = white_at(SQUALL_NEUTRAL_KELVINS);
    squall_color balance = {to.r / from.r, to.g / from.g, to.b / from.b};
    return squall_color_scale(balance, exp2f(look->exposure) / squall_color_luminance(balance));
}

static uint64_t key_of(squall_media file)
{
    return squall_random_stream(0, file.path ? file.path : file.name, 0).state;
}

static squall_cube_lut lut_of(squall_color_grading *grading, squall_gpu *gpu, squall_media file)
{
    struct squall_loaded_lut loaded = {.key = key_of(file)};
    for (size_t i = 0; i < grading->lut_count; i++)
        if (grading->luts[i].key == loaded.key)
            return grading->luts[i].lut;
    if (!SQUALL_RESERVE(&gpu->host, grading->luts, grading->lut_capacity, grading->lut_count + 1)) {
        squall_gpu_fail_memory(gpu);
        return loaded.lut;
    }
    squall_error error;
    if (file.path ? squall_cube_lut_load(&gpu->host, file.path, &loaded.lut, &error)
                  : squall_fail(&error, SQUALL_NOT_FOUND, "%s: no such colour table", file.name))
        squall_log(&gpu->host, SQUALL_LOG_WARNING, "%s; going on without it", error.message);
    grading->luts[grading->lut_count++] = loaded;
    return loaded.lut;
}

/* Its slope at mid grey is `contrast`. More than 1 bends it into an S, which clips nothing. */
static float contrasted(float value, float contrast)
{
    value = squall_clamp(value, 0, 1);
    if (contrast <= 1)
        return squall_mix(MID_GREY, value, contrast);
    return value < MID_GREY ? MID_GREY * powf(value / MID_GREY, contrast)
                            : 1 - (1 - MID_GREY) * powf((1 - value) / (1 - MID_GREY), contrast);
}

static squall_color graded(const squall_look *look, const squall_cube_lut *luts, squall_color color)
{
    float luma = squall_color_luminance(color);
    color = squall_color_mix((squall_color){luma, luma, luma}, color, look->saturation);
    color = (squall_color){contrasted(color.r, look->contrast), contrasted(color.g, look->contrast),
                           contrasted(color.b, look->contrast)};
    squall_color sum = color;
    for (size_t i = 0; i < look->lut_count; i++) {
        squall_color change =
            squall_color_add(squall_cube_lut_apply(&luts[i], color), squall_color_scale(color, -1));
        sum = squall_color_add(sum, squall_color_scale(change, look->luts[i].share));
    }
    return sum;
}

static uint32_t level_of(float value)
{
    return (uint32_t)(squall_clamp(value, 0, 1) * MOST_LEVEL + 0.5F);
}

static void bake(squall_color_grading *grading, squall_gpu *gpu, const squall_look *look)
{
    squall_cube_lut luts[SQUALL_MAX_LOOK_LUTS];
    for (size_t i = 0; i < look->lut_count; i++)
        luts[i] = lut_of(grading, gpu, look->luts[i].file);
    squall_gpu_texture_make(gpu, &grading->cube,
                            (squall_gpu_texture_desc){SQUALL_TEXTURE_3D, SQUALL_FORMAT_RGB10, CUBE_SIDE,
                                                      CUBE_SIDE, .layers = CUBE_SIDE});
    for (int blue = 0; blue < CUBE_SIDE; blue++) {
        uint32_t texels[CUBE_SIDE][CUBE_SIDE];
        for (int green = 0; green < CUBE_SIDE; green++)
            for (int red = 0; red < CUBE_SIDE; red++) {
                squall_color place = {(float)red, (float)green, (float)blue};
                squall_color color = graded(look, luts, squall_color_scale(place, 1.0F / (CUBE_SIDE - 1)));
                texels[green][red] = level_of(color.r) | level_of(color.g) << 10 | level_of(color.b) << 20;
            }
        squall_gpu_texture_write(gpu, &grading->cube, 0, blue, texels);
    }
}

/* Rounds a value to its step, and adds that to a hash. */
static uint64_t step(uint64_t hash, float *value)
{
    *value = roundf(*value * STEPS) / STEPS;
    return squall_hash(hash + (uint64_t)llroundf(*value * STEPS));
}

const squall_gpu_texture *squall_color_grading_cube(squall_color_grading *grading, squall_gpu *gpu,
                                                    const squall_look *look)
{
    if (!look || (look->saturation == 1 && look->contrast == 1 && !look->lut_count))
        return NULL;
    squall_look stepped = *look;
    uint64_t key = step(step(1, &stepped.saturation), &stepped.contrast);
    for (size_t i = 0; i < stepped.lut_count; i++)
        key = step(key ^ key_of(stepped.luts[i].file), &stepped.luts[i].share);
    if (key != grading->baked)
        bake(grading, gpu, &stepped);
    grading->baked = key;
    return &grading->cube;
}

void squall_color_grading_forget(squall_color_grading *grading, const squall_host *host)
{
    for (size_t i = 0; i < grading->lut_count; i++)
        squall_free(host, grading->luts[i].lut.entries);
    grading->lut_count = grading->baked = 0;
}

void squall_color_grading_free(squall_color_grading *grading, squall_gpu *gpu)
{
    squall_color_grading_forget(grading, &gpu->host);
    squall_free(&gpu->host, grading->luts);
    squall_gpu_texture_free(gpu, &grading->cube);
}
