#version 330 core
#include "atmosphere.glsl"
#include "backdrop.glsl"
in vec3 ray;
in vec2 place;
flat in float reach;
out vec4 result;

uniform sampler2D picture, noise_map;
uniform bool has_picture, solid, moon, shaded;
uniform vec3 color;
uniform float radius, strength, phase_angle, fullness;

const float SUN_LIGHT = 30.0;
const float SUN_PICTURE_LIGHT = 2.2;
const float MOON_LIGHT = 0.62;
const float EARTHSHINE = 0.012;

// Dark seas and bright, cratered highlands.
vec3 moon_surface(vec3 normal)
{
    vec2 unrolled = normal.xy / (1.0 + 0.6 * normal.z);
    float seas = smoothstep(0.46, 0.58, textureLod(noise_map, unrolled * 0.17 + vec2(0.31, 0.62), 0.0).b);
    float craters = textureLod(noise_map, unrolled * 0.16, 0.0).g;
    return mix(vec3(0.72 + 0.5 * craters), vec3(0.4, 0.42, 0.46), seas);
}

// The Moon is evenly bright almost up to its terminator, which rough ground makes ragged.
float moon_shading(vec3 normal, float roughness)
{
    vec3 sun = vec3(sin(phase_angle) * vec2(0.94, -0.34), -cos(phase_angle));
    float facing = dot(normal, sun) + 0.1 * (roughness - 0.7) * abs(sin(phase_angle));
    facing = max(facing, 0.0);
    return EARTHSHINE + min(2.0 * facing / (facing + normal.z + 0.02), 1.2) * smoothstep(0.0, 0.12, facing);
}

// The body's light, premultiplied by how much of the pixel it covers.
vec4 body()
{
    float away = length(place);
    float disc = clamp((1.0 - away) * radius / view_screen.z + 0.5, 0.0, 1.0);
    vec3 normal = vec3(place, sqrt(max(1.0 - away * away, 0.0)));
    vec4 painted = texture(picture, vec2(0.5, -0.5) * place + 0.5);
    painted.a *= step(max(abs(place.x), abs(place.y)), 1.0);

    vec4 surface =
        has_picture ? painted : vec4(moon ? moon_surface(normal) : vec3(0.6 + 0.4 * normal.z), disc);
    vec3 light = moon ? mix(vec3(1.0), color, 0.3) * MOON_LIGHT
                      : color * (has_picture ? SUN_PICTURE_LIGHT : SUN_LIGHT);
    if (shaded)
        light *= moon_shading(normal, luminance(surface.rgb));
    return vec4(surface.rgb * light, solid ? 1.0 : 0.0) * surface.a;
}

vec3 halo()
{
    float beyond = max(length(place) - 1.0, 0.0);
    float fading = 1.0 - min(beyond / (reach - 1.0), 1.0);
    float angle = beyond * radius;
    float glow = fading * fading * (0.35 + 0.65 * exp(-angle * 45.0));
    return color * glow * (moon ? 0.035 * fullness * fullness : 0.9 + 2.0 * exp(-angle * 130.0));
}

void main()
{
    vec3 direction = normalize(ray);
    vec2 uv = gl_FragCoord.xy / view_screen.xy;
    vec3 behind;
    float opening = sky_opening(direction, uv, behind) * strength;
    vec3 through_air = sunlight_at(1.2, max(direction.y, 0.0) + 0.012);
    through_air = mix(vec3(1.0), through_air / sunlight_at(1.2, 0.8), moon || has_picture ? 0.7 : 1.0);
    float risen = smoothstep(0.0, 1.5 * view_screen.z, direction.y);

    vec4 seen = body() * opening * risen;
    vec3 glow = halo() * through_air * opening * smoothstep(0.0, 0.03, direction.y);
    // A moon lies beyond the air, whose light stays; a painted sun is shown as it was painted.
    vec3 all =
        behind * (moon ? 1.0 : 1.0 - seen.a) + seen.rgb * through_air + glow * (moon ? 1.0 : 1.0 - seen.a);
    result = vec4(squall_present(all) - squall_present(behind) * (1.0 - seen.a), seen.a);
}
