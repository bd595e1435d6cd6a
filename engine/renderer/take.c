#include "renderer/take.h"

#include <string.h>

enum { DEFAULT_LIGHT = SQUALL_SHADED_SUNS - 1 };

static const float DEFAULT_FIELD_OF_VIEW = 60;
/* A sun whose exposed light is weaker than this is not worth a shadow map. */
static const float FAINTEST_SHADOW = 0.02F;
/* Things of a smaller radius than this many pixels are not drawn. */
static const float SMALLEST_PIXELS = 1;
/* The direct light of a full flash, once exposed, and the slope at which it comes down. */
static const squall_color FLASH = {0.6F, 0.75F, 1.35F};
static const float FLASH_RISE = 0.6F;

static float render_scale(const squall_renderer_quality *quality, const squall_shot *shot)
{
    if (shot->render_scale > 0)
        return shot->render_scale;
    float fitting =
        (1 - shot->thrift) * sqrtf((float)quality->most_pixels / ((float)shot->width * (float)shot->height));
    /* However large the picture, the highest quality does not stretch it. */
    return fminf(quality->render_scale, quality->render_scale > 1 ? fmaxf(fitting, 1) : fitting);
}

static void aim_camera(squall_take *take, const squall_shot *shot)
{
    const squall_camera *camera = &take->frame->camera;
    squall_basis *axes = &take->axes;
    axes->x = squall_direction(camera->heading + 90, 0);
    axes->z = squall_vec3_scale(squall_direction(camera->heading, camera->pitch), -1);
    axes->y = squall_vec3_cross(axes->z, axes->x);
    take->spread[1] =
        tanf(squall_radians(shot->field_of_view > 0 ? shot->field_of_view : DEFAULT_FIELD_OF_VIEW) / 2);
    take->spread[0] = take->spread[1] * (float)shot->width / (float)shot->height;
    take->camera =
        squall_lens_perspective(SQUALL_LENS_CAMERA, camera->position, axes, take->spread, SQUALL_NEAR_METRES);
    take->camera.thrift = shot->render_scale > 0 ? 0 : shot->thrift;
    take->camera.farthest = take->frame->fog.far;

    float scale = render_scale(take->quality, shot);
    squall_view *view = &take->view;
    *view = squall_view_default();
    view->eye = camera->position;
    view->width = (int)fmaxf(roundf((float)shot->width * scale), 1);
    view->height = (int)fmaxf(roundf((float)shot->height * scale), 1);
    view->output = SQUALL_OUTPUT_LINEAR;
    view->quality = shot->quality;
    const float turn[16] = {axes->x.x, axes->y.x, axes->z.x, 0, axes->x.y, axes->y.y, axes->z.y, 0,
                            axes->x.z, axes->y.z, axes->z.z, 0, 0,         0,         0,         1};
    const float projection[16] = {[0] = 1 / take->spread[0],
                                  [5] = 1 / take->spread[1],
                                  [10] = -1,
                                  [11] = -1,
                                  [14] = -2 * SQUALL_NEAR_METRES};
    memcpy(view->view, turn, sizeof turn);
    memcpy(view->projection, projection, sizeof projection);
    take->camera.smallest_angle = SMALLEST_PIXELS * 2 * take->spread[1] / (float)view->height;
}

static float strength(squall_directional_light light)
{
    return fabsf(light.color.r) + fabsf(light.color.g) + fabsf(light.color.b);
}

static void merge(squall_directional_light *into, squall_directional_light light)
{
    if (strength(light) == 0)
        return;
    float share = strength(light) / (strength(light) + strength(*into));
    into->direction = squall_vec3_normalize(squall_vec3_mix(into->direction, light.direction, share));
    into->color = squall_color_add(into->color, light.color);
}

static void add_sun(squall_take *take, squall_directional_light light)
{
    for (int i = 0; i < DEFAULT_LIGHT; i++) {
        if (strength(light) > strength(take->suns[i])) {
            squall_directional_light weaker = take->suns[i];
            take->suns[i] = light;
            light = weaker;
        }
    }
    merge(&take->suns[DEFAULT_LIGHT - 1], light);
}

