#version 330 core
// Looks each sRGB colour up in the look's cube.
uniform sampler2D unfiltered_source;
uniform sampler3D color_cube;
in vec2 uv;
out vec4 result;

void main()
{
    float side = float(textureSize(color_cube, 0).x);
    vec3 color = textureLod(unfiltered_source, uv, 0.0).rgb;
    result = vec4(textureLod(color_cube, (color * (side - 1.0) + 0.5) / side, 0.0).rgb, 1.0);
}
