#include "sky/dome.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

/* Every motion in the shaders repeats within this time, so a float stays exact for ever. */
static const double SECONDS_PERIOD = 3600;

/* A software renderer runs both sides of every branch, so what is absent is left out by a define. */
typedef enum feature {
    NO_FEATURE,
    CUMULUS,
    MARCHED,
    CIRRUS,
    SCUD,
    CLOUDS,
    PICTURES,
    GALAXY,
    LINEAR,
    SOLID,
    MOON
} feature;

static const char *const feature_names[] = {
    "", "CUMULUS", "MARCHED", "CIRRUS", "SCUD", "CLOUDS", "PICTURES", "GALAXY", "LINEAR", "SOLID", "MOON",
};

enum { FEATURES_TO_A_PROGRAM = 4 };

static const struct recipe {
    const char *effect, *vertex, *fragment;
    feature features[FEATURES_TO_A_PROGRAM];
} recipes[SQUALL_PROGRAM_COUNT] = {
    [SQUALL_PROGRAM_TRANSMITTANCE] = {"the air",
                                      "sky/fullscreen.vert",
                                      "sky/atmosphere_transmittance.frag",
                                      {0}},
    [SQUALL_PROGRAM_SCATTERING] = {"the air",
                                   "sky/fullscreen.vert",
                                   "sky/atmosphere_multiscattering.frag",
                                   {0}},
    [SQUALL_PROGRAM_AIR] = {"the air", "sky/fullscreen.vert", "sky/atmosphere_sky_view.frag", {0}},
    [SQUALL_PROGRAM_HAZE] = {"haze", "sky/fullscreen.vert", "sky/atmosphere_haze.frag", {0}},
    [SQUALL_PROGRAM_NOISE] = {"clouds", "sky/fullscreen.vert", "sky/clouds_noise.frag", {0}},
    [SQUALL_PROGRAM_SOLID_NOISE] = {"billows", "sky/fullscreen.vert", "sky/clouds_noise.frag", {SOLID}},
    [SQUALL_PROGRAM_GALAXY] = {"the Milky Way", "sky/fullscreen.vert", "sky/spheres_galaxy.frag", {0}},
    [SQUALL_PROGRAM_CLOUDS] = {"clouds",
                               "sky/clouds.vert",
                               "sky/clouds.frag",
                               {CUMULUS, MARCHED, CIRRUS, SCUD}},
    [SQUALL_PROGRAM_BACKDROP] = {"the sky",
                                 "sky/spheres.vert",
                                 "sky/spheres.frag",
                                 {CLOUDS, PICTURES, GALAXY, LINEAR}},
    [SQUALL_PROGRAM_STARS] = {"stars", "sky/stars.vert", "sky/stars.frag", {CLOUDS, PICTURES, LINEAR}},
    [SQUALL_PROGRAM_SUN] = {"suns", "sky/suns.vert", "sky/suns.frag", {CLOUDS, PICTURES, LINEAR}},
    [SQUALL_PROGRAM_MOON] = {"moons", "sky/suns.vert", "sky/suns.frag", {CLOUDS, PICTURES, LINEAR, MOON}},
    [SQUALL_PROGRAM_STREAKS] = {"bolts and shooting stars",
                                "sky/streaks.vert",
                                "sky/streaks.frag",
                                {CLOUDS, PICTURES, LINEAR}},
    [SQUALL_PROGRAM_AURORA] = {"the aurora",
                               "sky/aurora.vert",
                               "sky/aurora.frag",
                               {CLOUDS, PICTURES, LINEAR}},
    [SQUALL_PROGRAM_SKYLINE] = {"the skyline", "sky/horizon.vert", "sky/horizon_skyline.frag", {LINEAR}},
    [SQUALL_PROGRAM_SMOG] = {"smog", "sky/horizon.vert", "sky/horizon_smog.frag", {LINEAR}},
    [SQUALL_PROGRAM_DOWNPOUR] = {"distant rain", "sky/horizon.vert", "sky/horizon_rain.frag", {LINEAR}},
    [SQUALL_PROGRAM_HEAT_HAZE] = {"heat haze", "sky/horizon.vert", "sky/horizon_heat_haze.frag", {0}},
    [SQUALL_PROGRAM_SUN_RAYS] = {"sun rays", "sky/sun_rays.vert", "sky/sun_rays.frag", {LINEAR}},
    [SQUALL_PROGRAM_FLARE] = {"lens flares", "sky/lens_flare.vert", "sky/lens_flare.frag", {LINEAR}},
};

