/* From a ribbon's points to a band of triangles. */
#include "sky/particles_billboard.h"

/* A point's two edges. Returns false if it is too faint to see. */
static bool write_edges(const squall_particle_model *model, const squall_sky_context *context,
                        const squall_ribbon_point *point, squall_vec3 *side, squall_particle_vertex edges[2])
{
    const squall_particle_look *look = &model->batch->look;
    bool band = !model->texture.name, faces_camera = squall_vec3_dot(point->across, point->across) == 0;
    squall_vec3 at = squall_vec3_add(model->origin, point->position), ray = squall_vec3_normalize(at);
    squall_vec3 across =
        faces_camera ? squall_vec3_normalize(squall_vec3_cross(point->tangent, ray)) : point->across;
    /* Where its path doubles back in the view, the band must not twist. */
    if (squall_vec3_dot(across, across) > 0)
        *side = squall_vec3_scale(across, faces_camera && squall_vec3_dot(across, *side) < 0 ? -1 : 1);

    float distance = squall_vec3_length(at), half = point->width * (band ? SQUALL_DOT_RADIUS : 0.5F);
    float least = SQUALL_LEAST_RADIUS * context->pixel_angle * distance;
    squall_particle_vertex middle = {.v = band ? 0 : point->along,
                                     .color = squall_color_scale(point->color, look->glow),
                                     .alpha = point->alpha *
                                              squall_particle_fade(model, point->position, distance)};
    if (half < least) {
        middle.alpha *= half / least;
        half = least;
    }
    if (look->lit)
        middle.color = squall_color_multiply(
            middle.color, squall_particle_lighting_at(&model->lighting, at, ray, middle.sun_share));
    for (int i = 0; i < 2; i++) {
        edges[i] = middle;
        edges[i].position = squall_vec3_add(at, squall_vec3_scale(*side, i ? half : -half));
        edges[i].u = i ? 1 : band ? -1 : 0;
    }
    return middle.alpha * fmaxf(look->glow, 1) >= SQUALL_FAINTEST_ALPHA;
}

size_t squall_particle_ribbon(const squall_particle_model *model, const squall_sky_context *context,
                              size_t index, squall_particle_vertex *vertices)
{
    squall_ribbon_point points[SQUALL_MAX_RIBBON_POINTS];
    size_t point_count = squall_particle_batch_ribbon(model->batch, index, points), count = 0;
    squall_particle_vertex edges[2][2];
    squall_vec3 side = {0};
    bool showed = false;
    for (size_t i = 0; i < point_count; i++) {
        squall_particle_vertex *now = edges[i % 2], *before = edges[1 - i % 2];
        bool shows = write_edges(model, context, &points[i], &side, now);
        if (i > 0 && (shows || showed)) {
            const squall_particle_vertex *corners[] = {&before[0], &before[1], &now[0],
                                                       &now[0],    &before[1], &now[1]};
            for (size_t corner = 0; corner < SQUALL_COUNT(corners); corner++)
                vertices[count++] = *corners[corner];
        }
        showed = shows;
    }
    return count;
}
