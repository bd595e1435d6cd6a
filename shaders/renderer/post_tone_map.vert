#version 330 core
// Covers the viewport, and passes its uniforms on, for the reason in flat_uniforms.glsl.
#include "../common/vertices.glsl"

uniform float vignette;
uniform vec4 exposure_and_nightfall; // The first has the look's exposure and white balance in it.
out vec2 uv, off_centre;             // The square of the second is what the vignette takes.
flat out vec3 gain;
flat out float nightfall;

void main()
{
    uv = fullscreen_uv();
    off_centre = (uv - 0.5) * sqrt(vignette);
    gain = exposure_and_nightfall.rgb;
    nightfall = exposure_and_nightfall.a;
    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
}
