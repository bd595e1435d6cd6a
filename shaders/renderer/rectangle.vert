#version 330 core
// A level rectangle, as a strip of four corners.
#include "flat_uniforms.glsl"

uniform mat4 clip_from_scene;
uniform vec4 edges; // West, north, east and south.
uniform float height;
out vec3 position;

void main()
{
    position =
        vec3((gl_VertexID & 2) == 0 ? edges.x : edges.z, height, (gl_VertexID & 1) == 0 ? edges.y : edges.w);
    gl_Position = clip_from_scene * vec4(position, 1.0);
    pass_flat_uniforms();
}
