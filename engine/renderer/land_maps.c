#include "renderer/land_maps.h"

#include "renderer/canvas.h"
#include "renderer/mipmaps.h"

#include <string.h>

enum { MOST_TEXELS = 2048, LARGEST_PICTURE = 1024, WEIGHTS_TO_A_LAYER = 4, SAMPLES_AT_ONCE = 128 };

/* Materials' coordinates wrap at this many repeats, which land.frag's turned copy needs. */
static const double WRAP_REPEATS = 5;

static bool lay_axis(squall_terrain_axis *axis, const squall_host *host, const float *lines,
                     size_t line_count, float size, int paint_pixels)
{
    float from = fmaxf(-size / 2, lines[0]);
    float to = fminf(size / 2, lines[line_count - 1]);
    size_t even = 0;
    for (size_t i = 0; i < line_count; i++)
        even += lines[i] >= from && lines[i] <= to;
    even = (size_t)squall_clamp(fmaxf((float)even, (float)paint_pixels), 2, MOST_TEXELS);
    axis->places = squall_alloc(host, line_count + even, sizeof *axis->places);
    if (!axis->places)
        return false;
    for (size_t i = 0; lines[i] < from; i++)
        axis->places[axis->count++] = lines[i];
    for (size_t i = 0; i < even; i++)
        axis->places[axis->count++] = fminf(squall_mix(from, to, (float)i / (float)(even - 1)), to);
    for (size_t i = 0; i < line_count; i++)
        if (lines[i] > to)
            axis->places[axis->count++] = lines[i];
    return true;
}

float squall_terrain_axis_coordinate(const squall_terrain_axis *axis, float place)
{
    size_t low = 0;
    size_t high = axis->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(axis->places[middle] <= place ? &low : &high) = middle;
    }
    float share = (place - axis->places[low]) / fmaxf(axis->places[high] - axis->places[low], 1e-6F);
    return ((float)low + share + 0.5F) / (float)axis->count;
}

static uint8_t to_byte(float share)
{
    return (uint8_t)(share * 255 + 0.5F);
}

typedef struct survey_job {
    const squall_terrain_maps *maps;
    const squall_terrain *land;
    uint8_t *texels; /* The first plane takes the normals, and the rest the weights. */
} survey_job;

static void survey_rows(void *user, size_t first, size_t end)
{
    const survey_job *job = user;
    const squall_terrain *land = job->land;
    size_t width = job->maps->x.count;
    size_t plane = 4 * width * job->maps->z.count;
    size_t material_count = land->material_count;
    uint8_t *texel = job->texels + 4 * width * first;
    for (size_t row = first; row < end; row++) {
        squall_terrain_sample samples[SAMPLES_AT_ONCE];
        for (size_t column = 0; column < width; column++, texel += 4) {
            squall_terrain_sample *sample = &samples[column % SAMPLES_AT_ONCE];
            if (sample == samples)
                squall_terrain_sample_row(land, job->maps->x.places + column,
                                          width - column < SAMPLES_AT_ONCE ? width - column : SAMPLES_AT_ONCE,
                                          job->maps->z.places[row], samples);
            squall_vec3 normal = squall_basis_apply(&land->pose.basis, sample->normal);
            texel[0] = to_byte(0.5F + 0.5F * normal.x);
            texel[1] = to_byte(0.5F + 0.5F * normal.y);
            texel[2] = to_byte(0.5F + 0.5F * normal.z);
            for (size_t i = 0; i < material_count; i++)
                texel[(1 + i / WEIGHTS_TO_A_LAYER) * plane + i % WEIGHTS_TO_A_LAYER] =
                    to_byte(sample->weights[i]);
        }
    }
}

