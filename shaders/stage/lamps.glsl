// The point and spot lights that reach what is being drawn. It mirrors squall_lamp.
#include "frame.glsl"

const int MAX_LAMPS = 24;
uniform vec4 lamps[3 * MAX_LAMPS];
uniform int lamp_count;

struct Lamp {
    vec3 position;
    float per_range_squared;
    vec3 color;
    float indoors;
    vec3 axis;
    float cone_cosine; // Below -1 for a point light.
};

Lamp lamp_at(int index)
{
    vec4 place = lamps[3 * index], color = lamps[3 * index + 1], cone = lamps[3 * index + 2];
    return Lamp(place.xyz, place.w, color.rgb, color.a, cone.xyz, cone.w);
}

// The share of a lamp's colour that arrives from the direction `toward`. It falls roughly with the
// square of the distance, but in step with the lamp's range, and ends there.
float lamp_reach(Lamp lamp, vec3 toward, float metres_squared)
{
    float gone = metres_squared * lamp.per_range_squared;
    float in_cone = saturate((-dot(toward, lamp.axis) - lamp.cone_cosine) * 1.6 / (1.0 - lamp.cone_cosine));
    return square(saturate(1.0 - gone) * in_cone) / (0.8 + 14.0 * gone);
}
