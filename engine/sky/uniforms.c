#include "sky/passes.h"

#include "base/maths.h"

#include <string.h>

static const squall_color SNOW_GLOW = {0.72F, 0.85F, 1.1F};      /* A share of the ambient light. */
static const float ALTITUDE_STEP = 0.05F, HIGHEST_ALTITUDE = 40; /* Kilometres. */
static const float LOW_SUN_DECK = 0.36F; /* The share of its light by day that an overcast keeps at sunset. */
static const float MOST_HAZE = 50;
static const float PICTURE_IN_FOG = 0.92F;

/* On the star sphere: toward the galaxy's north pole, and toward its centre. */
static const squall_vec3 GALACTIC_POLE = {-0.198076F, 0.455984F, -0.867666F};
static const squall_vec3 GALACTIC_CENTRE = {-0.873437F, -0.483835F, -0.054876F};

/* A zone with no place on Earth does not turn its stars. This rotation puts the Milky Way across its
 * northern sky. */
static const squall_vec3 FINE_NIGHT = {55, 128, 177};

float squall_sky_blackout(const squall_frame *frame)
{
    return squall_smoothstep(0.4F, 0.1F, frame->brightness);
}

float squall_sky_night(const squall_frame *frame, float day, float stars)
{
    return stars * squall_smoothstep(0.4F, 0, frame->shown_daylight) + day * squall_sky_blackout(frame);
}

/* Snow and fog hide the layers with the sky. */
static float cloud_layer(const squall_frame *frame, squall_sky_layer layer)
{
    return frame->layers[layer] * fminf(frame->sky.day + frame->sky.stars, 1);
}

/* Clear air takes most of its colour from the painted sky behind it, as it does from a procedural one.
 * Otherwise a fog colour that differs from the picture's lies under it as a band. */
static void lean_to_day_picture(squall_sky_uniforms *uniforms, const squall_frame *frame,
                                const squall_picture_summary *picture)
{
    float clear = (1 - uniforms->murk) * squall_smoothstep(0.5F, 1, frame->sky.day + frame->sky.stars);
    uniforms->fog_color =
        squall_color_mix(uniforms->fog_color, squall_color_scale(picture->low_sky, uniforms->dimming),
                         PICTURE_IN_FOG * picture->low_sky_alpha * frame->sky.day * frame->sky.day * clear);
}

/* Each sphere's alpha goes to the uniforms if it is a picture, and to `procedural` if not. */
static void read_spheres(squall_sky_uniforms *uniforms, squall_sky_context *context,
                         float procedural[SQUALL_SPHERE_COUNT])
{
    const squall_sky *sky = &context->frame->sky;
    const squall_sphere *spheres[] = {&sky->day_sphere, &sky->star_sphere, &sky->cloud_sphere,
                                      &sky->storm_sphere};
    float alphas[] = {sky->day, sky->stars, sky->clouds * (1 - sky->storm), sky->clouds * sky->storm};
    /* Cumulus would look pasted on a painted sky, so there a layer of cloud is more of the picture. */
    float *fair = &alphas[SQUALL_CLOUD_SPHERE], *foul = &alphas[SQUALL_STORM_SPHERE];
    if (sky->storm_sphere.source == SQUALL_SPHERE_PICTURE)
        *foul = fmaxf(*foul, cloud_layer(context->frame, SQUALL_LAYER_DARK_CLOUDS) * (1 - *fair));
    if (sky->cloud_sphere.source == SQUALL_SPHERE_PICTURE)
        *fair = fmaxf(*fair, cloud_layer(context->frame, SQUALL_LAYER_CLOUDS) * (1 - *foul));
    for (int i = 0; i < SQUALL_SPHERE_COUNT; i++) {
        if (alphas[i] <= 0 || spheres[i]->source == SQUALL_SPHERE_NONE)
            continue;
        squall_cached_texture picture = {0};
        if (spheres[i]->source == SQUALL_SPHERE_PICTURE)
            picture = squall_texture_cache_get_sphere(&context->resources->pictures, spheres[i]->picture);
        /* The procedural sphere stands in for a picture that is missing. */
        (picture.texture.id ? uniforms->picture_shares : procedural)[i] = alphas[i];
        uniforms->picture_digests[i] = picture.digest;
        context->spheres[i] = picture.texture;
        if (i == SQUALL_DAY_SPHERE && picture.texture.id)
            lean_to_day_picture(uniforms, context->frame, &picture.summary);
        if (i == SQUALL_DAY_SPHERE)
            uniforms->hdr_day = (struct squall_hdr_day){picture.light.cover > 0, (float)picture.blur_level,
                                                        picture.light.ceiling};
    }
}

