#version 330 core
// A patch of terrain. It mirrors land_vertex. What land.frag needs of the uniforms is passed on, for the
// reason in relay.glsl.
#include "frame.glsl"

#if defined(MANY_MATERIALS)
const int MATERIAL_COUNT = 8;
#else
const int MATERIAL_COUNT = 4;
#endif

layout(location = 0) in vec3 local_position;
layout(location = 1) in vec2 local_uv;

uniform mat4 clip_from_place;
uniform mat3 terrain_rotation;
uniform vec3 origin_in_terrain, terrain_color;
uniform vec4 layer_places[2];                 // Coordinates at the eye, and repeats to a metre.
uniform vec4 material_places[MATERIAL_COUNT]; // Coordinates at the eye, repeats to a metre, and roughness.

out vec3 position;
out vec2 ground; // From the eye, along the land's own x and z.
out vec2 map_uv, first_uv, second_uv, wrapped_place;
flat out vec3 tint;
flat out vec4 materials[MATERIAL_COUNT];

void main()
{
    vec3 local = local_position - origin_in_terrain;
    position = terrain_rotation * local;
    ground = local.xz;
    map_uv = local_uv;
    first_uv = layer_places[0].xy + ground * layer_places[0].zw;
    second_uv = layer_places[1].xy + ground * layer_places[1].zw;
    wrapped_place = frame.wrapped_eye.xz + position.xz;
    tint = terrain_color;
    materials = material_places;
    gl_Position = clip_from_place * vec4(position, 1.0);
}
