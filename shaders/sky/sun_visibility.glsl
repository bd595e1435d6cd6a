// How much of a sun is in the open, for the effects that it causes.
#include "atmosphere.glsl"
#include "uniforms.glsl"

uniform vec3 toward;
uniform float radius; // Radians.

const int TAPS = 32;
const float EDGE_FADE = 0.12; // A share of half the screen.

// Where the sun is on the screen, -1..1 each way.
vec2 sun_on_screen()
{
    vec4 clip = clip_at_far_plane(toward);
    return clip.xy / max(clip.w, 1e-4);
}

// Falls to 0 as the sun nears the edge of the view, beyond which nothing is known of the scenery.
float within_view(vec2 screen)
{
    return smoothstep(0.0, EDGE_FADE, 1.0 - max(abs(screen.x), abs(screen.y)));
}

float clear_of_scenery(vec2 screen)
{
    float open = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec2 spiral = on_circle(float(i) * GOLDEN_ANGLE) * vogel_radius(i, TAPS);
        vec2 uv = screen * 0.5 + 0.5 + spiral * radius / pixel_angle / view_size;
        open += step(NO_SCENERY, scenery_distance(view_unprojection(), clamp(uv, 0.0, 0.9999)));
    }
    return open / float(TAPS);
}

float clear_of_clouds()
{
    return squall_panorama(toward, 1.0).a * smoothstep(-radius, radius, toward.y);
}