/* In the order of their texture units. */
static const char *const map_names[SQUALL_MAP_SKY] = {
    "transmittance_lut", "multiscattering_lut", "sky_view_lut", "haze_lut", "cloud_noise", "galaxy_map",
};
static const char *const picture_names[SQUALL_SPHERE_COUNT] = {
    "day_picture",
    "star_picture",
    "cloud_picture",
    "storm_picture",
};

bool squall_dome_has_clouds(const squall_dome *dome)
{
    return dome->outlook.cumulus_alpha > 0 || dome->outlook.cirrus > 0 || dome->outlook.scud > 0;
}

static bool wants(const squall_dome *dome, const squall_drawing *drawing, feature wanted)
{
    const squall_outlook *outlook = &dome->outlook;
    const float *shares = outlook->picture_shares;
    /* The march is slow to compile and the other clouds cost little beside it, so it has one variant. */
    bool marched = outlook->cumulus_alpha > 0 && outlook->quality != SQUALL_QUALITY_LOW;
    const bool wishes[] = {
        [CUMULUS] = outlook->cumulus_alpha > 0,
        [MARCHED] = marched,
        [CIRRUS] = outlook->cirrus > 0 || marched,
        [SCUD] = outlook->scud > 0 || marched,
        [CLOUDS] = squall_dome_has_clouds(dome),
        [PICTURES] = shares[0] + shares[1] + shares[2] + shares[3] > 0,
        [GALAXY] = outlook->starlight > 0 && outlook->overcast < 1,
        [LINEAR] = drawing->view.output == SQUALL_OUTPUT_LINEAR,
        [SOLID] = true,
        [MOON] = true,
    };
    return wishes[wanted];
}

static void bind_maps(const squall_dome *dome, const squall_device *device, GLuint program)
{
    int unit = 0;
    for (int i = 0; i < SQUALL_MAP_SKY; i++)
        squall_uniform_texture(device, program, map_names[i], unit++, dome->maps[i].texture);
    for (int i = 0; i < SQUALL_SPHERE_COUNT; i++)
        squall_uniform_texture(device, program, picture_names[i], unit++, dome->outlook.pictures[i]);
    squall_uniform_texture(device, program, "cloud_map", unit++, dome->maps[dome->cloud_map].texture);
    squall_uniform_int(device, program, "billow_noise", unit);
    device->gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    device->gl.BindTexture(GL_TEXTURE_3D, dome->billow_noise);
}

GLuint squall_dome_use(squall_dome *dome, const squall_drawing *drawing, squall_dome_program program)
{
    const struct recipe *recipe = &recipes[program];
    char defines[128] = "";
    size_t length = 0;
    int variant = 0;
    for (int i = 0; i < FEATURES_TO_A_PROGRAM; i++) {
        if (wants(dome, drawing, recipe->features[i])) {
            variant |= 1 << i;
            length += squall_format(defines + length, sizeof defines - length, "#define %s\n",
                                    feature_names[recipe->features[i]]);
        }
    }
    squall_program *built = &dome->programs[program][variant];
    squall_program_desc desc = {recipe->effect, recipe->vertex, recipe->fragment, defines, NULL};
    if (!squall_drawing_use(drawing, built, &desc))
        return 0;
    squall_outlook_bind(&dome->outlook, drawing->device, built->id);
    squall_uniform_float(drawing->device, built->id, "seconds",
                         (float)squall_wrap(drawing->frame->seconds, SECONDS_PERIOD));
    bind_maps(dome, drawing->device, built->id);
    return built->id;
}

void squall_dome_paint(squall_dome *dome, const squall_drawing *drawing, squall_dome_map map,
                       squall_target_desc desc, squall_dome_program program)
{
    squall_target_aim(&dome->maps[map], drawing->device, desc);
    if (squall_dome_use(dome, drawing, program))
        squall_device_cover_viewport(drawing->device);
}

void squall_dome_draw_triangles(const squall_drawing *drawing, int count)
{
    drawing->device->gl.BindVertexArray(drawing->device->no_vertices);
    drawing->device->gl.DrawArrays(GL_TRIANGLES, 0, 3 * count);
}

void squall_dome_free(squall_dome *dome, const squall_device *device)
{
    for (int program = 0; program < SQUALL_PROGRAM_COUNT; program++)
        for (int variant = 0; variant < SQUALL_VARIANTS; variant++)
            squall_program_free(device, &dome->programs[program][variant]);
    for (int map = 0; map < SQUALL_MAP_COUNT; map++)
        squall_target_free(&dome->maps[map], device);
    device->gl.DeleteTextures(1, &dome->billow_noise);
    device->gl.DeleteBuffers(1, &dome->star_buffer);
    device->gl.DeleteVertexArrays(1, &dome->star_array);
}
