// What the frame says about the sky, as squall_outlook puts it, and what all the sky's shaders share.
#include "../common/snippet.glsl"
#include "view.glsl"

const float PI = 3.14159265;

uniform vec3 fog_color, ambient;
uniform vec3 deck_color;   // Of an overcast sky, at the horizon.
uniform float deck_zenith; // How many times as bright it is overhead.
uniform float overcast, gloom, rain, murk;
uniform float veil_falloff;  // How quickly murk thins above the horizon.
uniform float pallor;        // How far dust, smog or snow in the air washes out an open sky.
uniform float dimming;       // The share of the suns' light that the weather leaves.
uniform float air_share;     // The procedural spheres' alpha, day and night together.
uniform float night_share;   // The procedural night's alone.
uniform float starlight;     // How far the procedural stars are out.
uniform float seconds;       // Wraps after an hour.
uniform vec4 picture_shares; // The alphas of the day, star, cloud and storm spheres that are pictures.
uniform vec4 flash;          // Toward the lightning, and its strength.
uniform vec4 dusk_glow;      // Toward the sun, and how near it is to rising or setting.
uniform vec4 key_light;      // Toward the sun or moon that lights the clouds.

const vec3 FLASH_COLOR = vec3(0.72, 0.76, 1.0);

float luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Falls smoothly from 1 to 0. GLSL leaves smoothstep() undefined when its edges are reversed.
float fade_out(float start, float end, float at)
{
    return 1.0 - smoothstep(start, end, at);
}

// Henyey and Greenstein's, scaled so that even scattering is 1.
float phase(float cosine, float forwardness)
{
    float base = 1.0 + forwardness * (forwardness - 2.0 * cosine);
    return (1.0 - forwardness * forwardness) * inversesqrt(base) / base;
}

vec3 panorama_direction(vec2 place)
{
    float azimuth = (place.x - 0.5) * 2.0 * PI;
    float up = place.y * place.y;
    return vec3(sin(azimuth), 0.0, -cos(azimuth)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
}

// The share of the sky in a direction that the weather's own fog hides.
float veil(vec3 direction)
{
    float height = max(direction.y, 0.0) * veil_falloff;
    return murk * exp(-height * height / (1.5 + height));
}

// Evenly spread over 0..1 in any small patch of pixels (Jimenez's interleaved gradient noise).
float pixel_noise(vec2 pixel)
{
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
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
    return present(color) + (squall_values[0].a > 0.0 ? (pixel_noise(pixel) - 0.5) * (1.5 / 255.0) : 0.0);
}

// What to add to the target for light that shines over something as bright as `behind`. Encoded
// values do not simply add.
vec3 present_glow(vec3 light, vec3 behind)
{
    return present(behind + light) - present(behind);
}
