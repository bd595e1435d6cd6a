#version 330 core
// A reach of a river, as a strip from bank to bank.
#include "flat_uniforms.glsl"

uniform mat4 clip_from_scene;
uniform vec4
    banks[64]; // Left and right by turns, from the eye; and the metres that the water there has come.
uniform float bank_count;
out vec3 position;
out vec4 stream; // Metres across and along, which go with the water; and the surface's slopes.

void main()
{
    int left = gl_VertexID & ~1, above = max(left - 2, 0), below = min(left + 2, int(bank_count) - 2);
    vec3 way = banks[below].xyz + banks[below + 1].xyz - banks[above].xyz - banks[above + 1].xyz;
    position = banks[gl_VertexID].xyz;
    stream = vec4((float(gl_VertexID & 1) - 0.5) * distance(banks[left].xz, banks[left + 1].xz),
                  banks[gl_VertexID].w, way.xz * way.y / max(dot(way.xz, way.xz), 1e-6));
    gl_Position = clip_from_scene * vec4(position, 1.0);
    pass_flat_uniforms();
}
