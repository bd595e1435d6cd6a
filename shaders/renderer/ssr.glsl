// Reflections of whatever is on the screen, found in copies of its colour and its depth.
#include "frame.glsl"

uniform sampler2D source_map;

const int MIRROR_STEPS = QUALITY == 0 ? 6 : QUALITY == 1 ? 20 : 48;
const int MIRROR_HALVINGS = QUALITY == 0 ? 2 : 4;

// The sun's own disc is left to the glitter.
vec3 seen_at(vec2 place)
{
    return min(textureLod(source_map, place, 0.0).rgb, 2.0 / frame.exposure);
}

// On the screen a ray is a straight line to its vanishing point, along which depth changes evenly.
vec3 mirrored(vec3 position, vec3 direction, vec3 sky)
{
    vec4 clip = view_projection * vec4(direction, 0.0);
    vec4 origin = view_projection * vec4(position, 1.0);
    vec3 start = origin.xyz / origin.w * 0.5 + 0.5;
    vec3 span = vec3(clip.xy / max(clip.w, 0.01) * 0.5 + 0.5, 1.0) - start;
    float reach = min(1.0, (span.y > 0.0 ? 1.0 - start.y : start.y) / max(abs(span.y), 1e-4));

    float before = 0.0, after = reach;
    bool found = false;
    for (int taken = 1; taken <= MIRROR_STEPS && !found; taken++) {
        // The first steps are short, to catch what floats on the water.
        float gone = float(taken) / float(MIRROR_STEPS);
        float next = reach * gone * (0.3 + 0.7 * gone);
        float depth = depth_at(start.xy + span.xy * next);
        // What stands well in front of the ray hides it, but does not stop it.
        found = depth < start.z + span.z * next && 1.0 - depth < span.z * (1.25 - before);
        after = next;
        before = found ? before : next;
    }
    for (int halving = 0; halving < MIRROR_HALVINGS; halving++) {
        float middle = 0.5 * (before + after);
        vec3 place = start + span * middle;
        bool behind = depth_at(place.xy) < place.z;
        before = behind ? before : middle;
        after = behind ? middle : after;
    }
    vec2 end = start.xy + span.xy * after;
    float usable = found || depth_at(end) > start.z ? 1.0 : 0.0;
    float on_screen =
        saturate((span.y > 0.0 ? 1.0 - end.y : end.y) * 10.0) * saturate(11.0 - 20.0 * abs(end.x - 0.5));
    return mix(sky, seen_at(end), usable * on_screen * saturate(clip.w * 4.0));
}
