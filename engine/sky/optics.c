/* What drops and ice crystals make of a sun's light: rainbows, halos, coronas and glories. Each lies at fixed
 * angles from a light or from the point opposite it, so each is drawn on a ring that holds those angles, and
 * only if that is in view. Its colours come from a table, and its strength from what the field puts there. */
#include "sky/passes.h"

#include "base/maths.h"

enum { RING_PANELS = 48 }; /* As in optics.vert. */

static const squall_gpu_texture_desc PROFILES = {.format = SQUALL_FORMAT_RGBA16F, 512, 4};
static const float FAINTEST_LIGHT = 0.01F;    /* As a luminance. */
static const float MOONLIT_SATURATION = 0.3F; /* The eye sees little colour by it. */
static const float THAW_DEGREES = 2;          /* Celsius, from which all that is not snow falls as rain. */

typedef struct ring {
    const char *effect, *fragment;
    bool opposite;      /* It surrounds the point opposite the light, and so may lie before scenery. */
    float inner, outer; /* Degrees. */
} ring;

static const ring RAINBOW = {"rainbows", "sky/optics_rainbow.frag", true, 22, 60},
                  HALO = {"halos", "sky/optics_halo.frag", false, 20, 42},
                  CORONA = {"coronas", "sky/optics_corona.frag", false, 0, 11},
                  GLORY = {"glories", "sky/optics_glory.frag", true, 0, 11};

static squall_vec3 axis_of(const ring *shape, const squall_sun *sun)
{
    return squall_vec3_scale(sun->direction, shape->opposite ? -1.0F : 1.0F);
}

static bool shows(const squall_sky_context *context, const ring *shape, const squall_sun *sun)
{
    if (context->uniforms.overcast >= 1 ||
        squall_color_luminance(sun->light) * squall_sun_fullness(sun) < FAINTEST_LIGHT)
        return false;
    float half_diagonal = hypotf((float)context->view.width, (float)context->view.height) / 2;
    float corner = squall_degrees(atanf(half_diagonal * context->pixel_angle));
    float apart =
        squall_degrees(acosf(squall_clamp(squall_vec3_dot(context->forward, axis_of(shape, sun)), -1, 1)));
    return apart < shape->outer + corner && apart > shape->inner - corner;
}

/* Draws a pass whose shaders include optics_ring.glsl. */
static void draw_around(const squall_sky_context *context, squall_gpu_pass pass, const ring *shape,
                        const squall_sun *sun, size_t triangles)
{
    squall_vec3 axis = axis_of(shape, sun);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("axis", axis),
                    SQUALL_FLOATS("ring", squall_radians(shape->inner), squall_radians(shape->outer)));
    squall_sky_draw(context, &pass, triangles);
}

static void draw_ring(squall_sky_context *context, const ring *shape, const squall_sun *sun, float strength)
{
    squall_sky_resources *kept = context->resources;
    squall_clouds_need_noise(context);
    if (squall_gpu_texture_make(context->gpu, &kept->optics_profiles, PROFILES)) {
        squall_gpu_pass table =
            squall_sky_lut_pass("optics", "sky/optics_profiles.frag", &kept->optics_profiles);
        squall_sky_draw(context, &table, 1);
    }
    squall_gpu_pass pass = squall_sky_pass(context, shape->effect, "sky/optics.vert", shape->fragment,
                                           SQUALL_SKY_BEHIND_CLOUDS | SQUALL_SKY_VARIED);
    if (shape->opposite && context->view.depth_texture)
        pass.state.depth_test = SQUALL_DEPTH_OFF;
    /* A zone-wide deck has dimmed the light already, and the shaders find where it is shaded. */
    squall_color light = squall_color_scale(sun->light, strength * context->snippet.shadow_gain *
                                                            (sun->moon ? squall_sun_fullness(sun) : 1));
    float grey = squall_color_luminance(light);
    light = squall_color_mix((squall_color){grey, grey, grey}, light, sun->moon ? MOONLIT_SATURATION : 1);
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("profiles", &kept->optics_profiles),
                    SQUALL_TEXTURE("sunlit_rain", &kept->sunlit_rain), SQUALL_VALUE("light", light),
                    SQUALL_FLOATS("saturation", sun->moon ? MOONLIT_SATURATION : 1),
                    SQUALL_FLOATS("disc_radius", squall_radians(sun->size / 2)));
    draw_around(context, pass, shape, sun, 2 * RING_PANELS);
}

