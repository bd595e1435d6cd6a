#version 330 core
#include "../common/snippet.glsl"
#include "view.glsl"

uniform vec4 look; // As in particles.vert.
uniform sampler2D picture;
uniform float softness; // Metres.

in vec2 uv;
flat in vec4 tint;
#if defined(SOFT) || defined(IN_FOG)
in vec3 from_eye;
#endif
#ifdef IN_FOG
flat in vec3 airlight;
#endif
#ifdef SOFT
flat in Unprojection unprojection;
#endif
#ifdef SHADOWED
uniform sampler2DArrayShadow shadow_map;
in vec4 shadowed_at;
flat in mat3x4 to_shadow_map;
flat in vec4 shadow;
#endif

out vec4 result;

void main()
{
    result = tint;
#ifdef SHADOWED
    vec3 at = shadowed_at * to_shadow_map;
    result.rgb -= shadow.rgb * (1.0 - texture(shadow_map, vec4(at.xy, shadow.a, at.z)));
#endif
#ifdef PICTURED
    float in_srgb = look.w;
    vec4 texel = texture(picture, uv);
    result *= vec4(mix(texel.rgb, sqrt(texel.rgb), in_srgb), 1.0) * texel.a;
#else
    result *= square(saturate(1.08 * (1.0 - dot(uv, uv))));
#endif
#ifdef SOFT
    result *= smoothstep(0.0, softness, scenery_behind(unprojection, gl_FragCoord) - length(from_eye));
#endif
#ifdef IN_FOG // What it covers includes the air in front of it, so it gives that back.
    vec3 in_front = airlight;
#ifdef SQUALL_FROXELS
    in_front += max(squall_froxel_at(from_eye, length(from_eye)).light, 0.0) * float(squall_exposure == 0.0);
#endif
    result.rgb += max(in_front, 0.0) * result.a;
#endif
#ifdef SCREENED
    // Light cannot simply be added to a finished sRGB picture. It is tone-mapped and screened over it
    // instead, and squared where faint, or many faint edges would add up to a hard one.
    vec3 shown = squall_present(result.rgb);
    result.rgb = shown * min(vec3(1.0), 0.2 + 1.5 * shown);
#endif
}
