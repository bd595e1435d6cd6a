/* Lens flares. Their vertex shader looks at the depth texture and the sky map to see how
 * much of the sun is in the open, so nothing is read back and nothing lags a frame behind. */
#include "sky/passes.h"

#include "base/maths.h"

static float radius_of(const squall_sun *sun)
{
    return squall_radians(squall_clamp(sun->size / 2, 0.5F, 5));
}

static bool in_view(const squall_sky_context *context, squall_vec3 toward)
{
    float clip[4];
    for (int row = 0; row < 4; row++) {
        const float *matrix = context->clip_from_world + row;
        clip[row] = matrix[0] * toward.x + matrix[4] * toward.y + matrix[8] * toward.z;
    }
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
}

static void draw_element(squall_sky_context *context, const squall_sun *sun,
                         const squall_flare_element *element)
{
    squall_cached_texture sprite = squall_sky_sprite(context, element->picture);
    squall_color color = squall_color_scale(squall_color_multiply(element->color, sun->color), sun->flare);
    squall_gpu_pass pass = squall_sky_pass(context, "lens flares", "sky/lens_flare.vert",
                                           "sky/lens_flare.frag", SQUALL_SKY_LINEAR);
    pass.state.depth_test = SQUALL_DEPTH_OFF;
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("toward", sun->direction), SQUALL_FLOATS("radius", radius_of(sun)),
                    SQUALL_TEXTURE("picture", &sprite.texture),
                    SQUALL_VALUE("lit_height", sprite.summary.lit_height),
                    SQUALL_VALUE("size", element->size), SQUALL_VALUE("offset", element->offset),
                    SQUALL_VALUE("color", color));
    squall_sky_draw(context, &pass, 2);
}

void squall_lens_flares_draw(squall_sky_context *context)
{
    if (!context->view.depth_texture || context->panorama_face || context->uniforms.overcast >= 1 ||
        context->frame->camera.underwater)
        return;
    for (size_t i = 0; i < context->frame->sun_count; i++) {
        const squall_sun *sun = context->frame->suns[i];
        if (sun->flare <= 0 || !in_view(context, sun->direction))
            continue;
        for (size_t j = 0; j < sun->flare_element_count && j < SQUALL_MAX_FLARE_ELEMENTS; j++)
            draw_element(context, sun, sun->flare_elements[j]);
    }
}