void squall_halos_draw(squall_sky_context *context)
{
    const squall_field_uniforms *field = &context->uniforms.field;
    for (size_t i = 0; i < context->frame->sun_count; i++) {
        const squall_sun *sun = context->frame->suns[i];
        if (field->cirrus_height > fmaxf(field->eye_height, 0) && shows(context, &HALO, sun))
            draw_ring(context, &HALO, sun, sun->alpha);
        ring corona = CORONA;
        corona.outer += fminf(sun->size / 2, 45);
        if (sun->moon && context->variant & (SQUALL_SKY_CLOUDS | SQUALL_SKY_PICTURES) &&
            shows(context, &corona, sun))
            draw_ring(context, &corona, sun, sun->alpha);
    }
}

void squall_glories_draw(squall_sky_context *context)
{
    if (context->uniforms.field.eye_height <= context->uniforms.field.lowest_cloud)
        return;
    for (size_t i = 0; i < context->frame->sun_count; i++)
        if (shows(context, &GLORY, context->frame->suns[i]))
            draw_ring(context, &GLORY, context->frame->suns[i], 1);
}

/* Of what falls on the side away from a light, the share that is rain: snow makes no bow. */
static float rain_share(const squall_sky_context *context, squall_vec3 toward_light)
{
    const squall_weather_field *field = context->field;
    float rain = 0, all = 1e-6F;
    for (size_t i = 0; i < field->column_count + field->cell_count; i++) {
        const squall_weather_cell *cell = i < field->cell_count ? field->cells[i] : NULL;
        const squall_weather_column *column = cell ? &cell->column : &field->columns[i - field->cell_count];
        float weight = column->precipitation / (float)field->column_count;
        if (cell) {
            float east = (float)(cell->x - context->view.eye.x),
                  south = (float)(cell->z - context->view.eye.z);
            float sunward = east * toward_light.x + south * toward_light.z;
            weight = column->precipitation * cell->strength * squall_smoothstep(cell->radius, 0, sunward) *
                     powf(cell->radius / (cell->radius + hypotf(east, south)), 2);
        }
        rain += weight * (1 - column->snow);
        all += weight;
    }
    return rain / all * squall_smoothstep(0, THAW_DEGREES, context->frame->temperature);
}

/* The rain is traced into a small map of the ring, as it changes slowly from one direction to the next. */
static void trace_rain(squall_sky_context *context, const squall_sun *sun)
{
    squall_gpu_texture *map = &context->resources->sunlit_rain;
    int side = context->quality->weather_map_side;
    squall_clouds_need_noise(context);
    squall_gpu_texture_make(
        context->gpu, map,
        (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA16F, side, side / 6, .repeat_u = true});
    squall_gpu_pass pass = squall_sky_lut_pass("sunlit rain", "sky/optics_rain.frag", map);
    pass.variant = context->variant & SQUALL_SKY_VARIED;
    draw_around(context, pass, &RAINBOW, sun, 1);
}

void squall_rainbows_draw(squall_sky_context *context)
{
    for (size_t i = 0; i < context->frame->sun_count; i++) {
        const squall_sun *sun = context->frame->suns[i];
        float rain = shows(context, &RAINBOW, sun) ? rain_share(context, sun->direction) : 0;
        if (rain <= 0)
            continue;
        trace_rain(context, sun);
        draw_ring(context, &RAINBOW, sun, rain);
    }
}
