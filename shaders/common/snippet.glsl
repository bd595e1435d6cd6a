// Makes geometry match Squall's sky. Positions are in metres from the eye, along the world's axes, and
// colours are linear. Every function works in any shader stage, and reads at most five texels.
// Constants are in lower case, to keep clear of a host's macros.
#include "color.glsl"

#ifdef SQUALL_FLAT_UNIFORMS // Squall's own vertex shaders may pass the values on.
flat in vec4 squall_flat_values[6];
#define squall_values squall_flat_values
#else
uniform vec4 squall_values[6];
#endif
uniform sampler2D squall_sky_map; // Three bands: panoramas of the haze and of the whole sky, and the ground.
uniform sampler2D squall_shadow_map; // The clouds' shadows around the eye.

#define squall_fog_color squall_values[0].rgb
#define squall_exposure squall_values[0].a // 0 for linear output.
#define squall_fog_near squall_values[1].x
#define squall_fog_per_metre squall_values[1].y
#define squall_murk squall_values[1].z
#define squall_fog_color_share squall_values[1].w // How far it takes the place of the haze's colour.
#define squall_mist_per_metre squall_values[2].x
#define squall_mist_eye_height squall_values[2].y  // In scale heights, from where mist is thickest.
#define squall_air_blueness squall_values[2].z     // The share of its scattering that is Rayleigh's.
#define squall_panorama_margin squall_values[2].w  // Half a row.
#define squall_shadow_heights squall_values[3].xyz // From the eye: where each of the map's channels ends.
#define squall_shadow_floor squall_values[3].w
#define squall_shadow_slant squall_values[4].xy // Metres toward the light, for each metre up.
#define squall_shadow_gain squall_values[4].z
#define squall_wetness squall_values[4].w
#define squall_snow_cover squall_values[5].x
#define squall_eye_height squall_values[5].y // Above ground level.
#define squall_wet_top squall_values[5].z    // Likewise: nothing has fallen above it.
#define squall_air_per_metre squall_values[5].w

#ifdef SQUALL_HOST // Its sky map has the shelter's heights above those bands.
uniform vec4
    squall_shelter_values; // The eye, from the shelter map's corner; and the bands' share of the map.
#define squall_band_height (squall_shelter_values.w * (1.0 / 3.0))
#else
#define squall_band_height (1.0 / 3.0)
#endif

// Turns from north, either way. The polynomial is 4.4.49 in Abramowitz and Stegun, good to 1e-5 radians, and
// costs a software renderer half what atan() does.
float squall_bearing(vec3 direction)
{
    const float turns_per_radian = 0.15915494;
    float across = abs(direction.x), along = abs(direction.z) + 1e-9;
    float t = (across - along) / (across + along), s = t * t;
    float angle = t * (0.9998660 + s * (-0.3302995 + s * (0.1801410 + s * (-0.0851330 + s * 0.0208351))));
    float turns = 0.125 + angle * turns_per_radian;
    turns = direction.z > 0.0 ? 0.5 - turns : turns;
    return direction.x < 0.0 ? -turns : turns;
}

// A panorama runs from the horizon to the zenith, with most of its rows near the horizon. A direction may be
// of any length.
vec2 squall_panorama_uv(vec3 direction)
{
    float up = max(direction.y, 1e-9);
    return vec2(0.5 + squall_bearing(direction), sqrt(up / (up + length(direction.xz))));
}

vec4 squall_panorama(vec3 direction, float with_clouds)
{
    vec2 uv = squall_panorama_uv(direction);
    uv.y = (with_clouds + clamp(uv.y, squall_panorama_margin, 1.0 - squall_panorama_margin)) *
           squall_band_height;
    return textureLod(squall_sky_map, uv, 0.0);
}

vec3 squall_sky_color(vec3 direction)
{
    return squall_panorama(direction, 1.0).rgb;
}

#include "fog.glsl"

const float squall_shadow_knee = 2500.0; // Metres from the eye within which half of the shadow map lies.

