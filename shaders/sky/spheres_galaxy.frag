#version 330 core
// The Milky Way, in galactic longitude and latitude: a band of star clouds with a bulge at the centre,
// split by lanes of dust. It holds the square root of the light, which suits eight bits.
#include "../common/hash.glsl"
#include "../common/maths.glsl"
in vec2 uv;
out vec4 result;

uniform sampler2D cloud_noise;

const float BAND = 0.085, HALO = 0.24, DUST_LANE = 0.035, CENTRE = 1.1; // Half widths, in radians.
const vec2 BULGE = vec2(0.34, 0.19);                                    // Likewise.
const vec3 ARM_COLOR = vec3(0.5, 0.62, 1.0), CENTRE_COLOR = vec3(0.6, 0.7, 1.0);
const vec3 BULGE_COLOR = vec3(0.36, 0.3, 0.22), DUST_EXTINCTION = vec3(1.7, 1.85, 1.8);

float gaussian(float away)
{
    return exp(-away * away);
}

void main()
{
    vec2 angles = (uv - 0.5) * vec2(TAU, 1.2);
    vec4 broad = texture(cloud_noise, vec2(uv.x * 2.0, uv.y * 0.4));
    vec4 fine = texture(cloud_noise, vec2(uv.x * 5.0, uv.y + uv.x) + broad.ba * 0.03);
    vec4 finest = texture(cloud_noise, vec2(uv.x * 13.0, uv.y * 2.5) + fine.ab * 0.06);
    float centre = gaussian(angles.x / CENTRE);
    float off = angles.y + (broad.b - 0.5) * 0.13;

    float band = gaussian(off / (BAND + 0.03 * centre)) * (0.42 + 0.2 * centre) + 0.13 * gaussian(off / HALO);
    float bulge = gaussian(length(vec2(angles.x, off) / BULGE));
    float clumps = exp(2.6 * (broad.a - 0.5) + 1.8 * (fine.b - 0.5) + 0.8 * (finest.g - 0.5));
    vec3 light = (band * mix(ARM_COLOR, CENTRE_COLOR, centre) + bulge * BULGE_COLOR) * clumps;

    float lane = gaussian((angles.y - 0.015 + (broad.a - 0.5) * 0.22) / (DUST_LANE * (1.0 + centre)));
    float dust = lane * (0.5 + centre) * smoothstep(0.5, 1.0, fine.a + 0.6 * finest.a) +
                 0.8 * gaussian(off / 0.2) * smoothstep(0.8, 1.15, fine.a + 0.6 * finest.b);
    float grain = 0.93 + 0.5 * pow(hash3(ivec3(gl_FragCoord.xy, 7)).x, 9.0);
    light *= exp(-dust * DUST_EXTINCTION) * grain;
    result = vec4(sqrt(light * 0.6) * fade_out(0.4, 0.58, abs(angles.y)), 1.0);
}
