#version 330 core
#define VARYING in
#include "particles.glsl"

uniform sampler2DArrayShadow shadow_map;
uniform float softness; // Metres.
out vec4 result;

vec4 premultiplied(vec4 texel)
{
    float in_srgb = look.w;
    return vec4(mix(texel.rgb, sqrt(texel.rgb), in_srgb), 1.0) * texel.a;
}

vec4 picture_here()
{
    vec4 texel = premultiplied(texture(picture, uv));
#ifdef FRAMES_BLEND
    vec2 next = uv + vec2(1.0, floor(uv.x + 1.0 / atlas.x)) / atlas;
    texel = mix(texel, premultiplied(textureGrad(picture, fract(next), dFdx(uv), dFdy(uv))), frame_blend);
#endif
    return texel;
}

void main()
{
    result = tint;
#ifdef SHADOWED
    vec3 at = vec4(from_eye, 1.0) * to_shadow_map;
    result.rgb -= shadow * (1.0 - texture(shadow_map, vec4(at.xy, shadow_layer, at.z)));
#endif
#ifdef PICTURED
    result *= picture_here();
    if (result == vec4(0.0)) // About half of a sprite is clear, and need not be faded or blended.
        discard;
#else
    result *= bare_alpha(uv);
#endif
#ifdef SOFT
    result *= smoothstep(0.0, softness, scenery_behind(unprojection, gl_FragCoord, from_eye) - length(from_eye));
#endif
#ifdef AIRLIGHT_APART // What it covers includes the air in front of it, so it gives that back.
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