static void bind_array(const GladGLContext *gl, squall_unit unit, GLuint texture)
{
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

bool squall_terrain_maps_init(squall_terrain_maps *maps, const squall_device *device,
                              const squall_terrain *land)
{
    const GladGLContext *gl = &device->gl;
    if (!lay_axis(&maps->x, &device->host, land->x, land->columns, land->size.x, land->paint.width) ||
        !lay_axis(&maps->z, &device->host, land->z, land->rows, land->size.z, land->paint.height))
        return false;
    size_t weight_layers = (land->material_count + WEIGHTS_TO_A_LAYER - 1) / WEIGHTS_TO_A_LAYER;
    size_t plane = 4 * maps->x.count * maps->z.count;
    uint8_t *texels = squall_alloc(&device->host, 1 + weight_layers, plane);
    if (!texels)
        return false;
    squall_run_jobs(&device->host, survey_rows, &(survey_job){maps, land, texels}, maps->z.count);

    GLsizei width = (GLsizei)maps->x.count;
    GLsizei height = (GLsizei)maps->z.count;
    gl->GenTextures(1, &maps->normals);
    squall_device_bind_texture(device, SQUALL_UNIT_NORMAL_MAP, maps->normals);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    squall_texture_set_reading(gl, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl->GenTextures(1, &maps->weights);
    bind_array(gl, SQUALL_UNIT_MATERIAL_WEIGHTS, maps->weights);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, (GLsizei)weight_layers, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, texels + plane);
    squall_texture_set_reading(gl, GL_TEXTURE_2D_ARRAY, GL_LINEAR, GL_CLAMP_TO_EDGE);
    squall_free(&device->host, texels);
    return true;
}

static squall_texture_source source_of(const squall_terrain_material *material, bool normals)
{
    return normals ? material->normal_map : material->texture;
}

/* Fills `layer` with a material's colours or its normals. */
static void paint_layer(squall_skins *skins, const squall_terrain_material *material, bool normals,
                        squall_picture *layer)
{
    uint8_t plain[] = {normals ? 128 : 255, normals ? 128 : 255, 255, 255};
    squall_picture picture;
    squall_texture_source source = source_of(material, normals);
    bool decoded = squall_skins_decode(skins, &source, &picture);
    if (!decoded)
        picture = (squall_picture){1, 1, false, plain};
    while (picture.width >= 2 * layer->width && picture.height >= 2 * layer->height)
        squall_mipmap_halve(&picture, false);
    squall_mipmap_stretch(&picture, layer,
                          normals ? (squall_color){1, 1, 1} : squall_color_to_srgb(material->color));
    if (decoded)
        squall_free(&skins->device->host, picture.pixels);
}

/* The layers are a set of the materials' colours, and then perhaps a set of their normals. */
static uint64_t key_of_layers(const squall_skins *skins, const squall_terrain *land, size_t sets)
{
    uint64_t key = skins->quality->level;
    for (size_t set = 0; set < sets; set++) {
        for (size_t i = 0; i < land->material_count; i++) {
            const squall_terrain_material *material = land->materials[i];
            squall_texture_source source = source_of(material, set > 0);
            key = squall_key_with(key + squall_skins_digest(skins, &source), &material->color,
                                  sizeof material->color);
        }
    }
    return key;
}

bool squall_terrain_maps_dress(squall_terrain_maps *maps, squall_skins *skins, const squall_terrain *land)
{
    const squall_device *device = skins->device;
    maps->layers[0] = squall_skins_get(skins, &land->texture, SQUALL_SKIN_COLOR);
    maps->layers[1] = squall_skins_get(skins, &land->detail, SQUALL_SKIN_COLOR);
    size_t count = land->material_count;
    size_t sets = skins->quality->level == SQUALL_QUALITY_LOW ? 1 : 2;
    uint64_t key = key_of_layers(skins, land, sets);
    if (!count || key == maps->pictures.key)
        return true;

    int side =
        skins->quality->texture_side < LARGEST_PICTURE ? skins->quality->texture_side : LARGEST_PICTURE;
    squall_picture layer = {side, side, false, squall_alloc(&device->host, (size_t)side * (size_t)side, 4)};
    if (!layer.pixels)
        return false;
    maps->pictures.key = key;
    device->gl.DeleteTextures(1, &maps->pictures.texture);
    device->gl.GenTextures(1, &maps->pictures.texture);
    bind_array(&device->gl, SQUALL_UNIT_MATERIAL_PICTURES, maps->pictures.texture);
    for (size_t set = 0; set < sets; set++) {
        for (size_t i = 0; i < count; i++) {
            paint_layer(skins, land->materials[i], set > 0, &layer);
            squall_skins_upload(skins, layer, SQUALL_SKIN_COLOR, (int)(set * count + i), (int)(sets * count));
        }
    }
    squall_free(&device->host, layer.pixels);
    return true;
}

void squall_terrain_maps_free(squall_terrain_maps *maps, const squall_device *device)
{
    const GLuint textures[] = {maps->normals, maps->weights, maps->pictures.texture};
    device->gl.DeleteTextures(SQUALL_COUNT(textures), textures);
    squall_free(&device->host, maps->x.places);
    squall_free(&device->host, maps->z.places);
    *maps = (squall_terrain_maps){0};
}

static void send_places(const squall_take *take, GLuint program, const squall_terrain *land, squall_point eye)
{
    const float layers[][4] = {
        {(float)(eye.x / land->size.x + 0.5), (float)(eye.z / land->size.z + 0.5), 1 / land->size.x,
         1 / land->size.z},
        {(float)squall_wrap((eye.x + land->size.x / 2) / land->detail_tile[0], 1),
         (float)squall_wrap((eye.z + land->size.z / 2) / land->detail_tile[1], 1), 1 / land->detail_tile[0],
         1 / land->detail_tile[1]},
    };
    squall_uniform_vec4s(take->device, program, "layer_places", layers, SQUALL_COUNT(layers));

    float materials[SQUALL_MAX_TERRAIN_MATERIALS][4] = {0};
    for (size_t i = 0; i < land->material_count; i++) {
        const squall_terrain_material *material = land->materials[i];
        const float place[] = {(float)squall_wrap(eye.x / material->tile, WRAP_REPEATS),
                               (float)squall_wrap(eye.z / material->tile, WRAP_REPEATS), 1 / material->tile,
                               material->roughness};
        memcpy(materials[i], place, sizeof place);
    }
    squall_uniform_vec4s(take->device, program, "material_places", materials, SQUALL_COUNT(materials));
    squall_uniform_float(take->device, program, "material_count", (float)land->material_count);
}

GLuint squall_terrain_maps_use(const squall_terrain_maps *maps, squall_take *take, const squall_terrain *land,
                               squall_point eye)
{
    size_t materials = land->material_count;
    unsigned features = (maps->layers[0] ? SQUALL_WITH_FIRST_LAYER : 0U) |
                        (maps->layers[1] ? SQUALL_WITH_SECOND_LAYER : 0U) |
                        (materials ? SQUALL_WITH_MATERIALS : 0U) |
                        (materials > WEIGHTS_TO_A_LAYER ? SQUALL_WITH_MANY_MATERIALS : 0U);
    GLuint program = squall_take_use(take, SQUALL_PROGRAM_LAND, features, &take->camera);
    if (!program)
        return 0;
    send_places(take, program, land, eye);
    squall_uniform_color(take->device, program, "terrain_color", squall_color_to_srgb(land->color));
    /* Ground is seen at a slant, which blurs it unless the filter allows for that. */
    squall_uniform_float(take->device, program, "sharpness", take->anisotropic ? 1 : 0.45F);
    squall_device_bind_texture(take->device, SQUALL_UNIT_FIRST_LAYER, maps->layers[0]);
    squall_device_bind_texture(take->device, SQUALL_UNIT_SECOND_LAYER, maps->layers[1]);
    squall_device_bind_texture(take->device, SQUALL_UNIT_NORMAL_MAP, maps->normals);
    bind_array(take->gl, SQUALL_UNIT_MATERIAL_WEIGHTS, maps->weights);
    bind_array(take->gl, SQUALL_UNIT_MATERIAL_PICTURES, maps->pictures.texture);
    return program;
}
