#version 330 core
// The froxels among the renderer's scenery, with its shadows, its rooms and its lamps.
#define SQUALL_FROXELS
#if !defined(SHADOWS) // No sun is strong enough to cast any.
#define SUNLESS
#endif
#include "../common/froxels.glsl"
#include "lamps.glsl"
#include "shadow.glsl"
#include "shelter.glsl"

float scenery_metres(vec2 screen)
{
    return length(position_at(0.5 + 0.5 * screen));
}

// From within a room, air that is in doubt along its walls belongs to it.
float enclosure_of_air(vec3 position)
{
    const float LEANING = 3.0;
    return saturate(shelter_at(position, vec3(0.0)).indoors * (1.0 + LEANING * eye_indoors));
}

// One tap does, since the froxels blur it. Where there is no map, a room is all that casts a shadow.
float sunlit_air(int sun, vec3 position, float enclosed)
{
#if defined(SHADOWS)
    if (sun < SHADOWED_SUNS) {
        ShadowLayer layer = shadow_layer(sun, length(position));
        return shadow_tap(layer, as_sun_sees(layer, position));
    }
#endif
    return 1.0 - enclosed;
}

// Narrows `span`, in metres along the ray, to the part that lies within the lamp's cone.
vec2 within_cone(Lamp lamp, vec3 ray, vec2 span)
{
    float along = dot(ray, lamp.axis), start = -dot(lamp.position, lamp.axis);
    float cosine_squared = square(max(lamp.cone_cosine, 0.01));
    float a = along * along - cosine_squared;
    float b = along * start + dot(ray, lamp.position) * cosine_squared;
    float c = start * start - dot(lamp.position, lamp.position) * cosine_squared;
    float root = sqrt(max(b * b - a * c, 0.0));
    vec2 meets = (-b + vec2(-root, root)) / (abs(a) < 1e-6 ? 1e-6 : a);
    vec2 inside = a < 0.0 ? meets.yx : along > 0.0 ? vec2(meets.y, span.y) : vec2(span.x, meets.x);
    return vec2(max(span.x, inside.x), min(span.y, inside.y));
}

// Metres of air, times the share of a spot light's colour that they get.
float beam(Lamp lamp, vec3 position, float metres)
{
    const float GAIN = 1.7, WIDENING = 7.0; // The same light fills a wider beam as it goes.
    vec3 offset = lamp.position - position;
    float metres_squared = dot(offset, offset) + 1e-4;
    float width = 0.02 + WIDENING * sqrt(metres_squared * lamp.per_range_squared);
    return GAIN * metres * lamp_attenuation(lamp, offset * inversesqrt(metres_squared), metres_squared) /
           width;
}

// The same for a point light: the integral of an inverse square over a span from the ray's nearest approach.
float halo(Lamp lamp, vec2 span, float miss_squared, float blur_metres)
{
    const float GAIN = 0.21, CORE = 0.003;
    float miss = sqrt(miss_squared + CORE / lamp.per_range_squared + blur_metres * blur_metres);
    vec2 ends = span / miss;
    ends /= 0.64 + abs(ends);
    return GAIN * (ends.y - ends.x) / (miss * lamp.per_range_squared) *
           square(saturate(1.0 - miss_squared * lamp.per_range_squared));
}

// Only the part of the stretch that the lamp reaches is sampled, so the thinnest beam is never missed.
float from_lamp(Lamp lamp, Stretch stretch, float outdoor_per_metre)
{
    bool spot = lamp.cone_cosine >= -1.0;
    float nearest = dot(stretch.ray, lamp.position);
    float miss_squared = max(dot(lamp.position, lamp.position) - nearest * nearest, 0.0);
    float half_chord = sqrt(max(1.0 / lamp.per_range_squared - miss_squared, 0.0));
    vec2 span = vec2(max(nearest - half_chord, stretch.span.x), min(nearest + half_chord, stretch.span.y));
    span = spot ? within_cone(lamp, stretch.ray, span) : span;
    float stride = (span.y - span.x) / froxel_grid.z, gathered = 0.0;
    float column_metres = nearest * length(frame.ray_up) / froxel_grid.y;
    for (float taken = 0.0; taken < froxel_grid.z && stride > 0.0; taken++) {
        vec3 position = stretch.ray * (span.x + stride * (taken + stretch.jitter));
        vec2 part = span.x - nearest + stride * vec2(taken, taken + 1.0);
        float seen =
            mix(1.0 - abs(lamp.indoors - stretch.enclosed),
                texture(lamp_shadow_map, lamp_shadow_place(lamp, position - lamp.position)), lamp.shadowing);
        gathered +=
            seen * (spot ? beam(lamp, position, stride) : halo(lamp, part, miss_squared, column_metres));
    }
    float outdoor_share = mix(1.0, 1.0 - lamp.indoors, stretch.enclosed * rooms_keep_out);
    return 1.0 - exp(-gathered * (outdoor_per_metre * outdoor_share + dust_per_metre * stretch.dusty));
}

vec3 lamplit_air(Stretch stretch, float outdoor_per_metre)
{
    vec3 light = vec3(0.0);
#if defined(LAMPS)
    int index = 0;
    do {
        Lamp lamp = lamp_at(index);
        light += lamp.color * from_lamp(lamp, stretch, outdoor_per_metre);
    } while (++index < lamp_count);
#endif
    return light;
}
