#include "renderer/lamps.h"

#include "base/memory.h"

#include <string.h>

/* The software renderer's own tiles are 64 pixels across, so ours are a multiple of that. */
enum { TILE_PIXELS = 64, TILES_DOWN = 6 };

/* A lamp is indoors when there is a roof over places this far to each side, as there is not under
 * eaves or a lantern's own cap. */
static const float ROOM_METRES = 0.9F;
static const float HIGHEST_CEILING = 20;
/* A halo is drawn when the air within a lamp's range scatters at least this share of its light. */
static const float FAINTEST_HALO = 0.012F;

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

static squall_rectangle reach_of(const squall_take *take, squall_vec3 position, float range)
{
    float ahead = -squall_vec3_dot(position, take->axes.z);
    float across[2];
    float up[2];
    tangents_of(squall_vec3_dot(position, take->axes.x), ahead, range, across);
    tangents_of(squall_vec3_dot(position, take->axes.y), ahead, range, up);
    return (squall_rectangle){pixel_at(across[0], take->spread[0], take->view.width),
                              pixel_at(up[0], take->spread[1], take->view.height),
                              pixel_at(across[1], take->spread[0], take->view.width),
                              pixel_at(up[1], take->spread[1], take->view.height)};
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

void squall_lamps_gather(squall_lamps *lamps, const squall_take *take, const squall_scene *scene)
{
    const squall_frame *frame = take->frame;
    lamps->count = 0;
    for (size_t i = 0; i < frame->light_count; i++) {
        const squall_light *light = frame->lights[i];
        squall_vec3 position = squall_point_from(light->position, take->camera.origin);
        float distance = squall_vec3_length(position) - light->range;
        if (light->range > 0 && distance < frame->fog.far &&
            squall_lens_sees_sphere(&take->camera, position, light->range))
            keep_if_near(lamps, light, distance);
    }
    for (size_t i = 0; i < lamps->count; i++) {
        const squall_light *light = lamps->items[i].light;
        squall_vec3 position = squall_point_from(light->position, take->camera.origin);
        bool spot = light->cone > 0;
        lamps->items[i].reach = reach_of(take, position, light->range);
        lamps->items[i].lamp = (squall_lamp){
            .position = position,
            .per_range_squared = 1 / (light->range * light->range),
            .color = light->color,
            .indoors = take->outdoors ? indoors_at(scene, light->position) : 1,
            .axis = spot ? light->direction : (squall_vec3){0, 0, 0},
            .cone_cosine = spot ? fminf(cosf(squall_radians(light->cone)), 0.99999F) : -2,
        };
    }
}

static bool overlap(squall_rectangle a, squall_rectangle b)
{
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

unsigned squall_lamps_feature(const squall_lamps *lamps, squall_rectangle part)
{
    for (size_t i = 0; i < lamps->count; i++)
        if (overlap(lamps->items[i].reach, part))
            return SQUALL_WITH_LAMPS;
    return 0;
}

static void send_list(const squall_take *take, GLuint program, const squall_lamp *list, size_t count)
{
    squall_uniform_int(take->device, program, "lamp_count", (int)count);
    squall_uniform_vec4s(take->device, program, "lamps", list, count * sizeof *list / sizeof(float[4]));
}

void squall_lamps_send(const squall_lamps *lamps, const squall_take *take, GLuint program,
                       squall_rectangle part)
{
    squall_lamp list[SQUALL_MAX_LAMPS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < lamps->count && count < SQUALL_MAX_LAMPS; i++)
        if (overlap(lamps->items[i].reach, part))
            list[count++] = lamps->items[i].lamp;
    send_list(take, program, list, count ? count : 1); /* The shaders want one, even if it is black. */
}

static void fill_part(const squall_take *take, squall_rectangle part)
{
    take->gl->Enable(GL_SCISSOR_TEST);
    take->gl->Scissor(part.left, part.bottom, part.right - part.left, part.top - part.bottom);
    squall_device_cover_viewport(take->device);
    take->gl->Disable(GL_SCISSOR_TEST);
}

void squall_lamps_light_tiles(const squall_lamps *lamps, squall_take *take)
{
    int width = take->view.width;
    int height = take->view.height;
    int side = lamps->count ? TILE_PIXELS * (height / (TILES_DOWN * TILE_PIXELS) + 1) : width + height;
    for (int bottom = 0; bottom < height; bottom += side) {
        for (int left = 0; left < width; left += side) {
            squall_rectangle tile = {left, bottom, left + side, bottom + side};
            unsigned features = take->lighting_features | squall_lamps_feature(lamps, tile);
            GLuint program = squall_take_use(take, SQUALL_PROGRAM_LIGHTING, features, NULL);
            if (!program)
                return;
            squall_lamps_send(lamps, take, program, tile);
            fill_part(take, tile);
        }
    }
}

void squall_lamps_draw_beams(const squall_lamps *lamps, squall_take *take)
{
    take->gl->Enable(GL_BLEND);
    take->gl->BlendFunc(GL_ONE, GL_ONE);
    for (size_t i = 0; i < lamps->count && i < SQUALL_MAX_LAMPS; i++) {
        const struct squall_lamp_in_view *item = &lamps->items[i];
        bool spot = item->light->cone > 0;
        float thickness = item->light->range / take->frame->fog.far;
        float strength = squall_smoothstep(FAINTEST_HALO, 3 * FAINTEST_HALO, thickness);
        if (strength == 0 || take->frame->camera.underwater || (item->lamp.indoors == 1 && take->outdoors))
            continue;
        GLuint program = squall_take_use(take, SQUALL_PROGRAM_BEAM, spot ? SQUALL_WITH_SPOT : 0, NULL);
        if (!program)
            break;
        squall_lamp lamp = item->lamp;
        lamp.color = squall_color_scale(lamp.color, strength);
        /* A halo is too faint to see beyond half of the range. */
        lamp.per_range_squared *= spot ? 1 : 4;
        send_list(take, program, &lamp, 1);
        fill_part(take, spot ? item->reach : reach_of(take, lamp.position, item->light->range / 2));
    }
    take->gl->Disable(GL_BLEND);
}
