#version 330 core
// Deferred shading: lights each pixel of the G-buffer once.
#define noise_map noise_without_mipmaps // llvmpipe reads that faster.
#include "gbuffer_read.glsl"

uniform sampler2D ssao_buffer;
in vec2 uv;
out vec4 result;

const float FOLIAGE_SSAO_RELIEF = 0.35;

// The mean of four by four pixels, which is the size of the SSAO's pattern.
vec2 blurred_ssao()
{
#if QUALITY > 0
    vec4 at = uv.xyxy + vec4(-1.5, -1.5, 0.5, 0.5) * frame.pixel.xyxy;
    return 0.25 * (textureLod(ssao_buffer, at.xy, 0.0).rg + textureLod(ssao_buffer, at.zy, 0.0).rg +
                   textureLod(ssao_buffer, at.xw, 0.0).rg + textureLod(ssao_buffer, at.zw, 0.0).rg);
#else
    return vec2(1.0);
#endif
}

void main()
{
    squall_surface surface = read_gbuffer(uv);
    // The direction does not wait for the depth, which a software renderer is slow to fetch.
    vec4 fog = squall_fog_along(ray_through(uv), surface.position);
    vec2 ssao = blurred_ssao();
    vec3 light = shade(surface, mix(ssao.r, 1.0, FOLIAGE_SSAO_RELIEF * surface.foliage), ssao.g);
    result = vec4(mix(light, fog.rgb, fog.a), 1.0) * scenery_alpha(surface.position);
}