/* A frame with no field, or one whose picture of clouds is missing, gets a plain field that matches its sky.
 */
static void choose_field(squall_sky_context *context, const float procedural[SQUALL_SPHERE_COUNT])
{
    const squall_frame *frame = context->frame;
    float fair = procedural[SQUALL_CLOUD_SPHERE], foul = procedural[SQUALL_STORM_SPHERE];
    context->field = frame->field;
    if (frame->field && !(fair > 0 && frame->sky.cloud_sphere.source == SQUALL_SPHERE_PICTURE) &&
        !(foul > 0 && frame->sky.storm_sphere.source == SQUALL_SPHERE_PICTURE))
        return;
    if (frame->sky.cloud_sphere.source == SQUALL_SPHERE_PROCEDURAL)
        fair = fmaxf(fair, 0.45F * cloud_layer(frame, SQUALL_LAYER_CLOUDS));
    if (frame->sky.storm_sphere.source == SQUALL_SPHERE_PROCEDURAL)
        foul = fmaxf(foul, 0.8F * cloud_layer(frame, SQUALL_LAYER_DARK_CLOUDS));
    float cover = fminf(fair + foul, 1), deck = squall_smoothstep(0.55F, 1, cover);
    context->plain_column = (squall_weather_column){
        .clouds = {[SQUALL_CLOUDS_CONVECTIVE] = {0.7F * cover * (1 - deck), 1000, 2300, 0},
                   [SQUALL_CLOUDS_LOW] = {deck, 700 - 200 * foul, 1600 + 900 * foul, 0.5F},
                   [SQUALL_CLOUDS_HIGH] = {0.6F * cloud_layer(frame, SQUALL_LAYER_THIN_CLOUDS), 8000, 8600,
                                           0}},
        .gloom = foul};
    context->plain_field =
        (squall_weather_field){.drift = {frame->sky.cloud_drift[0], frame->sky.cloud_drift[1]},
                               .columns = &context->plain_column,
                               .column_count = 1,
                               .zone_sunlight = 1,
                               .zone_cover = cover};
    context->field = &context->plain_field;
}

static void read_stars(squall_sky_uniforms *uniforms, const squall_frame *frame)
{
    squall_basis turn;
    memcpy(&turn, frame->sky.star_turn, sizeof turn);
    memcpy(uniforms->star_turn, &turn, sizeof turn);
    if (turn.x.x == 1 && turn.y.y == 1)
        turn = squall_basis_from_rotation(FINE_NIGHT);
    memcpy(uniforms->catalogue_turn, &turn, sizeof turn);
    squall_vec3 up = squall_basis_apply(&turn, GALACTIC_POLE);
    squall_vec3 back = squall_vec3_scale(squall_basis_apply(&turn, GALACTIC_CENTRE), -1);
    squall_vec3 right = squall_vec3_cross(up, back);
    const float transposed[] = {right.x, up.x, back.x, right.y, up.y, back.y, right.z, up.z, back.z};
    memcpy(uniforms->galaxy_from_world, transposed, sizeof transposed);
}

/* An overcast sky gives the ambient light, so it is as bright as that says, unless murk sets its
 * horizon. Overhead it is three times as bright (CIE), short of glaring; under a storm it is darker,
 * except at night, when that would leave nothing to see. It dims as the sun sinks. */
