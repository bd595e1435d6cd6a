/* Draws a still surface in its own shape: a rectangle, an outline cut from one, or a river's ribbon. */
#include "renderer/waters.h"

#include <string.h>

static const double RIPPLE_REPEAT = 1024; /* Metres: of the widest pattern in water.frag. */

void squall_outline_add_to_pass(const squall_water *water, squall_point origin,
                                squall_outline_uniforms *uniforms, squall_gpu_pass *pass)
{
    if (!water->shape)
        return;
    *uniforms = (squall_outline_uniforms){.count = (float)water->shape->corner_count};
    squall_vec3 centre = squall_point_from(water->position, origin);
    for (size_t i = 0; i < water->shape->corner_count; i++) {
        uniforms->corners[i][0] = centre.x + water->shape->corners[i].x;
        uniforms->corners[i][1] = centre.z + water->shape->corners[i].z;
    }
    pass->variant |= SQUALL_WITH_OUTLINE;
    SQUALL_PASS_ADD(pass, SQUALL_VALUE("outline", uniforms->corners),
                    SQUALL_VALUE("outline_count", uniforms->count));
}

static void draw_reach(const squall_render_context *context, const squall_water *water,
                       const squall_frustum *frustum, squall_gpu_pass pass)
{
    const squall_water_shape *shape = water->shape;
    float banks[SQUALL_MAX_WATER_CORNERS][4] = {{0}};
    float metres =
        (float)squall_wrap(shape->downstream - shape->flow * context->frame->seconds, RIPPLE_REPEAT);
    for (size_t i = 0; i < shape->corner_count; i++) {
        const squall_vec3 *corner = &shape->corners[i];
        if (i > 0 && i % 2 == 0)
            metres += hypotf(corner[0].x + corner[1].x - corner[-2].x - corner[-1].x,
                             corner[0].z + corner[1].z - corner[-2].z - corner[-1].z) /
                      2;
        squall_vec3 place = squall_point_from(squall_point_add(water->position, *corner), frustum->origin);
        memcpy(banks[i], (float[]){place.x, place.y, place.z, metres}, sizeof banks[i]);
    }
    pass.vertex = "renderer/water_shapes.vert";
    pass.variant |= SQUALL_WITH_RIVER;
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", frustum->drawn_clip), SQUALL_VALUE("banks", banks),
                    SQUALL_FLOATS("bank_count", (float)shape->corner_count));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu,
                    &(squall_gpu_geometry){SQUALL_TRIANGLE_STRIP, .count = shape->corner_count});
}

void squall_water_draw_still(const squall_render_context *context, const squall_water *water,
                             const squall_frustum *frustum, squall_gpu_pass pass)
{
    if (squall_is_river(water->shape)) {
        draw_reach(context, water, frustum, pass);
        return;
    }
    squall_outline_uniforms outline;
    squall_outline_add_to_pass(water, frustum->origin, &outline, &pass);
    squall_render_rectangle(context, pass, frustum, water->position, water->size);
}
