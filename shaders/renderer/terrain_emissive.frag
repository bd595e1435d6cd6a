#version 330 core
// The light that a terrain's materials give, to add. Like a model's, it looks the same at any hour.
#include "../common/snippet.glsl"
#include "terrain_splat.glsl"

uniform float brightest_glow;
in vec3 position;
out vec4 result;

void main()
{
    float seen = scenery_alpha(position) * (1.0 - squall_fog_at(position).a);
    result = vec4(splat(blotches_at_pixel().a).glow * brightest_glow / frame.exposure * seen, 0.0);
}
