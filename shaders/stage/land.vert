#version 330 core
// A patch of terrain. It mirrors land_vertex.
layout(location = 0) in vec3 local_position;
layout(location = 1) in vec2 local_uv;

uniform mat4 clip_from_place;
uniform mat3 land_turn;
uniform vec3 origin_in_land;

out vec3 position;
out vec2 ground; // From the eye, along the land's own x and z.
out vec2 map_uv;

void main()
{
    vec3 local = local_position - origin_in_land;
    position = land_turn * local;
    ground = local.xz;
    map_uv = local_uv;
    gl_Position = clip_from_place * vec4(position, 1.0);
}
