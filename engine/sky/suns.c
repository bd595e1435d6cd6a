/* Each sun or moon is a square that holds its disc or picture and the halo around it. The shader
 * looks up the sky behind and the clouds before it, so the order of the spheres holds although they
 * are drawn already, and a moon's dark side hides stars but not the daytime sky. */
#include "sky/passes.h"

#include "base/maths.h"

static const float WIDEST_DEGREES = 150;

static void draw_sun(const squall_drawing *drawing, GLuint program, const squall_sun *sun)
{
    const squall_device *device = drawing->device;
    device->gl.ActiveTexture(GL_TEXTURE0 + SQUALL_PICTURE_UNIT);
    squall_texture picture =
        squall_textures_get(drawing->textures, device, sun->picture, GL_CLAMP_TO_EDGE, SQUALL_STAND_IN_SPOT);
    bool shaded = sun->moon && (picture.is_stand_in || !sun->picture_has_phase);
    squall_uniform_texture(device, program, "picture", SQUALL_PICTURE_UNIT, picture.id);
    squall_uniform_int(device, program, "has_picture", !picture.is_stand_in);
    squall_uniform_int(device, program, "solid", picture.has_alpha);
    squall_uniform_int(device, program, "shaded", shaded);
    squall_uniform_float(device, program, "phase_angle", 2 * SQUALL_PI * sun->phase);
    squall_uniform_float(device, program, "fullness", squall_sun_fullness(sun));
    squall_uniform_float(device, program, "radius",
                         tanf(squall_radians(fminf(sun->size, WIDEST_DEGREES) / 2)));
    squall_uniform_float(device, program, "strength", sun->alpha);
    squall_uniform_vec3(device, program, "toward", sun->direction);
    squall_uniform_color(device, program, "color", sun->color);
    squall_dome_draw_triangles(drawing, 2);
}

static bool shows(const squall_sun *sun)
{
    return sun->alpha > 0 && sun->size > 0 && squall_sun_elevation(sun->direction) > -sun->size / 2 - 2;
}

void squall_suns_draw(squall_dome *dome, const squall_drawing *drawing)
{
    const squall_frame *frame = drawing->frame;
    if (dome->outlook.overcast >= 1)
        return;
    /* Moons come second, because they pass in front. */
    for (int moons = 0; moons < 2; moons++) {
        for (size_t i = 0; i < frame->sun_count; i++) {
            const squall_sun *sun = frame->suns[i];
            if (sun->moon != moons || !shows(sun))
                continue;
            if (sun->moon)
                squall_dome_need_noise(dome, drawing);
            GLuint program =
                squall_dome_use(dome, drawing, sun->moon ? SQUALL_PROGRAM_MOON : SQUALL_PROGRAM_SUN);
            if (!program)
                continue;
            squall_drawing_aim(drawing);
            draw_sun(drawing, program, sun);
        }
    }
}
