/* The weather field as textures: a map of each family's layer around the eye, the noise that cuts those into
 * single clouds, and a map of their shadows. */
#include "base/maths.h"
#include "base/weather_field.h"
#include "image/half.h"
#include "sky/passes.h"

enum { LAYERS = SQUALL_FIELD_AIR + 1, COVERAGE_SIDE = 512 };
enum { TABLE_ROWS = SQUALL_MAX_FIELD_COLUMNS + SQUALL_MAX_WEATHER_CELLS };
static const float NOISE_RANGE = 6; /* As in field.glsl. */

typedef struct baking {
    void *texels;
    bool halves; /* Otherwise bytes. */
} baking;

static void bake_coverage_rows(void *data, size_t first, size_t end)
{
    const baking *job = data;
    for (size_t i = first * COVERAGE_SIDE; i < end * COVERAGE_SIDE; i++) {
        float values[4];
        size_t row = i / COVERAGE_SIDE;
        squall_cloud_noise(((float)(i % COVERAGE_SIDE) + 0.5F) / COVERAGE_SIDE,
                           ((float)row + 0.5F) / COVERAGE_SIDE, values);
        for (size_t channel = 0; channel < 4; channel++) {
            float value = squall_clamp(0.5F + values[channel] / NOISE_RANGE, 0, 1);
            if (job->halves)
                ((uint16_t *)job->texels)[4 * i + channel] = squall_half_from_float(value);
            else
                ((uint8_t *)job->texels)[4 * i + channel] = (uint8_t)(UINT8_MAX * value + 0.5F);
        }
    }
}

static void need_coverage(squall_gpu *gpu, squall_gpu_texture *coverage, bool halves)
{
    squall_gpu_texture_desc desc = {.format = halves ? SQUALL_FORMAT_RGBA16F : SQUALL_FORMAT_RGBA8,
                                    COVERAGE_SIDE,
                                    COVERAGE_SIDE,
                                    .repeat_u = true,
                                    .repeat_v = true};
    if (coverage->id && coverage->desc.format == desc.format)
        return;
    baking job = {squall_alloc(&gpu->host, (size_t)COVERAGE_SIDE * COVERAGE_SIDE, halves ? 8 : 4), halves};
    if (!job.texels) {
        squall_gpu_fail_memory(gpu);
        return;
    }
    squall_run_jobs(&gpu->host, bake_coverage_rows, &job, COVERAGE_SIDE);
    squall_gpu_texture_make(gpu, coverage, desc);
    squall_gpu_texture_write(gpu, coverage, 0, 0, job.texels);
    squall_free(&gpu->host, job.texels);
}

static void draw_weather_map(squall_sky_context *context)
{
    const squall_weather_field *field = context->field;
    squall_sky_resources *kept = context->resources;
    double east = context->view.eye.x - context->uniforms.field.eye_in_map[0],
           south = context->view.eye.z - context->uniforms.field.eye_in_map[1];
    squall_vec4 table[TABLE_ROWS][1 + LAYERS] = {0};
    for (size_t row = 0; row < field->column_count + field->cell_count; row++) {
        const squall_weather_cell *cell =
            row < field->column_count ? NULL : field->cells[row - field->column_count];
        if (cell)
            table[row][0] = (squall_vec4){{(float)(cell->x - east), (float)(cell->z - south), cell->radius},
                                          cell->strength};
        for (int i = 0; i < LAYERS; i++)
            table[row][1 + i] = squall_field_layer(cell ? &cell->column : &field->columns[row], i);
    }
    squall_gpu_texture_make(
        context->gpu, &kept->field_table,
        (squall_gpu_texture_desc){
            .format = SQUALL_FORMAT_RGBA32F, 1 + LAYERS, TABLE_ROWS, .filter = SQUALL_FILTER_NEAREST});
    squall_gpu_texture_write(context->gpu, &kept->field_table, 0, 0, table);

    int side = context->uniforms.field.digest ? context->quality->weather_map_side : 1;
    squall_gpu_texture_make(
        context->gpu, &kept->weather_map,
        (squall_gpu_texture_desc){SQUALL_TEXTURE_ARRAY, SQUALL_FORMAT_RGBA16F, side, side, .layers = LAYERS});
    float per_metre = field->column_count > 1 ? 1 / field->spacing : 0;
    const float front[] = {field->direction[0] * per_metre, field->direction[1] * per_metre,
                           (float)(east * field->direction[0] + south * field->direction[1] - field->start) *
                               per_metre};
    for (int i = 0; i < LAYERS; i++) {
        squall_gpu_pass pass = squall_sky_lut_pass("the weather's map", "sky/field.frag", &kept->weather_map);
        pass.target.layer = i;
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("field_table", &kept->field_table),
                        SQUALL_FLOATS("family", (float)i),
                        SQUALL_FLOATS("column_count", (float)field->column_count),
                        SQUALL_FLOATS("cell_count", (float)field->cell_count), SQUALL_VALUE("front", front),
                        SQUALL_VALUE("cell_edge", squall_cell_edges[i]));
        squall_sky_draw(context, &pass, 1);
    }
}

void squall_field_draw_maps(squall_sky_context *context)
{
    if (context->variant & SQUALL_SKY_CLOUDS)
        need_coverage(context->gpu, &context->resources->cloud_coverage, context->quality->fine_noise);
    if (context->variant & SQUALL_SKY_VARIED)
        draw_weather_map(context);
}

void squall_field_draw_shadows(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    int side = context->quality->shadow_side;
    squall_gpu_texture_make(context->gpu, &kept->cloud_shadows,
                            (squall_gpu_texture_desc){.width = side, .height = side});
    squall_gpu_pass pass =
        squall_sky_lut_pass("the clouds' shadows", "sky/field_shadows.frag", &kept->cloud_shadows);
    pass.variant = context->variant & SQUALL_SKY_VARIED;
    if (context->variant & SQUALL_SKY_CLOUDS)
        squall_sky_draw(context, &pass, 1);
    else
        squall_gpu_clear(context->gpu, &pass.target, (const float[]){1, 1, 1, 1});
}
