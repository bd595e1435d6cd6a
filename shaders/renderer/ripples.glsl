// Rings that raindrops make, on puddles and on water, and the light that waves focus beneath them.
#include "../common/ripples.glsl"
#include "frame.glsl"

vec2 ripples_in_cells(vec2 at)
{
    return ripples_in_cells(at, frame.wrapped_seconds, frame.rain);
}

// Rings that would be finer than the pixels are left out.
vec2 rain_ripples(vec3 position)
{
    vec2 ground = wrapped_ground(position);
    vec2 slope = ripples_in_cells(ground * 2.0);
#if QUALITY > 0
    slope += ripples_in_cells(ground.yx * 3.0 + 0.37).yx + ripples_in_cells(ground * 1.5 + 17.61);
#endif
    return slope * saturate(frame.rain * 8.0) * saturate(1.3 - length(position) * frame.pixel.y * 40.0);
}

// About 1 on average.
float caustics(vec3 position)
{
    const float REPEAT_METRES = 8.0, DARKEST = 0.6, BRIGHT_LINES = 2.0, SHARPNESS = 4.0;
    vec2 at = wrapped_ground(position) / REPEAT_METRES;
    float one = textureLod(noise_map, at + frame.wrapped_seconds * vec2(0.017, 0.009), 0.0).a;
    float other = textureLod(noise_map, at.yx - frame.wrapped_seconds * vec2(0.013, 0.019), 0.0).a;
    return DARKEST + BRIGHT_LINES * square(square(saturate(1.0 - abs(one - other) * SHARPNESS)));
}
