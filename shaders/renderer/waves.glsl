// The surface of one water, as engine/base/waves.c has it, less whatever is too fine to see.
#include "frame.glsl"

const int MAX_WAVES = 68;
uniform vec4 waves[2 * MAX_WAVES]; // Each pair is a squall_wave, with the eye as its origin.
uniform int wave_count;
uniform vec4 sea_state;
uniform sampler2D seabed_map;
uniform vec4 seabed_place;  // A scale and then an offset, from metres from the eye.
uniform float seabed_level; // The water's, as a y of the world.

#define sea_height sea_state.x // The significant wave height, in metres.
#define surf_phase sea_state.y
#define sea_slope_variance sea_state.z
#define sea_crest_variance sea_state.w

// A slow wave runs mostly across each wave, at these shares of its frequency, and bends its crests.
const float MEANDER_ALONG = 0.043, MEANDER_ACROSS = 0.127, MEANDER_TURNS = 0.21;
// Water moves in circles, which gathers it under the crests (Gerstner). Each crest is sharpened a little
// more.
const float CHOP = 1.0, SHARPENING = 0.12;
// Depths here are in wave heights. Waves run so far up a beach, and have lost a third of their height where
// it is SHOALING deep. Rollers follow the bed's contours in, whichever way the wind blows.
const float RUN_UP = 0.25, SHOALING = 1.2, SURF_TURNS = 1.5, SURF_HEIGHT = 0.62;

struct Sea {
    float height;
    vec2 slope;
    vec2 water;   // Where the water at this place is when it is at rest.
    float unseen; // The variance of the slopes that were left out.
    vec2 crest;   // Its length says how high the waves are here, in deviations, and its angle is their phase.
    float breaker; // How hard a roller breaks here,
    float wake;    // and the turns since its front passed.
};

// Nearly the cosine and the sine of so many turns. The cosine's slope is -6 sines.
vec2 cosine_and_sine(float turns)
{
    float saw = 2.0 * fract(turns) - 1.0, size = abs(saw);
    return vec2(size * size * (6.0 - 4.0 * size) - 1.0, -4.0 * saw * (1.0 - size));
}

Sea deep_sea_at(vec2 ground, float finest)
{
    Sea sea = Sea(0.0, vec2(0.0), ground, sea_slope_variance, vec2(0.0), 0.0, 0.0);
    mat2 gathering = mat2(1.0); // Of sea.water, by the ground.
    float per_finest = 1.0 / finest, crest_variance = 0.0;
    for (int i = 0; i < wave_count && waves[2 * i + 1].y > finest; i++) {
        vec4 wave = waves[2 * i], size = waves[2 * i + 1];
        float amplitude = size.x * saturate(size.y * per_finest - 1.0);
        vec2 across = MEANDER_ALONG * wave.xy + MEANDER_ACROSS * vec2(-wave.y, wave.x);
        vec2 bend = MEANDER_TURNS * cosine_and_sine(wave.w + dot(across, ground));
        vec2 shape = cosine_and_sine(wave.z + dot(wave.xy, sea.water) + bend.x);
        vec2 turning = wave.xy * gathering - 6.0 * bend.y * across;
        vec2 stroke = CHOP * amplitude * size.y * wave.xy;
        sea.height += amplitude * (shape.x + SHARPENING * (2.0 * shape.x * shape.x - 1.0));
        sea.slope -= 6.0 * amplitude * shape.y * (1.0 + 4.0 * SHARPENING * shape.x) * turning;
        sea.water += stroke * shape.y;
        gathering += outerProduct(stroke, TAU * shape.x * turning);
        sea.unseen -= 0.5 * square(TAU * amplitude) * dot(wave.xy, wave.xy);
        sea.crest += amplitude * vec2(abs(size.z), size.z) * shape;
        crest_variance += 0.5 * square(amplitude * size.z);
    }
    sea.unseen = max(sea.unseen, 0.0);
    // From afar, the waves that are left break in place of the rest.
    sea.crest *= inversesqrt(max(mix(crest_variance, sea_crest_variance, 0.1), 1e-12));
    return sea;
}

// `ground` is metres east and south of the eye. Waves fade out from twice the length `finest` down to it.
Sea sea_at(vec2 ground, float finest)
{
    Sea sea = deep_sea_at(ground, finest);
    vec4 bed = textureLod(seabed_map, ground * seabed_place.xy + seabed_place.zw, 0.0);
    float depth = max((seabed_level - bed.x) / max(sea_height, 1e-3) + RUN_UP, 0.0);
    float surf = fade_out(1.0, 4.0, depth) * fade_out(0.2, 0.5, length(bed.yz));
    float root = sqrt(depth + 0.05), turns = SURF_TURNS * root + surf_phase + bed.w;
    vec2 shape = cosine_and_sine(turns);
    float roller = 0.5 + 0.5 * shape.x, left = depth / length(vec2(depth, SHOALING));
    sea.height = left * (sea.height + SURF_HEIGHT * sea_height * surf * (roller * roller * roller - 0.3));
    sea.slope += 4.5 * SURF_HEIGHT * SURF_TURNS * surf * roller * roller * shape.y / root * bed.yz;
    sea.slope *= sqrt(left);
    sea.unseen *= left;
    sea.breaker = surf * fade_out(0.9, 2.4, depth);
    sea.wake = fract(turns + 0.1);
    return sea;
}
