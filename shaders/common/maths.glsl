#include "color.glsl"

const float PI = 3.14159265, TAU = 2.0 * PI;
const float GOLDEN_ANGLE = 2.39996323; // Radians.
const mat2 GOLDEN_ROTATION = mat2(-0.73737, 0.67549, -0.67549, -0.73737);

float saturate(float value)
{
    return clamp(value, 0.0, 1.0);
}

float square(float value)
{
    return value * value;
}

// smoothstep() from 0 to 1, which spares llvmpipe a division.
float smoothstep01(float at)
{
    at = saturate(at);
    return at * at * (3.0 - 2.0 * at);
}

// For a loop's index into an array of four. Mesa would otherwise unroll the loop to that length, and llvmpipe
// then compile and run all four copies.
int no_unroll(int index)
{
    return index & 3;
}

// Falls smoothly from 1 to 0. GLSL leaves smoothstep() undefined when its edges are reversed.
float fade_out(float start, float end, float at)
{
    return 1.0 - smoothstep(start, end, at);
}

// GLSL leaves normalize() undefined for a vector of no length. This gives zero.
vec3 safe_normalize(vec3 vector)
{
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// Level, and at right angles to a direction: the x axis of a billboard there.
vec3 right_of(vec3 direction)
{
    return safe_normalize(cross(direction, vec3(0.0, 1.0, 1e-4)));
}

// The phase function of anisotropy `g`, scaled so that even scattering is 1.
float henyey_greenstein(float cosine, float g)
{
    float base = 1.0 + g * (g - 2.0 * cosine);
    return (1.0 - g * g) * inversesqrt(base) / base;
}

// From clip space to a texture of the screen. `nearest` is the least w.
vec2 screen_uv(vec4 clip, float nearest)
{
    return clip.xy / max(clip.w, nearest) * 0.5 + 0.5;
}

// Vogel's spiral spreads taps evenly over the unit disc: each is a golden angle on from the last.
float vogel_radius(int tap, int taps)
{
    return sqrt((float(tap) + 0.5) / float(taps));
}

vec2 on_circle(float angle)
{
    return vec2(cos(angle), sin(angle));
}

vec2 vogel_spiral(int tap, int taps)
{
    return on_circle(float(tap) * GOLDEN_ANGLE) * vogel_radius(tap, taps);
}

// Evenly spread over 0..1 in any small patch of pixels. From Jimenez, "Next Generation Post Processing in
// Call of Duty: Advanced Warfare" (2014).
float interleaved_gradient_noise(vec2 pixel)
{
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// What to add before storing in eight bits: up to half a level either way.
float dither(vec2 pixel)
{
    return (interleaved_gradient_noise(pixel) - 0.5) * (1.0 / 255.0);
}
