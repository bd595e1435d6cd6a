#version 330 core
// The lighting has made wet ground mirror the sky. SSR puts the scenery in its place, where there is any.
#include "gbuffer_read.glsl"
#include "ssr.glsl"

in vec2 uv;
out vec4 result;

const float STRENGTH = 0.85, SMEAR = 0.8, FLATTENING = 1.5, LIFT_METRES = 0.03;

void main()
{
    squall_surface surface = read_gbuffer(uv);
    vec3 to_eye = -normalize(surface.position);
    Shelter shelter = shelter_at(surface.position, surface.normal);
    apply_weather(surface, shelter.exposed);
    float share = squall_reflectance(surface, to_eye) * saturate(3.0 - 7.0 * surface.roughness) *
                  saturate(surface.normal.y * 5.0 - 3.5);
    if (share < 0.01)
        discard;

    // Rough ground smears a reflection up and down.
    float smear = (interleaved_gradient_noise(gl_FragCoord.xy) - 0.5) * square(surface.roughness) * SMEAR;
    vec3 ray = reflect(-to_eye, normalize(surface.normal + vec3(0.0, FLATTENING, 0.0) + to_eye * smear));
    vec3 sky = environment(surface, to_eye, shelter);
    vec3 scenery =
        trace_ssr(surface.position + vec3(0.0, LIFT_METRES, 0.0), vec3(ray.x, abs(ray.y), ray.z), sky, 1.0);
    result = vec4(STRENGTH * (scenery - sky) * share * (1.0 - squall_fog_at(surface.position).a), 0.0);
}
