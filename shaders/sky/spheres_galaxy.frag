#version 330 core
// The Milky Way, in galactic longitude and latitude: a band of star clouds with a bulge at the centre,
// split by lanes of dust. It holds the square root of the light, which suits eight bits.
#include "random.glsl"
in vec2 uv;
out vec4 result;

uniform sampler2D cloud_noise;

float bell(float away)
{
    return exp(-away * away);
}

void main()
{
    vec2 place = (uv - 0.5) * vec2(6.2831853, 1.2);
    vec4 broad = texture(cloud_noise, vec2(uv.x * 2.0, uv.y * 0.4));
    vec4 fine = texture(cloud_noise, vec2(uv.x * 5.0, uv.y + uv.x) + broad.ba * 0.03);
    vec4 finest = texture(cloud_noise, vec2(uv.x * 13.0, uv.y * 2.5) + fine.ab * 0.06);
    float centre = bell(place.x / 1.1);
    float off = place.y + (broad.b - 0.5) * 0.13;

    float band = bell(off / (0.085 + 0.03 * centre)) * (0.42 + 0.2 * centre) + 0.13 * bell(off / 0.24);
    float bulge = bell(length(vec2(place.x / 0.34, off / 0.19)));
    float clumps = exp(2.6 * (broad.a - 0.5) + 1.8 * (fine.b - 0.5) + 0.8 * (finest.g - 0.5));
    vec3 light =
        (band * mix(vec3(0.5, 0.62, 1.0), vec3(0.6, 0.7, 1.0), centre) + bulge * vec3(0.36, 0.3, 0.22)) *
        clumps;

    float lane = bell((place.y - 0.015 + (broad.a - 0.5) * 0.22) / (0.035 + 0.035 * centre));
    float dust = lane * (0.5 + centre) * smoothstep(0.5, 1.0, fine.a + 0.6 * finest.a) +
                 0.8 * bell(off / 0.2) * smoothstep(0.8, 1.15, fine.a + 0.6 * finest.b);
    light *= exp(-dust * vec3(1.7, 1.85, 1.8));

    float grain = cell_random(ivec3(gl_FragCoord.xy, 7)).x;
    light *= 0.93 + 0.5 * pow(grain, 9.0);
    result = vec4(sqrt(light * 0.6) * (1.0 - smoothstep(0.4, 0.58, abs(place.y))), 1.0);
}
