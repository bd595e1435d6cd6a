#version 330 core
#include "atmosphere.glsl"
#include "spheres.glsl"
#include "random.glsl"
in vec3 ray;
in vec2 place;
flat in float reach;
out vec4 result;

uniform sampler2D picture, cloud_noise;
uniform bool has_picture, solid, shaded;
uniform vec3 color;
uniform float radius, strength, phase_angle, fullness;

#ifdef MOON
const bool moon = true;
#else
const bool moon = false;
#endif

const float SUN_LIGHT = 30.0;
const float SUN_PICTURE_LIGHT = 2.2;
const float MOON_LIGHT = 0.62;
const float EARTHSHINE = 0.012;

// Bowls with raised rims, one to a cell, at three sizes: the slope of the ground, and its lightness.
vec3 craters(vec2 ground)
{
    vec3 sum = vec3(0.0);
    for (float cells = 3.1; cells < 20.0; cells *= 2.3) {
        vec3 random = cell_random(ivec3(floor(ground * cells), cells));
        float size = 0.05 + 0.24 * random.z * random.z;
        vec2 from = (fract(ground * cells) - 0.5 - (random.xy - 0.5) * (1.0 - 2.8 * size)) / size;
        float away = length(from);
        float rim = smoothstep(0.7, 1.0, away) * fade_out(1.0, 1.4, away);
        sum += vec3(from * (fade_out(0.8, 1.0, away) - 0.5 * rim), rim - 0.6 * fade_out(0.6, 0.9, away));
    }
    return sum;
}

// Dark seas, and bright highlands that are rough with craters, which tilt `normal`.
vec3 moon_surface(inout vec3 normal)
{
    vec2 ground = normal.xy / (1.0 + 0.6 * normal.z);
    float broad = textureLod(cloud_noise, ground * 0.2 + vec2(0.31, 0.62), 0.0).b;
    vec4 fine = textureLod(cloud_noise, ground * 0.7, 0.0);
    float seas = smoothstep(0.44, 0.6, broad + 0.2 * (fine.a - 0.5));
    vec3 pits = craters(ground) * (1.0 - 0.7 * seas) * smoothstep(12.0, 50.0, radius / view_screen.z);
    normal = normalize(normal - vec3(pits.xy * 0.2 + (fine.ab - 0.5) * 0.25, 0.0) * normal.z);
    return mix(vec3(0.74, 0.72, 0.68), vec3(0.27, 0.29, 0.33), seas) * (0.75 + 0.5 * fine.b + 0.13 * pits.z);
}

// The Moon is evenly bright almost up to its terminator.
float moon_shading(vec3 normal)
{
    vec3 sun = vec3(sin(phase_angle) * vec2(0.94, -0.34), -cos(phase_angle));
    float facing = max(dot(normal, sun), 0.0);
    return EARTHSHINE + min(2.0 * facing / (facing + normal.z + 0.02), 1.2) * smoothstep(0.0, 0.1, facing);
}

// The body's light, premultiplied by how much of the pixel it covers.
vec4 body()
{
    float away = length(place);
    float disc = clamp((1.0 - away) * radius / view_screen.z + 0.5, 0.0, 1.0);
    vec3 normal = vec3(place, sqrt(max(1.0 - away * away, 0.0)));
    vec4 painted = texture(picture, vec2(0.5, -0.5) * place + 0.5);
    painted.a *= step(max(abs(place.x), abs(place.y)), 1.0);

#ifdef MOON
    vec4 surface = has_picture ? painted : vec4(moon_surface(normal), disc);
    vec3 light = mix(vec3(1.0), color, 0.3) * MOON_LIGHT * (shaded ? moon_shading(normal) : 1.0);
#else
    vec4 surface = has_picture ? painted : vec4(vec3(0.6 + 0.4 * normal.z), disc);
    vec3 light = color * (has_picture ? SUN_PICTURE_LIGHT : SUN_LIGHT);
#endif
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
    vec2 uv = view_uv(gl_FragCoord);
    vec3 behind;
    float opening = sky_opening(direction, uv, behind) * strength;
    vec3 through_air = sunlight_at(1.2, max(direction.y, 0.0) + 0.03);
    through_air = mix(vec3(1.0), through_air / sunlight_at(1.2, 0.8), moon || has_picture ? 0.7 : 1.0);
    float risen = smoothstep(0.0, 1.5 * view_screen.z, direction.y);

    vec4 seen = body() * opening * risen;
    vec3 glow = halo() * through_air * opening * smoothstep(0.0, 0.03, direction.y);
    // A moon lies beyond the air, whose light stays; a painted sun is shown as it was painted.
    vec3 all =
        behind * (moon ? 1.0 : 1.0 - seen.a) + seen.rgb * through_air + glow * (moon ? 1.0 : 1.0 - seen.a);
    result = vec4(present(all) - present(behind) * (1.0 - seen.a), seen.a);
}