static void read_deck(squall_sky_uniforms *uniforms, const squall_frame *frame)
{
    float light = squall_color_luminance(frame->ambient);
    squall_color grey = {light * 0.95F, light, light * 1.1F};
    squall_color own = squall_color_mix(grey, frame->ambient, squall_mix(0.8F, 0.3F, frame->shown_daylight));
    own = squall_color_scale(own, squall_mix(0.18F, 0.56F, frame->shown_daylight * frame->shown_daylight));
    uniforms->deck_color = squall_color_mix(own, frame->fog.color, uniforms->murk);
    float horizon = fmaxf(squall_color_luminance(uniforms->deck_color), 1e-6F);
    float zenith = squall_clamp(0.9F / (horizon * squall_gl_exposure(frame)), 1, 3);
    uniforms->deck_zenith =
        squall_mix(zenith, squall_mix(2.4F, 0.36F, frame->shown_daylight), sqrtf(uniforms->gloom));
    float sun = squall_mix(LOW_SUN_DECK, 1, squall_smoothstep(0, 0.6F, uniforms->lights.directions[0].xyz.y));
    sun = squall_mix(1, sun, frame->shown_daylight * uniforms->overcast);
    uniforms->deck_color = squall_color_scale(uniforms->deck_color, sun);
    uniforms->fog_color = squall_color_scale(uniforms->fog_color, sun);
}

/* Picture clouds are painted as they look by day. */
static squall_vec4 picture_cloud_tint(const squall_frame *frame)
{
    squall_color tint = squall_color_mix((squall_color){0.018F, 0.026F, 0.05F}, (squall_color){1, 1, 1},
                                         frame->shown_daylight * frame->shown_daylight);
    tint = squall_color_multiply(
        tint, squall_color_mix((squall_color){1, 1, 1}, (squall_color){1.5F, 0.8F, 0.6F}, frame->shown_dusk));
    tint = squall_color_scale(tint, squall_linear_from_srgb(frame->brightness));
    return (squall_vec4){{tint.r, tint.g, tint.b}, frame->sky.cloud_turn / 360};
}

/* Snow throws the blue of dusk and night back into the air, which would otherwise be a dead grey that is
 * darker than the ground. */
static void light_snowy_air(squall_sky_uniforms *uniforms, const squall_frame *frame)
{
    float share =
        fminf(3 * frame->snow, 1) * uniforms->murk * (1 - frame->shown_daylight * frame->shown_daylight);
    squall_color blue = squall_color_multiply(frame->ambient, SNOW_GLOW);
    blue = squall_color_scale(blue, squall_mix(0.5F, 1, frame->shown_daylight));
    uniforms->fog_color = squall_color_mix(uniforms->fog_color, blue, frame->outdoors ? share : 0);
}

/* No water passes blue alone. A fog colour that does would look like ink. */
static squall_color natural_water(squall_color fog)
{
    return (squall_color){fmaxf(fog.r, 0.03F * fog.b), fmaxf(fog.g, 0.4F * fog.b), fog.b};
}

