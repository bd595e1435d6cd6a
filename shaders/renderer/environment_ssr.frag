#version 330 core
// The lighting has made polished metal mirror the sky and plain ground. SSR puts the scenery in their place.
#include "gbuffer_read.glsl"
#include "ssr.glsl"

in vec2 uv;
out vec4 result;

const float SHARP = 0.2, BLURRED = 0.4; // The roughnesses between which it fades out.
const float SMEAR = 0.25, LIFT = 0.004; // Per unit of squared roughness; and a share of the distance.

// Where a place shows on the screen, and how many metres it lies behind the scenery there.
vec3 probe(vec3 position)
{
    vec4 clip = view_projection * vec4(position, 1.0);
    vec2 at = screen_uv(clip, NEAR);
    return vec3(at, clip.w - metres_from_depth(depth_at(at)));
}

// Unlike water's, these rays go every way and pass close behind things, so a hit must be close too.
vec3 trace_any_way(vec3 from, vec3 ray, vec3 otherwise)
{
    const float NEAREST = 0.02, FARTHEST = 16.0, THICKNESS = 0.03; // Multiples of the distance from the eye.
    const float SLANT = 16.0; // A step into ground that is seen at a slant ends many steps behind it.
    const int STEPS = 16 + SSR_STEPS, HALVINGS = 6;
    float growth = pow(FARTHEST / NEAREST, 1.0 / float(STEPS));
    float before = 0.0, after = NEAREST * length(from);
    for (int taken = 0; taken < STEPS; taken++, before = after, after *= growth) {
        float behind = probe(from + ray * after).z;
        if (behind > 0.0 && behind < SLANT * (after - before))
            break;
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        float middle = 0.5 * (before + after);
        bool behind = probe(from + ray * middle).z > 0.0;
        before = behind ? before : middle;
        after = behind ? middle : after;
    }
    vec3 end = from + ray * after, hit = probe(end);
    vec2 margins = min(hit.xy, 1.0 - hit.xy);
    float close = saturate(2.0 - 2.0 * abs(hit.z) / (THICKNESS * length(end)));
    // The screen does not show the side that a ray from behind would meet. Bumps may lean that way a little.
    float facing =
        fade_out(0.3, 0.7, dot(safe_normalize(textureLod(normal_buffer, hit.xy, 0.0).xyz - 0.5), ray));
    return mix(otherwise, scene_color(hit.xy),
               close * facing * saturate(min(margins.x, margins.y) / SSR_EDGE_FADE));
}

void main()
{
    squall_surface surface = read_gbuffer(uv);
    float share = fade_out(SHARP, BLURRED, surface.metal_roughness) * surface.occlusion;
    if (share * squall_luminance(surface.metal) < 0.01)
        discard;
    vec3 to_eye = -normalize(surface.position);
    Shelter shelter = shelter_at(surface.position, surface.normal);
    apply_weather(surface, shelter.exposed);

    vec3 smear = (hash3(ivec3(gl_FragCoord.xy, 0)) - 0.5) * square(surface.metal_roughness) * SMEAR;
    vec3 plain = surroundings(surface, to_eye, shelter);
    vec3 scenery = trace_any_way(surface.position + surface.normal * LIFT * length(surface.position),
                                 normalize(reflect(-to_eye, surface.normal) + smear), plain);
    float seen = scenery_alpha(surface.position) * (1.0 - squall_fog_at(surface.position).a);
    // SSAO may have left less than is taken away.
    vec3 lit = textureLod(source_map, uv, 0.0).rgb;
    result = vec4(max((scenery - plain) * surface.metal * share * seen, -0.9 * lit), 0.0);
}
