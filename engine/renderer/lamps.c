#include "renderer/gpu_scene.h"

#include <string.h>

/* A lamp is indoors when there is a roof over places this far to each side, as there is not under
 * eaves or a lantern's own cap. */
static const float ROOM_METRES = 0.9F;
static const float HIGHEST_CEILING = 20;

/* The tangents of the angles between which a sphere lies, along one of the view's axes. */
static void tangents_of(float across, float ahead, float radius, float tangents[2])
{
    float distance = hypotf(across, ahead);
    float middle = atan2f(across, ahead);
    float half = distance > radius ? asinf(radius / distance) : 2 * SQUALL_PI;
    float widest = squall_radians(89.9F);
    tangents[0] = tanf(squall_clamp(middle - half, -widest, widest));
    tangents[1] = tanf(squall_clamp(middle + half, -widest, widest));
}

static int pixel_at(float tangent, float spread, int pixels)
{
    return (int)roundf(squall_clamp(0.5F + 0.5F * tangent / spread, 0, 1) * (float)pixels);
}

/* The pixels that a sphere may cover. */
static squall_rectangle reach_of(const squall_render_context *context, squall_vec3 centre, float radius)
{
    float ahead = -squall_vec3_dot(centre, context->axes.z);
    float across[2];
    float up[2];
    tangents_of(squall_vec3_dot(centre, context->axes.x), ahead, radius, across);
    tangents_of(squall_vec3_dot(centre, context->axes.y), ahead, radius, up);
    int x = pixel_at(across[0], context->spread[0], context->width),
        y = pixel_at(up[0], context->spread[1], context->height);
    return (squall_rectangle){x, y, pixel_at(across[1], context->spread[0], context->width) - x,
                              pixel_at(up[1], context->spread[1], context->height) - y};
}

static float indoors_at(const squall_scene *scene, squall_point position)
{
    static const squall_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    int roofed = 0;
    for (size_t i = 0; scene && i < SQUALL_COUNT(sides); i++)
        roofed +=
            squall_scene_cast(scene, squall_point_add(position, squall_vec3_scale(sides[i], ROOM_METRES)),
                              (squall_vec3){0, 1, 0}, HIGHEST_CEILING, SQUALL_RAY_SOLID, NULL);
    return roofed == SQUALL_COUNT(sides) ? 1 : roofed == 3 ? 0.3F : 0;
}

static void keep_if_near(squall_lamps *lamps, const squall_light *light, float distance)
{
    size_t place = lamps->count;
    while (place > 0 && lamps->items[place - 1].distance > distance)
        place--;
    if (place == SQUALL_MAX_LAMPS_IN_VIEW)
        return;
    lamps->count += lamps->count < SQUALL_MAX_LAMPS_IN_VIEW;
    memmove(&lamps->items[place + 1], &lamps->items[place],
            (lamps->count - 1 - place) * sizeof *lamps->items);
    lamps->items[place] = (struct squall_lamp_in_view){.light = light, .distance = distance};
}

static void keep_if_seen(squall_render_context *context, const squall_light *light)
{
    if (!light)
        return;
    squall_vec3 position = squall_point_from(light->position, context->view.eye);
    float distance = squall_vec3_length(position) - light->range;
    if (light->range > 0 && distance < context->camera.farthest &&
        squall_frustum_sees_sphere(&context->camera, position, light->range))
        keep_if_near(&context->lamps, light, distance);
}

void squall_lamps_gather(squall_render_context *context, const squall_scene *scene)
{
    squall_lamps *lamps = &context->lamps;
    const squall_frame *frame = context->frame;
    const squall_model_lights *own = &context->scene->models.lights;
    for (size_t i = 0; i < frame->light_count; i++)
        keep_if_seen(context, frame->lights[i]);
    for (size_t i = 0; i < own->count; i++)
        keep_if_seen(context, squall_model_light_now(&own->items[i], context->scene->contents, frame));
    for (size_t i = 0; i < lamps->count; i++) {
        const squall_light *light = lamps->items[i].light;
        squall_vec3 position = squall_point_from(light->position, context->view.eye);
        bool spot = light->cone > 0;
        lamps->items[i].reach = reach_of(context, position, light->range);
        lamps->items[i].lamp = (squall_lamp){
            .position = position,
            .per_range_squared = 1 / (light->range * light->range),
            .color = light->color,
            .indoors = context->outdoors ? indoors_at(scene, light->position) : 1,
            .axis = spot ? light->direction : (squall_vec3){0, 0, 0},
            .cone_cosine = spot ? fminf(cosf(squall_radians(light->cone)), 0.99999F) : -2,
        };
    }
}

static bool overlap(squall_rectangle a, squall_rectangle b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

bool squall_lamps_reach_alike(const squall_lamps *lamps, squall_rectangle a, squall_rectangle b)
{
    for (size_t i = 0; i < lamps->count; i++)
        if (overlap(lamps->items[i].reach, a) != overlap(lamps->items[i].reach, b))
            return false;
    return true;
}

void squall_lamps_add_to_pass(squall_lamps *lamps, squall_gpu_pass *pass)
{
    squall_rectangle part =
        pass->state.scissor.width ? pass->state.scissor : (squall_rectangle){0, 0, INT16_MAX, INT16_MAX};
    size_t count = 0;
    lamps->listed[0] = (squall_lamp){0};
    for (size_t i = 0; i < lamps->count && count < SQUALL_MAX_LAMPS; i++)
        if (overlap(lamps->items[i].reach, part))
            lamps->listed[count++] = lamps->items[i].lamp;
    pass->variant |= count ? SQUALL_WITH_LAMPS : 0U;
    count += !count; /* The shaders want one, even if it is black. */
    lamps->listed_count = (float)count;
    SQUALL_PASS_ADD(pass, SQUALL_ARRAY("lamps", lamps->listed, count),
                    SQUALL_VALUE("lamp_count", lamps->listed_count));
}

void squall_lamps_add_single_to_pass(const squall_lamps *lamps, squall_gpu_pass *pass)
{
    const unsigned needed = SQUALL_WITH_LAMPS | SQUALL_WITH_FLAT_UNIFORMS | SQUALL_WITH_LOW_QUALITY;
    if ((pass->variant & needed) == needed && lamps->listed_count == 1 && lamps->listed->cone_cosine < -1)
        pass->variant |= SQUALL_WITH_SINGLE_LAMP;
    /* Even for other variants, for which that one may stand in. */
    SQUALL_PASS_ADD(pass, {"stored_single_lamp", lamps->listed, .bytes = offsetof(squall_lamp, axis)});
}
