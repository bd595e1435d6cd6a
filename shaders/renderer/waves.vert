#version 330 core
// A web of rings and spokes around the eye, whose cells grow with their distance. Each instance is one
// sector, as a strip that runs outward.
#include "waves.glsl"

uniform mat4 clip_from_scene;
uniform float height;
uniform vec4 web; // The first spoke and ring, the radians that a cell spans, and metres to the nearest water.
out vec3 position;

const float CELLS_TO_A_WAVE = 2.5;

void main()
{
    float spoke = mod(web.x + float(gl_InstanceID + (gl_VertexID & 1)), round(TAU / web.z));
    float metres = web.w * exp((web.y + float(gl_VertexID >> 1)) * web.z);
    vec2 ground = on_circle(spoke * web.z) * (metres - web.w);
    position = vec3(ground.x, height + sea_at(ground, CELLS_TO_A_WAVE * metres * web.z).height, ground.y);
    gl_Position = clip_from_scene * vec4(position, 1.0);
}
