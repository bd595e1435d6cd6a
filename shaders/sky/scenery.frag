#version 330 core
// The weather on a host's finished scenery, which is known only by its depth and its colour. The colour is
// taken back to an albedo, and that is marked, lit and fogged by the functions that a host's own shader would
// call.
#define SQUALL_FLAT_UNIFORMS
#ifndef SQUALL_FROXELS
#define SQUALL_EVEN_AIR
#endif
#include "../common/host_snippet.glsl"
#include "../common/ripples.glsl"
in vec2 uv;
flat in mat4 world_from_depth;
flat in vec4 depth_texel;
out vec4 result;

uniform sampler2D scenery_depth, scenery_color, cloud_noise;
uniform vec4 drawn_light; // By which the host lit it; and 1 if that is the frame's own.
uniform vec4
    scenery_light; // From the suns, as it falls on things at large; and 1 if the colours arrive decoded.
uniform vec4 ground_marks; // The eye's x and z within the patterns' repeat; the seconds; and the rain.

// From the eye; and in `w` its inverse depth, which is 0 where there is no scenery.
vec4 scenery_at(vec2 at)
{
    float depth = textureLod(scenery_depth, at, 0.0).r;
    vec4 position = world_from_depth * vec4(at, depth, 1.0);
    return depth == depth_texel.z || position.w <= 0.0 ? vec4(0.0)
                                                       : vec4(position.xyz / position.w, position.w);
}

// Along the surface, to whichever neighbour is not across an edge.
vec3 tangent(vec4 middle, vec4 before, vec4 after)
{
    return abs(after.w - middle.w) < abs(middle.w - before.w) ? after.xyz - middle.xyz
                                                              : middle.xyz - before.xyz;
}

vec4 nearer(vec4 one, vec4 other)
{
    return one.w > other.w ? one : other;
}

// The position is 0 where there is no scenery.
squall_surface find_surface()
{
    vec3 pixel = vec3(depth_texel.xy, 0.0);
    vec4 middle = scenery_at(uv);
    vec4 left = scenery_at(uv - pixel.xz), right = scenery_at(uv + pixel.xz);
    vec4 below = scenery_at(uv - pixel.zy), above = scenery_at(uv + pixel.zy);
    vec4 beside = nearer(nearer(left, right), nearer(below, above));
    // At the view's border there is only the neighbour within.
    left.w *= step(pixel.x, uv.x), right.w *= step(uv.x, 1.0 - pixel.x);
    below.w *= step(pixel.y, uv.y), above.w *= step(uv.y, 1.0 - pixel.y);
    vec3 normal = safe_normalize(cross(tangent(middle, left, right), tangent(middle, below, above)));
    normal = dot(normal, middle.xyz) > 0.0 ? -normal : normal;
    // With multisampling, a pixel whose depth is the sky's may still hold some of what is beside it.
    vec3 position = middle.w > 0.0 ? middle.xyz : beside.xyz;
    normal = middle.w > 0.0 && normal != vec3(0.0) ? normal : -safe_normalize(position);
    squall_surface surface = squall_surface_of(position, normal, vec3(0.0), 1.0);
    surface.level = smoothstep(0.97, 0.995, normal.y);
    return surface;
}

// Undoes squall_tone_map().
vec3 light_shown_as(vec3 color)
{
    const float BRIGHTEST = 0.995;
    color = mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
    vec3 toed = -log(1.0 - min(color, BRIGHTEST)) / squall_film_gain, shifted = toed - squall_toe_lift;
    return 0.5 * (shifted + sqrt(shifted * shifted + 4.0 * squall_toe_width * toed));
}

// 1 where a place is a joint or a kerb in level ground. Deep snow fills those, though their sides are
// upright.
float small_step(vec3 position)
{
    const float SPAN = 0.12, LOW = 0.05, HIGH = 0.08, FEWEST_PIXELS = 2.0; // Metres, but for the last.
    vec2 aside =
        floor(vec2(0.5, 1.0) * max(SPAN / max(length(position) * depth_texel.w, 1e-6), FEWEST_PIXELS)) *
        depth_texel.xy;
    vec2 border = 0.5 * depth_texel.xy;
    vec4 one = scenery_at(min(uv + aside, 1.0 - border)), other = scenery_at(max(uv - aside, border));
    float rise = max(abs(one.y - position.y), abs(other.y - position.y));
    return min(one.w, other.w) > 0.0 && position.y < 0.0 ? fade_out(LOW, HIGH, rise) : 0.0;
}