// The share of the sun's light that passes the convective, the low and the higher clouds.
vec3 squall_cloud_transmittances(vec3 position)
{
    const float softness = 250.0; // Metres of height over which a place climbs out of their shadows.
    vec2 place = position.xz - squall_shadow_slant * position.y;
    vec2 uv = 0.5 + 0.5 * place / (abs(place) + squall_shadow_knee);
#if defined(SQUALL_HOST) && defined(SQUALL_FROXELS) // They lie in a corner of the froxels' map.
    uv = min(uv, 0.99) * squall_shadow_map_scale;
#endif
    vec3 passed = textureLod(squall_shadow_map, uv, 0.0).rgb;
    return mix(passed, vec3(1.0), clamp((position.y - squall_shadow_heights) / softness + 1.0, 0.0, 1.0));
}

// It multiplies the frame's suns, which a zone-wide deck has dimmed already. So over such a deck it passes 1.
float squall_cloud_shadow(vec3 position)
{
    vec3 passed = squall_cloud_transmittances(position);
    return max(passed.x * passed.y * passed.z, squall_shadow_floor) * squall_shadow_gain;
}

// The wetness and the snow cover of open ground at a place. It mirrors engine/base/ground_weather.c.
vec2 squall_ground_at(vec3 position)
{
    const float knee = 1000.0, sleet_depth = 100.0, top_softness = 0.25; // Metres, metres, and a share.
    vec2 uv = 0.5 + 0.5 * position.xz / (abs(position.xz) + knee);
    uv = clamp(uv, squall_panorama_margin, 1.0 - squall_panorama_margin);
    vec4 ground = textureLod(squall_sky_map, vec2(uv.x, (2.0 + uv.y) * squall_band_height), 0.0);
    float height = squall_eye_height + position.y;
    float frozen = smoothstep(-0.5, 0.5, (height - ground.a) / sleet_depth);
    float reached = 1.0 - smoothstep(1.0 - top_softness, 1.0, height / squall_wet_top);
    return vec2(ground.r * (1.0 - frozen), max(ground.g, ground.b * frozen)) * reached;
}

struct squall_surface {
    vec3 position, normal;
    vec3 albedo, metal;               // What it scatters, and what it mirrors as a metal does.
    float roughness, metal_roughness; // The first is of its polish, or of the water that lies over both.
    float occlusion;                  // The share of the ambient light that arrives.
    float clear;                      // The share of it that is glass.
    float foliage;                    // 1 for leaves and grass, which let light through.
    float level;                      // 1 where water would stand.
};

squall_surface squall_surface_of(vec3 position, vec3 normal, vec3 albedo, float roughness)
{
    return squall_surface(position, normal, albedo, vec3(0.0), roughness, roughness, 1.0, 0.0, 0.0, 0.0);
}

// Water traps light in a porous surface, which makes it darker and deeper in colour. It leaves a smooth film
// on any; then puddles form. What is rough is taken to be porous, after Lagarde, "Water drop 3b" (2013).
// `exposed` is the share of the rain that arrives. `noise` is about 0.5: slopes in red and green, broad
// blotches in blue, and finer ones in alpha. `ripples` is the slope of the raindrops' rings.
void squall_wet_surface(inout squall_surface surface, float wetness, float exposed, vec4 noise, vec2 ripples)
{
    const float soak_rate = 3.0, upward_bias = 0.3, foliage_shedding = 0.45;
    const float wet_black = 0.42, wet_saturation = 0.5, damp_darkening = 0.25, puddle_darkening = 0.3;
    const float wet_roughness = 0.26, wet_leaf_roughness = 0.5, damp_gloss = 0.1, puddle_roughness = 0.06;
    const float puddle_depth = 0.66, puddle_edge = 22.0, damp_edge = 7.0; // In, and per unit of, the noise.
    const float sealed_roughness = 0.25, porous_roughness = 0.65, sealed_film = 0.06;
    float wet = exposed * clamp(wetness * soak_rate - noise.a, 0.0, 1.0) *
                (1.0 - upward_bias + upward_bias * surface.normal.y);
    // Water finds bare ground before grass, and the dark cracks of a texture before its stones.
    float green = clamp((surface.albedo.g / (surface.albedo.r + 0.01) - 1.0) * 2.5, 0.0, 1.0);
    float ground = noise.b + 0.25 * noise.a + 0.3 * green + 0.3 * squall_luminance(surface.albedo) - 0.06;
    float water = exposed * surface.level * sqrt(clamp(wetness * 2.0 - 1.0, 0.0, 1.0)) * puddle_depth;
    float puddle = clamp((water - ground) * puddle_edge, 0.0, 1.0);
    float damp = clamp((water - ground) * damp_edge + 0.8, 0.0, 1.0) * clamp(water * 8.0, 0.0, 1.0);

    float porosity = clamp(
        (surface.roughness - sealed_roughness) * (1.0 / (porous_roughness - sealed_roughness)), 0.0, 1.0);
    float soaked = wet * porosity * (1.0 - foliage_shedding * surface.foliage);
    surface.albedo *= mix(vec3(1.0), wet_black + wet_saturation * surface.albedo, soaked);
    surface.albedo *= 1.0 - damp_darkening * damp - puddle_darkening * puddle;
    surface.albedo += puddle * 0.5 * dot(ripples, ripples);
    float film = mix(wet_roughness, wet_leaf_roughness, max(green, surface.foliage)) - damp_gloss * damp;
    film = mix(sealed_film, film, porosity);
    surface.roughness =
        mix(mix(surface.roughness, min(surface.roughness, film), wet), puddle_roughness, puddle);
    surface.normal = normalize(mix(surface.normal, vec3(ripples.x, 1.0, ripples.y), puddle));
}

