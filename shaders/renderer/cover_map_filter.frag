#version 330 core
// Turns the heights of what is seen from above into the cover map.
//
//           From                                       To
//   red     the top of what stops rain                 the same, but for its edges
//   green   the top of what is solid                   the same
//   blue    the top of anything, leaves included       how far in from a solid edge this is, 0..1
//   alpha                                              how much of the sky is hidden from the floor
#include "frame.glsl"

uniform sampler2D source_map;
uniform float map_metres;
in vec2 uv;
out vec4 result;

const int TAPS = QUALITY == 0 ? 10 : 20;
const float DRIFT_METRES = 0.5, EDGE_METRES = 1.1, HORIZON_METRES = 4.5, TALLEST_METRES = 5.0;
const float STEEPEST_ROOF = 1.4, MOST_HIDDEN = 0.85; // A slope, and a share of the sky.

vec3 tops_at(vec2 metres)
{
    return textureLod(source_map, uv + metres / map_metres, 0.0).rgb;
}

void main()
{
    vec3 here = tops_at(vec2(0.0));
    float floor_height = here.g;
    float level = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = vogel_spiral(tap, TAPS) * EDGE_METRES;
        float top = tops_at(offset).g;
        float drop = saturate((here.g - top - 0.1 - STEEPEST_ROOF * length(offset)) * 4.0);
        floor_height = min(floor_height, mix(here.g, top, drop));
        level += 1.0 - drop;
    }
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = vogel_spiral(tap, TAPS) * length(vogel_spiral(tap, TAPS)) * HORIZON_METRES;
        float rise = clamp(tops_at(offset).b - floor_height - 0.2, 0.0, TALLEST_METRES);
        hidden += rise * rise / (rise * rise + dot(offset, offset) + 2.0);
    }
    // Wind carries rain and snow a little way under any edge, and right under a rail or a bracket.
    float shelter = here.r;
    for (int tap = 0; tap < 4; tap++)
        shelter = min(shelter, tops_at((vec2(tap & 1, tap >> 1) - 0.5) * DRIFT_METRES).r);
    result = vec4(shelter, here.g, smoothstep(0.68, 0.97, level / float(TAPS)),
                  MOST_HIDDEN * hidden / float(TAPS));
}
