// The sky's uniforms, which restate the frame, and what all the sky's shaders share.
#include "../common/snippet.glsl"
#include "view.glsl"

uniform vec3 fog_color, ambient;
uniform vec3 deck_color;   // Of an overcast sky, at the horizon.
uniform float deck_zenith; // How many times as bright it is overhead.
uniform float overcast, gloom, murk;
uniform float veil_falloff;    // How quickly murk thins above the horizon.
uniform float pallor;          // How far dust, smog or snow in the air washes out an open sky.
uniform float dimming;         // The share of the suns' light that the weather leaves.
uniform float air_share;       // The procedural spheres' alpha, day and night together.
uniform float night_share;     // The procedural night's alone.
uniform float starlight;       // How far the procedural stars are out.
uniform float seconds;         // Wraps after an hour.
uniform vec4 picture_shares;   // The alphas of the spheres that are pictures, in the order below.
uniform vec4 flash;            // Toward the lightning, and its strength.
uniform vec4 lightning_origin; // From the eye, and its strength there.
uniform vec4 dusk_glow;        // Toward the sun, and how near it is to rising or setting.
uniform vec4 key_light;        // Toward the sun or moon that lights the clouds.
uniform float eye_altitude;    // Kilometres above ground level.
uniform int light_count;
uniform sampler2D haze_lut, smooth_day_lut, cloud_noise;

const int DAY_SPHERE = 0, STAR_SPHERE = 1, CLOUD_SPHERE = 2, STORM_SPHERE = 3;
const vec3 FLASH_COLOR = vec3(0.72, 0.76, 1.0);

// A glow that is 1 along `axis`, and about 1 / sqrt(sharpness) radians wide.
float spherical_gaussian(vec3 direction, vec3 axis, float sharpness)
{
    return exp(sharpness * (dot(direction, axis) - 1.0));
}

vec3 panorama_direction(vec2 uv)
{
    float azimuth = (uv.x - 0.5) * TAU;
    float up = uv.y * uv.y;
    return normalize(mix(vec3(sin(azimuth), 0.0, -cos(azimuth)), vec3(0.0, 1.0, 0.0), up));
}

// The share of the sky in a direction that the weather's own fog hides.
float veil(vec3 direction)
{
    float height = max(direction.y, 0.0) * veil_falloff;
    return murk * exp(-height * height / (1.5 + height));
}

vec3 present(vec3 color)
{
#ifdef LINEAR
    return color;
#else
    return squall_present(color);
#endif
}

// The same, and dithered when it leads to eight bits.
vec3 present_pixel(vec3 color, vec2 pixel)
{
    const float DITHER_LEVELS = 1.5;
#ifdef LINEAR
    return color;
#else
    return present(color) + (squall_exposure > 0.0 ? DITHER_LEVELS * dither(pixel) : 0.0);
#endif
}

// What to add to the target for light that shines over something as bright as `behind`. Encoded
// values do not simply add.
vec3 present_glow(vec3 light, vec3 behind)
{
    return present(behind + light) - present(behind);
}
