// The gusts that the simulation reports. It mirrors engine/base/gusts.c.
#include "frame.glsl"

// Nearly a cosine, of a phase in turns. After Sousa, "Vegetation Procedural Animation and Shading in Crysis".
vec4 smooth_triangle_wave(vec4 phase)
{
    vec4 saw = abs(fract(phase) * 2.0 - 1.0);
    return saw * saw * (6.0 - 4.0 * saw) - 1.0;
}

// The wind at a place, over the steady wind: along that, and to its right.
vec2 gust_at(vec2 ground)
{
    const vec4 EAST = vec4(4.0, -6.0, 22.0, 9.0) / 1024.0, SOUTH = vec4(3.0, 9.0, -9.0, 47.0) / 1024.0;
    const vec4 SPEED_WEIGHTS = vec4(0.38, 0.3, 0.2, 0.12), VEER_WEIGHTS = vec4(0.12, -0.14, 0.06, -0.03);
    vec4 phase = EAST * ground.x + SOUTH * ground.y - gust_phases;
    return vec2(1.0, 0.0) + gust_strength * vec2(dot(SPEED_WEIGHTS, smooth_triangle_wave(phase)),
                                                 dot(VEER_WEIGHTS, smooth_triangle_wave(phase + 0.25)));
}
