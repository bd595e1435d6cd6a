/* The outlook is a frame's sky, restated as the numbers that the shaders take. It is the whole input
 * of the cached panoramas, so comparing two outlooks says whether those are still good. */
#ifndef SQUALL_SKY_OUTLOOK_H
#define SQUALL_SKY_OUTLOOK_H

#include "sky/drawing.h"

enum { SQUALL_SKY_LIGHTS = 4 };

typedef struct squall_vec4 {
    squall_vec3 xyz;
    float w;
} squall_vec4;

/* The suns and moons that light the air most, rounded so that they seldom change. */
typedef struct squall_air_lights {
    int count;
    squall_vec4 directions[SQUALL_SKY_LIGHTS], colors[SQUALL_SKY_LIGHTS];
} squall_air_lights;

typedef enum squall_sphere_name {
    SQUALL_DAY_SPHERE,
    SQUALL_STAR_SPHERE,
    SQUALL_CLOUD_SPHERE,
    SQUALL_STORM_SPHERE,
    SQUALL_SPHERE_COUNT,
} squall_sphere_name;

/* The shaders under sky/ describe these, as uniforms with the same names. */
typedef struct squall_outlook {
    squall_quality quality;
    squall_air_lights lights;
    squall_vec4 cloud_light_colors[SQUALL_SKY_LIGHTS];
    squall_vec4 key_light, flash, cloud_tint, dusk_glow;
    squall_color fog_color, ambient, deck_color;
    float deck_zenith, overcast, gloom, rain, murk, veil_falloff, pallor;
    float dimming, air_share, night_share, starlight;
    float cumulus_alpha, cirrus, scud;
    struct {
        float base, thickness, threshold, scale;
    } cumulus_shape;
    float cloud_offsets[4][2];
    float picture_shares[SQUALL_SPHERE_COUNT];
    GLuint pictures[SQUALL_SPHERE_COUNT];
    float star_turn[9], catalogue_turn[9], galaxy_from_world[9];
    struct squall_snippet_values snippet; /* As much of it as the panoramas depend on. */
} squall_outlook;

/* Loads the spheres' pictures, when they first show. */
void squall_outlook_read(squall_outlook *outlook, const squall_drawing *drawing);

/* Sets the uniforms of `program`, which must be in use. */
void squall_outlook_bind(const squall_outlook *outlook, const squall_device *device, GLuint program);

/* How far the lights of the night show, 0..1, on day and star spheres with these alphas. */
float squall_outlook_night(const squall_frame *frame, float day, float stars);

/* Fills `lights`, `cloud_light_colors` and `key_light`. */
void squall_outlook_read_lights(squall_outlook *outlook, const squall_frame *frame);

/* In degrees. A sun's direction glides after the clock jumps, so it is that which counts. */
float squall_sun_elevation(squall_vec3 toward);

/* The share of a sun's or moon's disc that is lit. */
float squall_sun_fullness(const squall_sun *sun);

#endif
