// Screen-space reflections (SSR): a ray march through copies of the screen's colour and depth.
#include "frame.glsl"

uniform sampler2D source_map;

const int SSR_STEPS = QUALITY == 0 ? 6 : QUALITY == 1 ? 20 : 48;
const int SSR_HALVINGS = QUALITY == 0 ? 2 : 4;
const float SSR_THICKNESS = 0.25, SSR_EDGE_FADE = 0.1; // Shares of the ray, and of the screen.
const float SSR_BRIGHTEST = 2.0; // After exposure. The sun's own disc is left to the glitter.

vec3 scene_color(vec2 at)
{
    return min(textureLod(source_map, at, 0.0).rgb, SSR_BRIGHTEST / frame.exposure);
}

// On the screen a ray is a straight line to its vanishing point, along which depth changes evenly.
// `sharpness` is how far the screen's own sky may take the place of `sky`.
vec3 trace_ssr(vec3 position, vec3 direction, vec3 sky, float sharpness)
{
    vec4 clip = view_projection * vec4(direction, 0.0);
    vec4 origin = view_projection * vec4(position, 1.0);
    vec3 start = origin.xyz / origin.w * 0.5 + 0.5;
    vec3 span = vec3(screen_uv(clip, 0.01), 1.0) - start;
    float reach = min(1.0, (span.y > 0.0 ? 1.0 - start.y : start.y) / max(abs(span.y), 1e-4));

    float before = 0.0, after = reach;
    bool found = false;
    for (int taken = 1; taken <= SSR_STEPS && !found; taken++) {
        // The first steps are short, to catch what floats on the water.
        float gone = float(taken) / float(SSR_STEPS);
        float next = reach * gone * (0.3 + 0.7 * gone);
        float depth = depth_at(start.xy + span.xy * next);
        // What stands well in front of the ray hides it, but does not stop it.
        found = depth < start.z + span.z * next && 1.0 - depth < span.z * (1.0 + SSR_THICKNESS - before);
        after = next;
        before = found ? before : next;
    }
    for (int halving = 0; halving < SSR_HALVINGS; halving++) {
        float middle = 0.5 * (before + after);
        vec3 at = start + span * middle;
        bool behind = depth_at(at.xy) < at.z;
        before = behind ? before : middle;
        after = behind ? middle : after;
    }
    vec2 end = start.xy + span.xy * after;
    float met = depth_at(end);
    float usable = met >= 1.0 ? sharpness : found || met > start.z ? 1.0 : 0.0;
    float on_screen = saturate((span.y > 0.0 ? 1.0 - end.y : end.y) / SSR_EDGE_FADE) *
                      saturate(11.0 - 20.0 * abs(end.x - 0.5));
    return mix(sky, scene_color(end), usable * on_screen * saturate(clip.w * 4.0));
}
