#version 330 core
// All that the field puts along a ray, premultiplied: each family of clouds, cirrus, rain shafts and banks
// of fog, and from high up the distant ground.
#include "clouds_light.glsl"
#ifdef MARCHED
#include "clouds_march.glsl"
#else
#include "clouds_slices.glsl"
#endif
in vec3 ray;
in vec2 uv;
#ifdef GL_ES
in float clip_distance;
#endif
layout(location = 0) out vec4 result;
layout(location = 1) out vec4 distance_out; // Kilometres, times the alpha.

uniform bool panorama, over_scenery, clipped;
uniform vec2 ground_offset;
// A slab is (which family, its lowest and highest, 0), and its circle as span_within() takes it.
uniform vec4 slabs[4], slab_circles[4], air_slab, air_circle;
uniform int slab_count, air_steps;
uniform float cirrus_height, floor_height, ground_share;

const float FARTHEST = 220e3; // Metres.

// Whichever is nearer on the whole goes in front.
void add(inout Seen sum, Seen part)
{
    bool nearer = part.metres * sum.color.a < sum.metres * part.color.a;
    vec2 shares = nearer ? vec2(1.0 - part.color.a, 1.0) : vec2(1.0, 1.0 - sum.color.a);
    sum = Seen(sum.color * shares.x + part.color * shares.y, sum.metres * shares.x + part.metres * shares.y);
}

// There must be at least one.
Seen all_slabs(Ray ray, float limit)
{
    Seen sum = Seen(vec4(0.0), 0.0);
    int slab = 0;
    do {
        int id = int(slabs[slab].x);
        vec2 span = span_within(ray.direction, slabs[slab].yz, slab_circles[slab].xyz);
        span.y = min(span.y, sum.color.a > OPAQUE ? sum.metres : limit);
        add(sum,
            trace(Family(id, cloud_mappings[id], cloud_traits[id], 1.0 / cloud_mappings[id].z), ray, span));
    } while (++slab < slab_count);
    return sum;
}

// Fibres, combed one way and bent by a broader noise, where the field has any high cloud.
Seen cirrus(Ray ray, float limit)
{
    const float COMBING = 7.0, DENSITY = 0.8, DAY_ALPHA = 0.75, NIGHT_ALPHA = 0.35, ICE_G = 0.6;
    vec2 both = crossings(ray.direction, cirrus_height);
    float metres = max(eye_height < cirrus_height ? both.y : both.x, 0.0);
    vec3 position = ray.direction * metres;
    vec4 layer = field_at(HIGH, position.xz), mapping = cloud_mappings[HIGH];
    vec2 body = cloud_body(mapping, cloud_traits[HIGH], layer, position.xz),
         at = mapping.xy + position.xz * mapping.z;
    vec4 fine =
        textureLod(cloud_noise, vec2(at.x + at.y, COMBING * (at.y - at.x)) + vec2(0.006, 0.03) * body.y, 0.0);
    float fibres = max(fine.b + 0.35 * fine.g - 0.45, 0.0);
    float amount = clamp(body.x + 0.5 + 1.6 * (fine.b - 0.5), 0.0, 1.6) * (0.12 + 6.0 * fibres * fibres);
    float alpha = (1.0 - exp(-DENSITY * amount)) * mix(DAY_ALPHA, NIGHT_ALPHA, starlight) *
                  smoothstep(100.0, 1500.0, metres) * through_air(ray, position, metres) * (1.0 - overcast) *
                  step(metres, limit);
    vec3 color = high_sunlight * (0.6 + 0.22 * henyey_greenstein(ray.cosine, ICE_G)) + 0.5 * skylight;
    return Seen(vec4(mix(ray.haze, color, air_share * 0.3 + 0.7), 1.0) * alpha, metres * alpha);
}

