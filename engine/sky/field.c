/* The frame's weather field, as the shaders take it: a map of each family's layer around the eye, the noise
 * that cuts those into single clouds, and a map of their shadows. */
#include "base/maths.h"
#include "base/random.h"
#include "base/weather_field.h"
#include "sky/passes.h"

#include <string.h>

enum {
    AIR = SQUALL_CLOUD_FAMILIES,
    LAYERS,
    COVERAGE_SIDE = 512,
    TABLE_ROWS = SQUALL_MAX_FIELD_COLUMNS + SQUALL_MAX_WEATHER_CELLS
};
static const float NOISE_RANGE = 6;   /* As in field.glsl. */
static const double MAP_STEP = 250;   /* Metres by which the weather map's centre moves. */
static const float EVERYWHERE = 1e6F; /* Metres of radius. */
static const float BILLOW_MARGIN =
    0.12F; /* The share of its thickness by which a cloud may pass its layer. */
static const float LEAST_COVER = 0.004F, LEAST_ANVIL = 0.05F;
static const float OVERCAST_METRES =
    5000; /* The sky is overcast when it is closed this far around the eye. */
static const double BILLOW_SECONDS =
    26000;                                /* In which billows climb by one repeat of their family's noise. */
static const double GROUND_REPEAT = 30e3; /* As in clouds.frag. */

static squall_vec4 layer_of(const squall_weather_column *column, int index)
{
    if (index == AIR)
        return (squall_vec4){{column->precipitation, column->precipitation_top, 1e3F * column->fog_per_metre},
                             column->fog_top};
    const squall_cloud_layer *layer = &column->clouds[index];
    return (squall_vec4){{layer->cover, layer->base, layer->top}, layer->form};
}

/* Where a family has any cloud, or the air any rain or fog. */
typedef struct extent {
    float lowest, highest;
    squall_vec3 circle; /* East, south and radius, which is 0 while there is none. */
} extent;

static void include(extent *all, const squall_weather_column *column, int index, squall_vec3 circle)
{
    squall_vec4 layer = layer_of(column, index);
    float lowest = layer.xyz.y, highest = layer.xyz.z, margin = BILLOW_MARGIN * (highest - lowest);
    if (index == AIR) {
        highest = fmaxf(column->precipitation > 0 ? column->precipitation_top : -INFINITY,
                        column->fog_per_metre > 0 ? column->fog_top : -INFINITY);
        lowest = -EVERYWHERE;
        margin = 0;
    }
    if (index == AIR ? isinf(highest)
                     : layer.xyz.x < LEAST_COVER || (index == SQUALL_CLOUDS_HIGH && layer.w < LEAST_ANVIL))
        return;
    float apart = hypotf(circle.x - all->circle.x, circle.y - all->circle.y);
    float radius = (apart + circle.z + all->circle.z) / 2;
    if (all->circle.z > 0 && radius > fmaxf(circle.z, all->circle.z))
        circle = (squall_vec3){squall_mix(all->circle.x, circle.x, (radius - all->circle.z) / apart),
                               squall_mix(all->circle.y, circle.y, (radius - all->circle.z) / apart), radius};
    *all = (extent){fminf(all->lowest, lowest - fminf(margin, 160)), fmaxf(all->highest, highest + margin),
                    circle.z > all->circle.z ? circle : all->circle};
}

static extent extent_of(const squall_weather_field *field, int index, squall_point eye)
{
    extent all = {INFINITY, .highest = -INFINITY};
    for (size_t i = 0; i < field->column_count; i++)
        include(&all, &field->columns[i], index, (squall_vec3){.z = EVERYWHERE});
    for (size_t i = 0; i < field->cell_count; i++) {
        const squall_weather_cell *cell = field->cells[i];
        include(&all, &cell->column, index,
                (squall_vec3){(float)(cell->x - eye.x), (float)(cell->z - eye.z),
                              cell->radius * squall_cell_edges[index][1]});
    }
    return all;
}

/* How far the sky over a place is closed, for an eye at a height. */
static float closure(const squall_weather_column *column, float height)
{
    float most = 0;
    for (int family = 0; family < SQUALL_CLOUDS_HIGH; family++) {
        const squall_cloud_layer *layer = &column->clouds[family];
        if (layer->cover > 0)
            most = fmaxf(most, squall_smoothstep(0.62F, 1, layer->cover) *
                                   squall_smoothstep(squall_mix(layer->base, layer->top, 0.85F),
                                                     layer->base - 1, height));
    }
    return most;
}

static void read_overcast(squall_sky_uniforms *sky, const squall_weather_field *field, squall_point eye)
{
    enum { PLACES = 9 };
    for (int i = 0; i < PLACES; i++) {
        squall_vec3 offset = squall_vec3_scale(squall_direction(45 * (float)i, 0), i ? OVERCAST_METRES : 0);
        squall_weather_column column = squall_field_column(field, eye.x + offset.x, eye.z + offset.z);
        sky->overcast += closure(&column, sky->field.eye_height) / PLACES;
        sky->gloom += column.gloom / PLACES;
    }
    sky->overcast = sky->overcast > 0.999F ? 1 : sky->overcast * sky->overcast;
}

