#version 330 core
// A patch of terrain. What terrain.frag needs of the uniforms is passed on, for the reason in
// flat_uniforms.glsl.
#include "terrain.glsl"

layout(location = 0) in vec3 local_position;
layout(location = 1) in vec2 local_uv;

uniform mat4 clip_from_scene;
uniform mat3 terrain_rotation;
uniform vec3 origin_in_terrain, terrain_color;
uniform float map_coarseness, slant_sharpness;
uniform vec4 layer_places[2];                 // Coordinates at the eye, and repeats to a metre.
uniform vec4 material_places[MATERIAL_COUNT]; // Coordinates at the eye, repeats to a metre, and roughness.

invariant gl_Position;
out vec3 position;
out vec2 ground; // From the eye, along the terrain's own x and z.
out vec2 map_uv, first_uv, second_uv, noise_ground;
flat out vec3 tint;
flat out float coarseness, sharpness;
flat out vec4 materials[MATERIAL_COUNT];

void main()
{
    vec3 local = local_position - origin_in_terrain;
    position = terrain_rotation * local;
    ground = local.xz;
    map_uv = local_uv;
    first_uv = layer_places[0].xy + ground * layer_places[0].zw;
    second_uv = layer_places[1].xy + ground * layer_places[1].zw;
    noise_ground = wrapped_ground(position);
    tint = terrain_color;
    coarseness = map_coarseness;
    sharpness = slant_sharpness;
    materials = material_places;
    gl_Position = clip_from_scene * vec4(position, 1.0);
}