/* Lightning lights roofs and the ground from where it strikes, and leaves the near walls dark. */
static squall_directional_light flash_light(const squall_take *take)
{
    const squall_frame *frame = take->frame;
    squall_vec3 toward = squall_vec3_normalize(squall_point_from(frame->bolt.top, frame->camera.position));
    toward.y = FLASH_RISE;
    return (squall_directional_light){
        squall_vec3_normalize(toward),
        squall_color_scale(FLASH, take->outdoors ? frame->flash / take->exposure : 0)};
}

static void gather_light(squall_take *take)
{
    const squall_frame *frame = take->frame;
    for (int i = 0; i < SQUALL_SHADED_SUNS; i++)
        take->suns[i] = (squall_directional_light){.direction = {0, 1, 0}};
    for (size_t i = 0; i < frame->sun_count; i++)
        add_sun(take, (squall_directional_light){frame->suns[i]->direction, frame->suns[i]->light});
    take->suns[DEFAULT_LIGHT] = (squall_directional_light){frame->default_direction, frame->default_light};
    merge(&take->suns[DEFAULT_LIGHT], flash_light(take));

    take->shadowed_suns = 0;
    while (take->shadowed_suns < take->quality->shadowed_suns &&
           strength(take->suns[take->shadowed_suns]) * take->exposure > 3 * FAINTEST_SHADOW)
        take->shadowed_suns++;

    take->lighting_features =
        (take->shadowed_suns > 0 ? SQUALL_WITH_SHADOWS : 0U) |
        (take->shadowed_suns > 1 ? SQUALL_WITH_SECOND_SHADOW : 0U) |
        (take->outdoors && (frame->wetness > 0 || frame->rain > 0) ? SQUALL_WITH_WET : 0U) |
        (take->outdoors && frame->snow_cover > 0 ? SQUALL_WITH_SNOW : 0U) |
        (frame->camera.underwater ? SQUALL_WITH_UNDERWATER : 0U);
}

void squall_take_compose(squall_take *take, const squall_frame *frame, const squall_shot *shot)
{
    take->frame = frame;
    take->shot = shot;
    take->quality = squall_renderer_quality_of(shot->quality);
    take->exposure = squall_gl_exposure(frame);
    aim_camera(take, shot);
    gather_light(take);
}

uint64_t squall_take_key(const squall_take *take, const squall_lens *lens)
{
    uint64_t key = squall_hash(1 + 2 * take->quality->level + take->frame->lamps_lit);
    key = squall_key_with(key, &lens->origin, sizeof lens->origin);
    key = squall_key_with(key, &lens->farthest, sizeof lens->farthest);
    return squall_key_with(key, lens->clip, sizeof lens->clip);
}

GLuint squall_take_use(squall_take *take, squall_program_kind kind, unsigned features,
                       const squall_lens *lens)
{
    squall_variant *variant = take->error.status
                                  ? NULL
                                  : squall_programs_get(take->programs, take->device, kind,
                                                        take->quality->level, features, &take->error);
    if (!variant)
        return 0;
    take->gl->UseProgram(variant->id);
    if (variant->needs_snippet && variant->snippet_serial != take->serial)
        squall_gl_bind_snippet(take->environment, take->frame, &take->view, variant->id, SQUALL_UNIT_SNIPPET);
    variant->snippet_serial = take->serial;
    if (lens)
        squall_uniform_mat4(take->device, variant->id, "clip_from_place", lens->clip);
    return variant->id;
}

void squall_take_fill(squall_take *take, squall_program_kind kind, unsigned features)
{
    if (squall_take_use(take, kind, features, NULL))
        squall_device_cover_viewport(take->device);
}

void squall_take_draw_sheet(const squall_take *take, GLuint program, const squall_lens *lens,
                            squall_point centre, const float size[2])
{
    double east = centre.x - lens->origin.x;
    double south = centre.z - lens->origin.z;
    const float edges[] = {(float)(east - size[0] / 2), (float)(south - size[1] / 2),
                           (float)(east + size[0] / 2), (float)(south + size[1] / 2)};
    squall_uniform_vec4s(take->device, program, "edges", edges, 1);
    squall_uniform_float(take->device, program, "height", (float)(centre.y - lens->origin.y));
    take->gl->BindVertexArray(take->device->no_vertices);
    take->gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
