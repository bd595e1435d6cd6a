#version 330 core
#include "../common/hash.glsl"
#include "atmosphere.glsl"
#include "spheres.glsl"
in vec3 ray;
in vec2 local;
flat in float reach;
out vec4 result;

uniform sampler2D picture;
uniform bool has_picture, solid, shaded;
uniform vec3 color;
uniform float radius, strength, fullness, disc_light;
uniform vec3 sunlight; // Toward the sun from a moon, on the axes of `local`, with z toward the eye.
uniform vec4 shadow;   // An eclipse's, on those axes: its centre, and the radii of its umbra and penumbra.

#ifdef MOON
const bool moon = true;
#else
const bool moon = false;
#endif

const float SUN_PICTURE_LIGHT = 2.2, LIMB_DARKENING = 0.4;
const float MOON_LIGHT = 0.62, MOON_TINT = 0.3;
const vec3 EARTHSHINE = vec3(0.028, 0.036, 0.05); // Under a full Earth, as a share of sunlight.
const vec3 HIGHLAND_ALBEDO = vec3(0.74, 0.72, 0.68), MARE_ALBEDO = vec3(0.27, 0.29, 0.33);
const float SUN_HALO = 0.9, SUN_AUREOLE = 2.0, MOON_HALO = 0.035;
const float HALO_FALLOFF = 45.0, AUREOLE_FALLOFF = 130.0; // Per radian.

