#version 330 core
// Lays the shelter map's rows end to end above the sky map. Each texel gets the heights at the four corners
// of a square, so that squall_shelter() filters them with one fetch.
#include "../common/shelter_map.glsl"

uniform vec2 sky_size;
out vec4 result;

void main()
{
    int index = int(gl_FragCoord.y - sky_size.y) * int(sky_size.x) + int(gl_FragCoord.x);
    ivec2 at = ivec2(index % SHELTER_SIDE, index / SHELTER_SIDE);
    result = vec4(shelter_texel(at).x, shelter_texel(at + ivec2(1, 0)).x, shelter_texel(at + ivec2(0, 1)).x,
                  shelter_texel(at + ivec2(1, 1)).x);
}
