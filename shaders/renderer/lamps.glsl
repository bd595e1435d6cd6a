// The point and spot lights that reach what is being drawn. It mirrors squall_lamp.
#include "../common/light.glsl"
#include "frame.glsl"

#ifndef MAX_LAMPS // A shader that is short of uniforms takes only the nearest.
#define MAX_LAMPS 24
#endif
uniform vec4 lamps[4 * MAX_LAMPS];
#if defined(SINGLE_LAMP) // A point light with no shadows, from flat_uniforms.glsl.
flat in vec4 single_lamp[2];
const int lamp_count = 1;
#else
uniform int lamp_count; // At least 1.
#endif
uniform sampler2DArrayShadow lamp_shadow_map;

struct Lamp {
    vec3 position;
    float per_range_squared;
    vec3 color;
    float indoors;
    vec3 axis;
    float cone_cosine; // Below -1 for a point light.
    float first_map;
    float shadowing; // 0 for one that has no shadow maps.
};

Lamp lamp_at(int index)
{
#if defined(SINGLE_LAMP)
    return Lamp(single_lamp[0].xyz, single_lamp[0].w, single_lamp[1].rgb, single_lamp[1].a, vec3(0.0), -2.0, 0.0, 0.0);
#else
    vec4 position = lamps[4 * index], color = lamps[4 * index + 1], cone = lamps[4 * index + 2];
    vec2 shadow = lamps[4 * index + 3].xy;
    return Lamp(position.xyz, position.w, color.rgb, color.a, cone.xyz, cone.w, shadow.x, shadow.y);
#endif
}

float lamp_attenuation(Lamp lamp, vec3 toward, float metres_squared)
{
    return squall_lamp_attenuation(vec4(lamp.axis, lamp.cone_cosine), toward,
                                   metres_squared * lamp.per_range_squared);
}

// Where a ray from a lamp ends in its cube of six maps: toward +x, -x, +y, -y, +z and -z.
vec4 lamp_shadow_place(Lamp lamp, vec3 ray)
{
    const float LAMP_NEAR = 0.3; // Metres.
    const float SPREAD = 1.06, DEPTH_BIAS = 0.985;
    vec3 size = abs(ray);
    vec4 face = size.x >= max(size.y, size.z) ? vec4(ray.yzx, 0.0)
                : size.y >= size.z            ? vec4(ray.zxy, 2.0)
                                              : vec4(ray, 4.0);
    float metres = abs(face.z) + 1e-4;
    return vec4(0.5 + 0.5 / SPREAD * face.xy / metres, lamp.first_map + face.w + step(face.z, 0.0),
                1.0 - LAMP_NEAR / (DEPTH_BIAS * metres));
}

// With percentage-closer filtering.
float lamp_shadow(Lamp lamp, vec3 position, vec3 normal)
{
    const float NORMAL_BIAS = 0.015, BLUR = 0.007; // Metres, and a share of a map.
    const int TAPS = QUALITY == 1 ? 3 : 6;
    vec3 ray = position - lamp.position;
    vec4 at = lamp_shadow_place(lamp, ray + normal * (NORMAL_BIAS + 3.0 * BLUR * length(ray)));
    vec2 spoke = on_circle(TAU * interleaved_gradient_noise(gl_FragCoord.xy)) * BLUR;
    float lit = 0.0;
    for (int tap = 0; tap < TAPS; tap++, spoke = GOLDEN_ROTATION * spoke)
        lit += texture(lamp_shadow_map, at + vec4(spoke * vogel_radius(tap, TAPS), 0.0, 0.0));
    return lit / float(TAPS);
}