// Returns the share of it that snow hides.
float mark(inout squall_surface surface, float exposed)
{
    const float BLOTCH_REPEAT = 16.0, BLOTCH_RANGE = 120.0, CRUMB_REPEAT = 4.0, CRUMB_RANGE = 40.0; // Metres.
    vec2 ground = surface.position.xz + ground_marks.xy, lying = squall_ground_at(surface.position);
    float metres = length(surface.position);
    vec2 broad = textureLod(cloud_noise, ground / BLOTCH_REPEAT, 0.0).ba - 0.5;
    vec2 fine = textureLod(cloud_noise, ground / CRUMB_REPEAT, 0.0).ba - 0.5;
    broad *= saturate(1.0 - metres / BLOTCH_RANGE);
    fine *= saturate(1.0 - metres / CRUMB_RANGE);
    vec4 noise = 0.5 + vec4(fine, broad.x, 0.6 * (broad.y + fine.x));
#ifdef WET
    vec2 ripples = ripples_in_cells(ground * 2.0, ground_marks.z, ground_marks.w) *
                   saturate(ground_marks.w * 8.0) * saturate(1.3 - metres * depth_texel.w * 40.0);
    squall_wet_surface(surface, lying.x, exposed * smoothstep(-0.4, 0.0, surface.normal.y), noise, ripples);
#endif
    surface.clear = 1.0; // Snow takes its share of that away.
#ifdef SNOW
    float buried = small_step(surface.position) * smoothstep(0.6, 0.8, lying.y * exposed);
    surface.normal = safe_normalize(mix(surface.normal, vec3(0.0, 1.0, 0.0), buried));
    squall_snow_surface(surface, lying.y, exposed, noise, 0.5 * fine.y);
#endif
    return 1.0 - surface.clear;
}

void main()
{
    squall_surface surface = find_surface();
    vec3 position = surface.position;
    vec3 shown = textureLod(scenery_color, uv, 0.0).rgb;
#ifdef LINEAR
    vec3 drawn = shown;
#else
    shown = scenery_light.a > 0.0 ? squall_srgb_from_linear(shown) : shown;
    vec3 drawn = light_shown_as(shown) / mix(1.0, squall_exposure, drawn_light.a);
#endif
    surface.albedo = clamp(drawn / drawn_light.rgb, 0.0, 1.0);
    vec3 glare = drawn - surface.albedo * drawn_light.rgb;

    // At a crease the normal may dip by mistake, and a step along it would end under the ground.
    vec3 off = surface.normal;
    off.y = off.y > -0.95 ? max(off.y, 0.0) : off.y;
#if defined(WET) || defined(SNOW) || defined(LAMPS) || defined(IN_ROOM)
    float covered = squall_shelter_on(position, off);
#else
    const float covered = 0.0;
#endif
    float sunlit = squall_cloud_shadow(position);
    float snow = 0.0;
#if defined(WET) || defined(SNOW)
    snow = mark(surface, 1.0 - covered);
#endif
    // The host has given things their shape, which a normal that comes from depth would only spoil with
    // facets.
    vec3 light = squall_sky_light + scenery_light.rgb * sunlit;
#ifdef LAMPS
    light += squall_lamplight(position, surface.normal);
#endif
    light = mix(max(light, 0.0), drawn_light.rgb, covered * squall_enclosure);
    vec3 change = light / drawn_light.rgb;
    vec3 color = surface.albedo * light + glare * min(change * change, 1.0) * (1.0 - snow);
#ifdef SNOW // It hides the host's shading, and so needs its own.
    color = mix(color, squall_lit_surface(surface, covered, 1.0), snow);
#endif
#ifdef WET
    color += squall_sheen(surface) + squall_glint(surface, -safe_normalize(position)) * sunlit *
                                         (1.0 - surface.roughness) * (1.0 - snow);
#endif
    vec4 fog = squall_fog_at(position);
    color = mix(color, fog.rgb, fog.a);
#ifndef LINEAR
    color = squall_present(color) + dither(gl_FragCoord.xy);
#endif

    // As much as can be is blended in from the target itself, so that each of a pixel's samples keeps its
    // own.
    vec3 most = color / max(shown, 1e-4);
    float kept = saturate(min(most.r, min(most.g, most.b))) * (1.0 - fog.a) * (1.0 - snow);
    result = position == vec3(0.0) ? vec4(0.0) : vec4(color - kept * shown, 1.0 - kept);
}