// Bowls with raised rims, one to a cell, at three sizes: the slope of the ground, and its lightness.
vec3 craters(vec2 ground)
{
    vec3 sum = vec3(0.0);
    for (float cells = 3.1; cells < 20.0; cells *= 2.3) {
        vec3 random = hash3(ivec3(floor(ground * cells), cells));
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
    const float SMOOTH_BELOW = 12.0, CRATERED_ABOVE = 50.0; // The disc's radius in pixels.
    vec2 ground = normal.xy / (1.0 + 0.6 * normal.z);
    float broad = textureLod(cloud_noise, ground * 0.2 + vec2(0.31, 0.62), 0.0).b;
    vec4 fine = textureLod(cloud_noise, ground * 0.7, 0.0);
    float seas = smoothstep(0.44, 0.6, broad + 0.2 * (fine.a - 0.5));
    vec3 pits =
        craters(ground) * (1.0 - 0.7 * seas) * smoothstep(SMOOTH_BELOW, CRATERED_ABOVE, radius / pixel_angle);
    normal = normalize(normal - vec3(pits.xy * 0.2 + (fine.ab - 0.5) * 0.25, 0.0) * normal.z);
    return mix(HIGHLAND_ALBEDO, MARE_ALBEDO, seas) * (0.75 + 0.5 * fine.b + 0.13 * pits.z);
}

// The Lommel-Seeliger law: the Moon is evenly bright almost up to its terminator. The thinner it is, the
// fuller is the Earth that lights the rest.
vec3 moon_shading(vec3 normal)
{
    float facing = max(dot(normal, sunlight), 0.0);
    return EARTHSHINE * square(0.5 - 0.5 * sunlight.z) +
           min(2.0 * facing / (facing + normal.z + 0.02), 1.2) * smoothstep(0.0, 0.1, facing);
}

// The Earth's air bends red light into the umbra, and ozone leaves a blue fringe at its edge. The red shows
// once there is little glare from the rest.
vec3 in_earths_shadow()
{
    const vec3 DEEP = vec3(0.2, 0.03, 0.008), SHALLOW = vec3(0.5, 0.15, 0.04), FRINGE = vec3(0.4, 0.3, 0.27);
    const float FRINGE_RADII = 0.3, DEEPENING_RADII = 1.5, GLARE = 40.0, ADAPTATION = 0.75;
    float inside = shadow.z - distance(local, shadow.xy);
    vec3 bent = mix(mix(FRINGE, SHALLOW, smoothstep(0.0, FRINGE_RADII, inside)), DEEP,
                    smoothstep(0.0, DEEPENING_RADII, inside));
    float direct = smoothstep(-0.03, 1.0, -inside / (shadow.w - shadow.z));
    return mix(bent / (1.0 + GLARE * fullness), vec3(1.0), pow(direct, ADAPTATION));
}

// The share of a pixel that the moon leaves clear, in an eclipse of the sun.
float beside_moon()
{
    return saturate((distance(local, shadow.xy) - shadow.z) * radius / pixel_angle + 0.5);
}

// Pearly streamers over a pink rim. They show only as the last of the disc goes, which flashes like a
// diamond.
vec3 solar_corona()
{
    const vec3 PEARL = vec3(0.8, 0.85, 0.95), CHROMOSPHERE = vec3(1.6, 0.2, 0.35);
    const float SHOWS_UNDER = 0.03, DIAMOND = 400.0, DIAMOND_FALLOFF = 4.5; // The first is a fullness.
    float away = max(length(local), 1.0);
    vec2 around = local / away;
    float broad = 0.5 * (textureLod(cloud_noise, 0.3 + 0.2 * around, 0.0).b +
                         textureLod(cloud_noise, 0.3 - 0.2 * around, 0.0).b);
    float fine = textureLod(cloud_noise, 0.7 + 0.2 * around, 0.0).a;
    float falloff = mix(7.0, 2.6, saturate(1.4 * broad + 0.35 * fine + 0.3 * square(around.x) - 0.5));
    vec3 light = PEARL * pow(away, -falloff) * fade_out(0.3 * reach, reach, away) +
                 CHROMOSPHERE * smoothstep(0.5, 0.75, fine) * fade_out(1.03, 1.12, away);
    light += DIAMOND * fullness *
             exp(-DIAMOND_FALLOFF * distance(local, -safe_normalize(vec3(shadow.xy, 0.0)).xy));
    return light * square(fade_out(0.0, SHOWS_UNDER, fullness));
}

// The body's light, premultiplied by how much of the pixel it covers.
vec4 body()
{
    float away = length(local);
    float disc = saturate((1.0 - away) * radius / pixel_angle + 0.5);
    vec3 normal = vec3(local, sqrt(max(1.0 - away * away, 0.0)));
    vec4 painted = texture(picture, vec2(0.5, -0.5) * local + 0.5);
    painted.a *= step(max(abs(local.x), abs(local.y)), 1.0);

#ifdef MOON
    vec4 surface = has_picture ? painted : vec4(moon_surface(normal), disc);
    vec3 light = mix(vec3(1.0), color, MOON_TINT) * MOON_LIGHT * (shaded ? moon_shading(normal) : vec3(1.0));
#else
    vec4 surface = has_picture ? painted : vec4(vec3(1.0 - LIMB_DARKENING + LIMB_DARKENING * normal.z), disc);
    vec3 light = color * (has_picture ? SUN_PICTURE_LIGHT : disc_light);
#endif
#if defined(ECLIPSED) && defined(MOON)
    light *= in_earths_shadow();
#endif
    return vec4(surface.rgb * light, solid ? 1.0 : 0.0) * surface.a;
}

vec3 halo()
{
    float beyond = max(length(local) - 1.0, 0.0), angle = beyond * radius;
    float glow = square(1.0 - min(beyond / (reach - 1.0), 1.0)) * (0.35 + 0.65 * exp(-angle * HALO_FALLOFF));
    float light = moon ? MOON_HALO * fullness : SUN_HALO + SUN_AUREOLE * exp(-angle * AUREOLE_FALLOFF);
    return color * glow * light * fullness;
}

void main()
{
    vec3 direction = normalize(ray), behind;
    float visible = sky_transmittance(direction, view_uv(gl_FragCoord), behind) * strength;
    vec3 tint = transmittance_to_sun(TINT_HEIGHT, max(direction.y, 0.0) + 0.03);
    tint = mix(vec3(1.0), tint / transmittance_to_sun(TINT_HEIGHT, 0.8), moon || has_picture ? 0.7 : 1.0);
    float risen = smoothstep(0.0, 1.5 * pixel_angle, direction.y);

    vec4 seen = body() * visible * risen;
    vec3 glow = halo();
#if defined(ECLIPSED) && !defined(MOON)
    seen *= beside_moon();
    glow = glow * fullness + solar_corona() * beside_moon();
#endif
    glow *= tint * visible * smoothstep(0.0, 0.03, direction.y);
    // A moon lies beyond the air, whose light stays; a painted sun is shown as it was painted.
    vec3 total = (behind + glow) * (moon ? 1.0 : 1.0 - seen.a) + seen.rgb * tint;
    result = vec4(present(total) - present(behind) * (1.0 - seen.a), seen.a);
}
