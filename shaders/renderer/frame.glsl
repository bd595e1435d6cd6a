// What every pass knows of the frame. It mirrors squall_frame_block. Positions are metres from the eye.
#include "../common/maths.glsl"

#ifndef QUALITY
#define QUALITY 2 // 0 is low and 2 is high.
#endif

const int MAX_SUNS = 4;
const int MAX_CASCADES = 10; // Of all suns.
const float NEAR = 0.1;      // Metres.

// Patterns repeat within 1024 m and motions within 1000 s, so the eye and the clock can wrap unseen.
struct Frame {
    vec3 ray_right;
    vec3 ray_up;
    float rain;
    vec3 ray_forward;
    vec3 wrapped_eye;
    float wrapped_seconds;
    vec3 ambient_sky;
    float all_indoors;
    vec3 ambient_ground;
    float exposure;
    vec3 ambient_room;
    float surface_above; // Metres up to the surface, for an eye under water.
    vec3 wind;           // Without gusts: its direction, times a strength that is 1 in a strong wind.
    float haze;          // One over the distance to which scenery is drawn: outdoors, the fog's far.
    vec3 eye_in_cover;   // Metres from the cover map's centre.
    float cover_side;
    vec2 pixel;
    vec3 toward_afterglow;
    float afterglow; // The strength of the red sky around a sun that is near the horizon.
    vec2 sun_discs;  // The share of the first two suns' light that comes from a disc: none of a new moon's.
    float glitter;   // How far the suns' own discs show, for water to mirror.
    vec3 sun_direction[MAX_SUNS];
    vec3 sun_color[MAX_SUNS];
};

struct Cascade {
    vec4 turn;   // Toward the sun: level, as east and south; then the cosine and sine of its elevation.
    vec3 eye;    // On the cascade's axes, in the steps by which it moves.
    float reach; // Metres.
};

layout(std140) uniform FrameBlock
{
    mat4 view_projection;
    Frame stored_frame;
    Cascade stored_cascades[MAX_CASCADES];
    vec3 eye_in_rooms;  // Metres from the enclosure map's first texel.
    float rooms_weight; // How far that map is heeded.
    float eye_indoors;
    vec4 gust_phases;
    float gust_strength;
    vec2 screen_size; // Pixels.
};

#if defined(SQUALL_FLAT_UNIFORMS) // See flat_uniforms.glsl.
flat in Frame frame;
#else
#define frame stored_frame
#endif

// Ripples' slopes in red and green, broad blotches in blue, and finer ones in alpha.
uniform sampler2D noise_map;
uniform sampler2D depth_buffer;

// The far plane is infinite, so a depth is 1 - NEAR / metres.
float metres_from_depth(float depth)
{
    return NEAR / max(1.0 - depth, 1e-8);
}

float depth_at(vec2 uv)
{
    return textureLod(depth_buffer, uv, 0.0).r;
}

// Through a place on the screen, one metre deep.
vec3 ray_through(vec2 uv)
{
    return frame.ray_forward + frame.ray_right * (uv.x * 2.0 - 1.0) + frame.ray_up * (uv.y * 2.0 - 1.0);
}

// Metres east and south in the world, for patterns that repeat.
vec2 wrapped_ground(vec3 position)
{
    return frame.wrapped_eye.xz + position.xz;
}

// Of the opaque scenery.
vec3 position_at(vec2 uv)
{
    return ray_through(uv) * metres_from_depth(depth_at(uv));
}

// Fog alone would leave a far mountain as a hole cut in the clouds. So toward the fog's far distance,
// scenery dissolves into the sky itself: 1 until it starts to, and then down to 0.
float scenery_alpha(vec3 position)
{
    const float DISSOLVES_FROM = 0.7; // A share of that distance.
    return smoothstep01((1.0 - length(position) * frame.haze) * (1.0 / (1.0 - DISSOLVES_FROM)));
}