/* Nearest first, so that a ray can skip what lies behind. */
static void add_slab(squall_field_uniforms *uniforms, int family, const extent *where)
{
    float gap = fmaxf(fmaxf(where->lowest - uniforms->eye_height, uniforms->eye_height - where->highest), 0);
    size_t place = (size_t)uniforms->slab_count++;
    for (; place > 0 && uniforms->slabs[place - 1].w > gap; place--) {
        uniforms->slabs[place] = uniforms->slabs[place - 1];
        uniforms->slab_circles[place] = uniforms->slab_circles[place - 1];
    }
    uniforms->slabs[place] = (squall_vec4){{(float)family, where->lowest, where->highest}, gap};
    uniforms->slab_circles[place].xyz = where->circle;
}

static void read_family(squall_sky_uniforms *sky, const squall_weather_field *field, int family,
                        squall_point eye)
{
    squall_field_uniforms *uniforms = &sky->field;
    squall_cloud_mapping mapping = squall_cloud_mapping_at(field, (squall_cloud_family)family, eye.x, eye.z);
    uniforms->cloud_mappings[family] =
        (squall_vec4){{mapping.offset[0], mapping.offset[1], mapping.per_metre}, mapping.change};
    uniforms->cloud_traits[family] =
        (squall_vec4){{mapping.cellular[0], mapping.cellular[1], mapping.shade[0]}, mapping.shade[1]};
    extent where = extent_of(field, family, eye);
    if (where.circle.z > 0) {
        add_slab(uniforms, family, &where);
        uniforms->lowest_cloud = fminf(uniforms->lowest_cloud, where.lowest);
    }
    for (size_t i = 0; family == SQUALL_CLOUDS_HIGH && i < field->column_count + field->cell_count; i++) {
        const squall_weather_column *column =
            i < field->column_count ? &field->columns[i] : &field->cells[i - field->column_count]->column;
        if (column->clouds[family].cover >= LEAST_COVER &&
            column->clouds[family].top > uniforms->cirrus_height)
            where.highest = uniforms->cirrus_height = column->clouds[family].top;
    }
    if (isinf(where.highest))
        return;
    uniforms->families[(size_t)uniforms->family_count++].xyz =
        (squall_vec3){(float)family, squall_cloud_usual_heights[family], 0};
    /* Shadows fall on what is lower than this. Towers are lit from the side long before their tops. */
    float *below = &sky->snippet.shadow_heights[family < SQUALL_CLOUDS_HIGH ? family : SQUALL_CLOUDS_MIDDLE];
    *below = (family == SQUALL_CLOUDS_CONVECTIVE
                  ? fminf(where.highest, where.lowest + 1500)
                  : where.highest - 0.2F * fminf(where.highest - where.lowest, 1500)) -
             uniforms->eye_height;
}

/* The frame's suns are dimmed by a zone-wide deck already, so shadows only say how a place differs from that.
 */
static void read_shadows(squall_sky_uniforms *sky, const squall_weather_field *field)
{
    squall_vec3 light = sky->key_light.xyz;
    float closed = squall_smoothstep(0.62F, 1, field->zone_cover), left = fmaxf(field->zone_sunlight, 0.05F);
    sky->snippet.shadow_slant[0] = light.x / fmaxf(light.y, SQUALL_LOWEST_CASTING_LIGHT);
    sky->snippet.shadow_slant[1] = light.z / fmaxf(light.y, SQUALL_LOWEST_CASTING_LIGHT);
    sky->snippet.shadow_floor = squall_mix(0.16F, left, closed);
    sky->snippet.shadow_gain = 1 / squall_mix(1, left, closed);
}

