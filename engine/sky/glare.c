/* Lens flares and sun rays. Their vertex shaders look at the depth texture and the sky map to see how
 * much of the sun is in the open, so nothing is read back and nothing lags a frame behind. */
#include "sky/passes.h"

#include "base/maths.h"

enum { FEWEST_RAYS = 3, MOST_RAYS = 6 };

static GLuint use_for_sun(squall_dome *dome, const squall_drawing *drawing, squall_dome_program which,
                          const squall_sun *sun)
{
    GLuint program = squall_dome_use(dome, drawing, which);
    if (!program)
        return 0;
    squall_uniform_vec3(drawing->device, program, "toward", sun->direction);
    squall_uniform_float(drawing->device, program, "radius",
                         squall_radians(squall_clamp(sun->size / 2, 0.5F, 5)));
    squall_drawing_aim(drawing);
    drawing->device->gl.Disable(GL_DEPTH_TEST);
    return program;
}

static void draw_flare(squall_dome *dome, const squall_drawing *drawing, const squall_sun *sun)
{
    const squall_device *device = drawing->device;
    GLuint program = use_for_sun(dome, drawing, SQUALL_PROGRAM_FLARE, sun);
    for (size_t i = 0; program && i < sun->flare_element_count && i < SQUALL_MAX_FLARE_ELEMENTS; i++) {
        const squall_flare_element *element = sun->flare_elements[i];
        device->gl.ActiveTexture(GL_TEXTURE0 + SQUALL_PICTURE_UNIT);
        squall_texture picture = squall_textures_get(drawing->textures, device, element->picture,
                                                     GL_CLAMP_TO_EDGE, SQUALL_STAND_IN_SPOT);
        squall_uniform_texture(device, program, "picture", SQUALL_PICTURE_UNIT, picture.id);
        squall_uniform_float(device, program, "lit_height", picture.lit_height);
        squall_uniform_float(device, program, "size", element->size);
        squall_uniform_float(device, program, "offset", element->offset);
        squall_uniform_color(
            device, program, "color",
            squall_color_scale(squall_color_multiply(element->color, sun->color), sun->flare));
        squall_dome_draw_triangles(drawing, 2);
    }
}

void squall_flares_draw(squall_dome *dome, const squall_drawing *drawing)
{
    if (!drawing->view.depth_texture || dome->outlook.overcast >= 1)
        return;
    for (size_t i = 0; i < drawing->frame->sun_count; i++) {
        const squall_sun *sun = drawing->frame->suns[i];
        if (sun->flare > 0 && sun->flare_element_count && squall_drawing_sees(drawing, sun->direction))
            draw_flare(dome, drawing, sun);
    }
}

void squall_sun_rays_draw(squall_dome *dome, const squall_drawing *drawing)
{
    const squall_frame *frame = drawing->frame;
    float strength = frame->layers[SQUALL_LAYER_SUN_RAYS];
    if (strength <= 0 || dome->outlook.overcast >= 1)
        return;
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        if (sun->moon || sun->alpha <= 0 || squall_color_luminance(sun->light) <= 0)
            continue;
        GLuint program = use_for_sun(dome, drawing, SQUALL_PROGRAM_SUN_RAYS, sun);
        if (!program)
            return;
        /* With no depth texture to soften them, they show only against the sky. */
        if (!drawing->view.depth_texture)
            drawing->device->gl.Enable(GL_DEPTH_TEST);
        squall_uniform_float(drawing->device, program, "count", squall_mix(FEWEST_RAYS, MOST_RAYS, strength));
        squall_uniform_color(drawing->device, program, "color",
                             squall_color_scale(sun->light, sun->alpha * sqrtf(strength)));
        squall_dome_draw_triangles(drawing, MOST_RAYS);
    }
}
