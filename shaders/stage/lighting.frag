#version 330 core
// Lights each pixel of the opaque scenery once, from what gbuffer.glsl stored.
#include "shade.glsl"

uniform sampler2D albedo_buffer, normal_buffer, depth_buffer, occlusion_buffer;
in vec2 uv;
out vec4 result;

// The mean of four by four pixels, which is the size of the occlusion's pattern.
float openness()
{
#if QUALITY > 0
    vec4 corners = uv.xyxy + vec4(-1.5, -1.5, 0.5, 0.5) * pixel.xyxy;
    return 0.25 * (textureLod(occlusion_buffer, corners.xy, 0.0).r + textureLod(occlusion_buffer, corners.zy, 0.0).r +
                   textureLod(occlusion_buffer, corners.xw, 0.0).r + textureLod(occlusion_buffer, corners.zw, 0.0).r);
#else
    return 1.0;
#endif
}

void main()
{
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(albedo_buffer, here, 0);
    vec4 normal = texelFetch(normal_buffer, here, 0);

    Surface surface;
    surface.position = ray_through(uv) * metres_from_depth(texelFetch(depth_buffer, here, 0).r);
    surface.normal = normalize(normal.xyz - 0.5);
    surface.albedo = linear_from_srgb(albedo.rgb);
    surface.roughness = albedo.a;
    surface.foliage = step(0.75, normal.a);
    surface.level = 2.0 * normal.a * (1.0 - surface.foliage);
    float open = mix(openness(), 1.0, 0.45 * surface.foliage);
    result = vec4(squall_apply_fog(shade(surface, open), surface.position), 1.0) * solidity(surface.position);
}
