#version 330 core
// The light of one lamp that the air scatters toward the eye: a halo, or a spot light's beam.
#include "lamps.glsl"

in vec2 uv;
out vec4 result;

const int STEPS = QUALITY == 0 ? 5 : 12;
const float BEAM_GAIN = 2.5, BEAM_WIDENING = 7.0, HALO_GAIN = 0.3, HALO_CORE = 0.003;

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

void main()
{
    Lamp lamp = lamp_at(0);
    vec3 ray = normalize(ray_through(uv));
    float scenery = length(position_at(uv));
    float nearest = dot(ray, lamp.position);
    float miss_squared = max(dot(lamp.position, lamp.position) - nearest * nearest, 0.0);
    float half_chord = sqrt(max(1.0 / lamp.per_range_squared - miss_squared, 0.0));
    vec2 span = vec2(max(nearest - half_chord, 0.0), min(nearest + half_chord, scenery));
#if defined(SPOT)
    span = within_cone(lamp, ray, span);
    float stride = max(span.y - span.x, 0.0) / float(STEPS);
    float gathered = 0.0;
    for (int taken = 0; taken < STEPS; taken++) {
        float metres = span.x + stride * (float(taken) + 0.5);
        vec3 offset = lamp.position - ray * metres;
        float metres_squared = dot(offset, offset) + 1e-4;
        // The same light fills a wider beam as it goes.
        float width = 0.02 + BEAM_WIDENING * sqrt(metres_squared * lamp.per_range_squared);
        gathered += lamp_attenuation(lamp, offset * inversesqrt(metres_squared), metres_squared) *
                    exp2(-frame.haze * metres) / width;
    }
    gathered *= stride * BEAM_GAIN;
#else
    // The integral of an inverse square along the ray.
    float miss = sqrt(miss_squared + HALO_CORE / lamp.per_range_squared);
    vec2 ends = (span - nearest) / miss;
    ends /= 0.64 + abs(ends);
    float gathered = max(ends.y - ends.x, 0.0) / miss * HALO_GAIN / lamp.per_range_squared;
    gathered *=
        square(saturate(1.0 - miss_squared * lamp.per_range_squared)) * exp2(-frame.haze * max(nearest, 0.0));
#endif
    result = vec4(lamp.color * (1.0 - exp2(-gathered * frame.haze)), 0.0);
}
