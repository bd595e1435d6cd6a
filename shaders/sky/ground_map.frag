#version 330 core
// Copies the ground's bytes into their band of the sky map, in the units that the snippet reads.
in vec2 uv;
out vec4 result;

uniform sampler2D texels;
uniform vec4 scales;

void main()
{
    result = textureLod(texels, uv, 0.0) * scales;
}
