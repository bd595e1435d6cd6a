// How much of a sun is in the open, for the effects that it causes.
#include "atmosphere.glsl"
#include "uniforms.glsl"

uniform vec3 toward;
uniform float radius; // Radians.

const int TAPS = 32;

// Where the sun is on the screen, -1..1 each way.
vec2 sun_on_screen()
{
    vec4 clip = clip_at_far_plane(toward);
    return clip.xy / max(clip.w, 1e-4);
}

// Falls to 0 as the sun nears the edge of the view, beyond which nothing is known of the scenery.
float within_view(vec2 screen)
{
    return smoothstep(0.0, 0.12, 1.0 - max(abs(screen.x), abs(screen.y)));
}

float clear_of_scenery(vec2 screen)
{
    float open = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec2 spiral = vec2(cos(i * 2.39996), sin(i * 2.39996)) * sqrt((i + 0.5) / TAPS);
        vec2 uv = screen * 0.5 + 0.5 + spiral * radius / view_screen.z / view_screen.xy;
        open += step(NO_SCENERY, scenery_distance(view_gauge(), clamp(uv, 0.0, 0.9999)));
    }
    return open / TAPS;
}

float clear_of_clouds()
{
    return squall_panorama(toward, 1.0).a * smoothstep(-radius, radius, toward.y);
}