void squall_field_read(squall_sky_context *context)
{
    const squall_weather_field *field = context->field;
    squall_sky_uniforms *sky = &context->uniforms;
    squall_field_uniforms *uniforms = &sky->field;
    squall_point eye = context->view.eye;
    uniforms->eye_height = (float)eye.y - field->ground_level;
    uniforms->lowest_cloud = INFINITY;
    uniforms->eye_in_map[0] = (float)remainder(eye.x, MAP_STEP);
    uniforms->eye_in_map[1] = (float)remainder(eye.z, MAP_STEP);
    uniforms->ground_offset[0] = (float)squall_wrap(eye.x / GROUND_REPEAT, 1);
    uniforms->ground_offset[1] = (float)squall_wrap(eye.z / GROUND_REPEAT, 1);
    uniforms->billow_rise = (float)squall_wrap(field->age / BILLOW_SECONDS, 1);
    uniforms->floor_height = fminf(uniforms->eye_height - 2, 0);
    uniforms->ground_share =
        squall_smoothstep(0.5F, 1.2F, uniforms->eye_height / fmaxf(context->frame->fog.far, 1200));
    for (int i = 0; i < LAYERS; i++)
        uniforms->even_field[i] = layer_of(field->columns, i);
    for (int family = 0; family < SQUALL_CLOUD_FAMILIES; family++)
        read_family(sky, field, family, eye);
    read_overcast(sky, field, eye);
    if (uniforms->family_count > 0)
        read_shadows(sky, field);

    bool varied = field->column_count > 1 || field->cell_count > 0;
    extent air = extent_of(field, AIR, eye);
    /* Even fog that the eye is in needs no more than the frame's. */
    if (air.circle.z > 0 && sky->murk < 1 && (varied || uniforms->eye_height > 0.5F * air.highest)) {
        uniforms->air_slab.xyz = (squall_vec3){AIR, air.lowest, air.highest};
        uniforms->air_circle.xyz = air.circle;
        uniforms->air_steps = context->quality->air_steps;
    }
    /* Where slices stand in for a march, nothing is traced behind a deck that is closed everywhere. */
    if (!varied && sky->overcast == 1 && !(context->quality->march_coarseness > 0))
        uniforms->slab_count = fminf(
            uniforms->slab_count, field->columns->clouds[(int)uniforms->slabs[0].xyz.x].cover == 1 ? 1 : 4);
    uniforms->digest =
        squall_hash_bytes(varied, field->columns, field->column_count * sizeof *field->columns);
    uniforms->digest =
        varied ? squall_hash_bytes(uniforms->digest, &field->start, sizeof field->start) | 1 : 0;
    for (size_t i = 0; i < field->cell_count; i++)
        uniforms->digest = squall_hash_bytes(uniforms->digest, field->cells[i], sizeof *field->cells[i]) | 1;
}

static void bake_coverage_rows(void *data, size_t first, size_t end)
{
    uint8_t(*texels)[4] = data;
    for (size_t i = first * COVERAGE_SIDE; i < end * COVERAGE_SIDE; i++) {
        float values[4];
        size_t row = i / COVERAGE_SIDE;
        squall_cloud_noise(((float)(i % COVERAGE_SIDE) + 0.5F) / COVERAGE_SIDE,
                           ((float)row + 0.5F) / COVERAGE_SIDE, values);
        for (int channel = 0; channel < 4; channel++)
            texels[i][channel] =
                (uint8_t)(UINT8_MAX * squall_clamp(0.5F + values[channel] / NOISE_RANGE, 0, 1) + 0.5F);
    }
}

static void bake_coverage(squall_gpu *gpu, squall_gpu_texture *coverage)
{
    void *texels = squall_alloc(&gpu->host, COVERAGE_SIDE * COVERAGE_SIDE, 4);
    if (!texels) {
        squall_gpu_fail_memory(gpu);
        return;
    }
    squall_run_jobs(&gpu->host, bake_coverage_rows, texels, COVERAGE_SIDE);
    squall_gpu_texture_make(
        gpu, coverage,
        (squall_gpu_texture_desc){.width = COVERAGE_SIDE, COVERAGE_SIDE, .repeat_u = true, .repeat_v = true});
    squall_gpu_texture_write(gpu, coverage, 0, 0, texels);
    squall_free(&gpu->host, texels);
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
            table[row][1 + i] = layer_of(cell ? &cell->column : &field->columns[row], i);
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
    squall_sky_resources *kept = context->resources;
    bool clouds = context->variant & SQUALL_SKY_CLOUDS;
    if (clouds && !kept->cloud_coverage.id)
        bake_coverage(context->gpu, &kept->cloud_coverage);
    if (context->variant & SQUALL_SKY_VARIED)
        draw_weather_map(context);
    int side = context->quality->shadow_side;
    squall_gpu_texture_make(context->gpu, &kept->cloud_shadows,
                            (squall_gpu_texture_desc){.width = side, .height = side});
    squall_gpu_pass pass =
        squall_sky_lut_pass("the clouds' shadows", "sky/field_shadows.frag", &kept->cloud_shadows);
    pass.variant = context->variant & SQUALL_SKY_VARIED;
    if (clouds)
        squall_sky_draw(context, &pass, 1);
    else
        squall_gpu_clear(context->gpu, &pass.target, (const float[]){1, 1, 1, 1});
}

void squall_field_share(squall_sky_context *context)
{
#define UNIFORM(name) SQUALL_VALUE(#name, context->uniforms.field.name)
    const squall_gpu_input inputs[] = {
        UNIFORM(even_field),
        UNIFORM(cloud_mappings),
        UNIFORM(cloud_traits),
        UNIFORM(eye_in_map),
        UNIFORM(eye_height),
        UNIFORM(slabs),
        UNIFORM(slab_circles),
        UNIFORM(slab_count),
        UNIFORM(families),
        UNIFORM(family_count),
        UNIFORM(air_slab),
        UNIFORM(air_circle),
        UNIFORM(air_steps),
        UNIFORM(cirrus_height),
        UNIFORM(floor_height),
        UNIFORM(ground_share),
        UNIFORM(ground_offset),
        UNIFORM(billow_rise),
        SQUALL_TEXTURE("weather_map", &context->resources->weather_map),
        SQUALL_TEXTURE("cloud_coverage", &context->resources->cloud_coverage),
    };
    squall_gpu_share(context->gpu, inputs, SQUALL_COUNT(inputs));
}
