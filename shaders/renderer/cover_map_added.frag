#version 330 core
// Lays the cover that a host has added over the cover map. It only stops rain, for nothing shows it; and
// inside a hull, blue is -1.
#include "../common/shelter_map.glsl"

uniform sampler2D source_map;
uniform vec2 shelter_place; // Its corner, in metres from the cover map's centre.
uniform float map_metres;
in vec2 uv;
out vec4 result;

void main()
{
    vec2 metres = (uv - 0.5) * map_metres - shelter_place;
    vec3 shelter = shelter_texel(ivec2(floor(metres / SHELTER_SPACING + 0.5)));
    result = textureLod(source_map, uv, 0.0);
    result.r = shelter.y > 0.0 ? max(result.r, shelter.x) : result.r;
    result.b = shelter.z > 0.0 ? -1.0 : result.b;
}
