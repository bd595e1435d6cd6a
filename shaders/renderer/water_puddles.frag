#version 330 core
// The lighting has made wet ground mirror the sky. This puts the scenery in its place, where there is any.
#include "ssr.glsl"
#include "gbuffer_read.glsl"

in vec2 uv;
out vec4 result;

void main()
{
    Surface surface = stored_surface(uv);
    vec3 to_eye = -normalize(surface.position);
    Shelter shelter = shelter_at(surface.position, surface.normal);
    weather(surface, shelter.exposed);
    float share = sheen(surface, to_eye) * saturate(3.0 - 7.0 * surface.roughness) *
                  saturate(surface.normal.y * 5.0 - 3.5);
    if (share < 0.01)
        discard;

    // Rough ground smears a reflection up and down.
    float smear = (grain(gl_FragCoord.xy) - 0.5) * square(surface.roughness) * 0.8;
    vec3 mirror = reflect(-to_eye, normalize(surface.normal + vec3(0.0, 1.5, 0.0) + to_eye * smear));
    vec3 sky = surroundings(surface, to_eye, shelter);
    vec3 scenery =
        mirrored(surface.position + vec3(0.0, 0.03, 0.0), vec3(mirror.x, abs(mirror.y), mirror.z), sky);
    result = vec4(0.85 * (scenery - sky) * share * (1.0 - squall_fog_at(surface.position).a), 0.0);
}