// The frame's own fog is for the air around the eye, so rain shafts and banks of fog fade as that thickens.
Seen air(Ray ray, vec2 span, float shown)
{
    const float LONGEST = 45e3, RAIN_SHADE = 0.42, FOG_SUN = 0.62;
    const float RAIN_DEPTH = 900.0; // Metres of rain that the sun has come through.
    float reach = min(span.y - span.x, LONGEST), count = float(air_steps), before = span.x;
    Seen seen = Seen(vec4(0.0), 0.0);
    for (float i = 1.0; i <= count && reach > 0.0 && seen.color.a < OPAQUE; i++) {
        float end = span.x + reach * i * (i + 0.3 * count) / (1.3 * count * count),
              metres = mix(before, end, ray.jitter);
        vec3 position = ray.direction * metres;
        Air here = air_at(position);
        float share = (1.0 - seen.color.a) * (1.0 - exp(-here.extinction * (end - before)));
        vec3 passed = squall_cloud_transmittances(position);
        vec3 color =
            skylight * mix(0.9, RAIN_SHADE, here.wet) +
            low_sunlight * passed.x * passed.y * passed.z * FOG_SUN * (0.75 + 0.5 * here.billow) *
                mix(sqrt(max(key_light.y, 0.02)), 0.35 * exp(-here.extinction * RAIN_DEPTH), here.wet);
        color = mix(color, ray.haze * 0.8, overcast) + 0.25 * lightning_in(position, 1.0);
        seen.color +=
            share *
            vec4(mix(ray.haze, color, through_air(ray, position, metres * mix(1.0, 0.6, here.wet))), 1.0);
        seen.metres += share * metres;
        before = end;
    }
    shown *= 1.0 - murk;
    return Seen(seen.color * shown, seen.metres * shown);
}

// Plain country, for an eye so high that the zone's own ground is lost in its fog.
vec4 ground(Ray ray, float metres)
{
    const vec3 WOODS = vec3(0.025, 0.05, 0.028), FIELDS = vec3(0.1, 0.115, 0.05);
    const float REPEAT = 30e3, HAZINESS = 2.2; // Metres; a multiple of that between the clouds.
    vec3 position = ray.direction * metres, passed = squall_cloud_transmittances(position);
    vec3 albedo =
        mix(WOODS, FIELDS,
            smoothstep(0.42, 0.58, textureLod(cloud_noise, ground_offset + position.xz / REPEAT, 0.0).b));
    vec3 color = albedo * (ambient + low_sunlight * passed.x * passed.y * passed.z * max(key_light.y, 0.0));
    vec3 airlight = mix(skylight, ray.haze, 1.0 - through_air(ray, position, metres));
    return vec4(mix(airlight, color, through_air(ray, position, HAZINESS * metres)), 1.0) * ground_share;
}

// The farthest scenery around a pixel, since this map is smaller than the view; 0 if there is only sky.
float scenery_around()
{
    vec2 reach = 1.5 * vec2(dFdx(uv.x), dFdy(uv.y));
    float farthest = 0.0;
    for (int i = 0; i < 9 && over_scenery; i++) {
        float metres = scenery_distance(view_unprojection(),
                                        clamp(uv + vec2(i % 3 - 1, i / 3 - 1) * reach, 0.0, 0.9999));
        farthest = max(farthest, metres < NO_SCENERY ? metres : 0.0);
    }
    return farthest;
}

void main()
{
    vec3 direction = panorama ? panorama_direction(uv) : normalize(ray);
    Ray seeing =
        Ray(direction, textureLod(haze_lut, squall_panorama_uv(direction), 0.0).rgb,
            dot(direction, key_light.xyz), fract(interleaved_gradient_noise(gl_FragCoord.xy) + jitter_shift));
#ifndef MARCHED
    seeing.jitter = 0.5;
#endif
    float to_floor = crossings(direction, floor_height).x, limit = to_floor > 0.0 ? to_floor : FARTHEST;
#ifdef ALOFT
    float scenery = scenery_around();
    limit = over_scenery ? scenery : limit;
#endif

    Seen sum = Seen(vec4(0.0), 0.0);
    if (slab_count > 0)
        sum = all_slabs(seeing, limit);
#ifdef CIRRUS
    add(sum, cirrus(seeing, limit));
#endif
#ifdef VARIED
    // A zone's ground may end short of the horizon, and far rain must come down to meet it.
    const float FULL_DIP = 0.008, NO_DIP = 0.02; // Radians; the second is where clouds_horizon.glsl clips.
    float shown = 1.0;
    if (clipped && to_floor > 0.0) {
        seeing.direction = normalize(direction * vec3(1.0, 0.0, 1.0));
        limit = FARTHEST, shown = fade_out(FULL_DIP, NO_DIP, -direction.y);
    }
    vec2 span = span_within(seeing.direction, air_slab.yz, air_circle.xyz);
    add(sum, air(seeing, vec2(span.x, min(span.y, sum.color.a > OPAQUE ? sum.metres : limit)), shown));
#endif
    distance_out = vec4(sum.metres * 1e-3, 0.0, 0.0, sum.color.a);
#ifdef ALOFT
    sum.color +=
        (1.0 - sum.color.a) * ground(seeing, max(to_floor, 0.0)) * float(to_floor > 0.0 && !over_scenery);
#endif
    result = sum.color;
#ifdef GL_ES
    if (clip_distance < 0.0) // Last, because no derivative is defined after it.
        discard;
#endif
}