// Snow settles on level ground first, and never on a wall. `crumbs` is a finer noise, about 0.
void squall_snow_surface(inout squall_surface surface, float cover, float exposed, vec4 noise, float crumbs)
{
    const float steepest = 0.15, gentle = 0.75; // The normal's y where snow starts to lie, and all does.
    const float depth = 1.15, edge = 5.0, foliage_shedding = 0.35, snow_roughness = 0.7;
    const vec3 snow_albedo = vec3(0.92, 0.93, 0.94), mottling = vec3(0.2, 0.16, 0.09);
    float hold = smoothstep(steepest, gentle, surface.normal.y) * (1.0 - foliage_shedding * surface.foliage);
    float bare =
        0.1 + 0.35 * noise.b + 0.35 * noise.a - 0.3 * squall_luminance(surface.albedo) + 0.5 * crumbs;
    float snow = clamp((cover * exposed * hold * depth - max(bare, 0.02)) * edge, 0.0, 1.0);
    surface.albedo = mix(surface.albedo, snow_albedo - mottling * (0.5 * noise.a + noise.b), snow);
    surface.metal *= 1.0 - snow;
    surface.clear *= 1.0 - snow;
    surface.roughness = mix(surface.roughness, snow_roughness, snow);
    vec3 drift = vec3(noise.r - 0.5, 1.0, noise.g - 0.5);
    surface.normal = normalize(surface.normal + snow * surface.level * drift);
}

// The share of its surroundings that a surface mirrors: Fresnel's term, dulled by roughness.
float squall_reflectance(squall_surface surface, vec3 to_eye)
{
    const float head_on = 0.04, at_grazing = 0.9, foliage_dulling = 0.7;
    float gloss = 1.0 - surface.roughness;
    float grazing = gloss * (1.0 - clamp(dot(surface.normal, to_eye), 0.0, 1.0));
    return gloss * (head_on + at_grazing * grazing * grazing * grazing * gloss) *
           (1.0 - foliage_dulling * surface.foliage);
}

const float squall_film_gain = 1.6, squall_toe_lift = 0.11, squall_toe_width = 0.19;

// What is too bright for one channel spills into the others.
vec3 squall_crosstalk(vec3 color)
{
    const float share = 0.03;
    color = max(color, 0.0);
    return color + share * max(dot(color, vec3(0.333)) - 1.0, 0.0);
}

// From exposed linear light to sRGB, through a film's toe and shoulder. Each channel saturates by
// itself, so that a bright orange turns yellow and then white.
vec3 squall_tone_map(vec3 color)
{
    color = squall_crosstalk(color);
    color = 1.0 - exp(-squall_film_gain * color * (color + squall_toe_lift) / (color + squall_toe_width));
    return squall_srgb_from_linear(max(color, 0.0));
}

vec3 squall_present(vec3 color)
{
    return squall_exposure > 0.0 ? squall_tone_map(color * squall_exposure) : color;
}