void squall_sky_uniforms_read(squall_sky_context *context)
{
    squall_sky_uniforms *uniforms = &context->uniforms;
    const squall_frame *frame = context->frame;
    *uniforms = (squall_sky_uniforms){
        .fog_color = frame->camera.underwater ? natural_water(frame->fog.color) : frame->fog.color,
        .ambient = frame->ambient,
        .dimming = squall_linear_from_srgb(frame->brightness),
        .murk = frame->camera.underwater ? 1 : frame->fog.murk,
        .lights.haze = squall_clamp(1 + frame->extra_haze, 0, MOST_HAZE),
        .key_light.xyz.y = 1,
        .snippet = {.shadow_floor = 1, .shadow_gain = 1},
    };
    if (!frame->camera.underwater) {
        float procedural[SQUALL_SPHERE_COUNT] = {0};
        read_spheres(uniforms, context, procedural);
        uniforms->air_share = procedural[SQUALL_DAY_SPHERE] + procedural[SQUALL_STAR_SPHERE];
        uniforms->night_share =
            procedural[SQUALL_STAR_SPHERE] + procedural[SQUALL_DAY_SPHERE] * squall_sky_blackout(frame);
        uniforms->starlight =
            squall_sky_night(frame, procedural[SQUALL_DAY_SPHERE], procedural[SQUALL_STAR_SPHERE]);
        uniforms->milky_way = uniforms->starlight * squall_milky_way_visibility(frame);
        light_snowy_air(uniforms, frame);
        uniforms->veil_falloff = frame->fog.far / 14;
        uniforms->cloud_tint = picture_cloud_tint(frame);
        uniforms->flash = (squall_vec4){
            squall_vec3_normalize(squall_point_from(frame->bolt.top, context->view.eye)), frame->flash};
        uniforms->lightning_origin =
            (squall_vec4){squall_point_from(frame->bolt.top, context->view.eye), sqrtf(frame->flash)};
        squall_sky_uniforms_read_lights(uniforms, frame);

        uniforms->dusk_glow = (squall_vec4){uniforms->lights.directions[0].xyz,
                                            frame->shown_dusk * sqrtf(frame->shown_dusk) * uniforms->dimming};
        read_stars(uniforms, frame);
        choose_field(context, procedural);
        squall_field_read(context);
        /* A storm dims the day only for those under it. */
        float over_storm =
            squall_smoothstep(0, 0.3F, uniforms->gloom) * (1 - uniforms->overcast) *
            squall_smoothstep(0, 1500,
                              uniforms->field.eye_height - fminf(uniforms->field.lowest_cloud, 1e5F));
        uniforms->dimming = squall_mix(uniforms->dimming, 1, over_storm);
        uniforms->lights.altitude =
            ALTITUDE_STEP *
            roundf(squall_clamp(uniforms->field.eye_height / 1000, 0, HIGHEST_ALTITUDE) / ALTITUDE_STEP);
        uniforms->pallor = frame->outdoors ? uniforms->murk * uniforms->murk * (1 - uniforms->overcast) : 0;
        read_deck(uniforms, frame);
    }
    squall_fog_read(context);
}

void squall_sky_uniforms_share(squall_sky_context *context)
{
#define UNIFORM(name) SQUALL_VALUE(#name, context->uniforms.name)
    const squall_gpu_input inputs[] = {
        SQUALL_VALUE("light_count", context->uniforms.lights.count),
        SQUALL_VALUE("light_directions", context->uniforms.lights.directions),
        SQUALL_VALUE("air_directions", context->uniforms.lights.air_directions),
        SQUALL_VALUE("air_colors", context->uniforms.lights.air_colors),
        SQUALL_VALUE("haze", context->uniforms.lights.haze),
        SQUALL_VALUE("sky_steps", context->quality->sky_steps),
        UNIFORM(cloud_light_colors),
        UNIFORM(key_light),
        UNIFORM(flash),
        UNIFORM(lightning_origin),
        SQUALL_VALUE("eye_altitude", context->uniforms.lights.altitude),
        UNIFORM(dusk_glow),
        UNIFORM(cloud_tint),
        UNIFORM(picture_shares),
        SQUALL_VALUE("day_blur", context->uniforms.hdr_day.blur_level),
        SQUALL_VALUE("day_ceiling", context->uniforms.hdr_day.ceiling),
        UNIFORM(fog_color),
        UNIFORM(ambient),
        UNIFORM(deck_color),
        UNIFORM(deck_zenith),
        UNIFORM(overcast),
        UNIFORM(gloom),
        UNIFORM(murk),
        UNIFORM(veil_falloff),
        UNIFORM(pallor),
        UNIFORM(air_share),
        UNIFORM(night_share),
        UNIFORM(starlight),
        UNIFORM(milky_way),
        UNIFORM(star_turn),
        UNIFORM(catalogue_turn),
        UNIFORM(dimming),
        UNIFORM(galaxy_from_world),
    };
    squall_gpu_share(context->gpu, inputs, SQUALL_COUNT(inputs));
}
