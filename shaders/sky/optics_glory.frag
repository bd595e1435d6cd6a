#version 330 core
// Rings round the shadow of the eye, on sunlit cloud below it.
#include "clouds_rays.glsl"
#include "optics.glsl"
#include "spheres.glsl"

const float BRIGHTNESS = 1.25, CONTRAST = 0.65;

void main()
{
    vec3 direction = normalize(ray);
    float scenery = scenery_behind(unprojection, gl_FragCoord, ray), found = 0.0;
    // Ice makes none, and neither does the distant ground, which is in the map of clouds too.
    for (int family = CONVECTIVE; family < HIGH; family++) {
        vec4 layer = field_at(family, vec2(0.0));
        layer = field_at(family, direction.xz * max(crossings(direction, top_of(layer)).x, 0.0));
        vec2 span =
            vec2(max(crossings(direction, top_of(layer)).x, 0.0), crossings(direction, base_of(layer)).x);
        vec3 position = direction * mix(span.x, span.y, 0.4);
        float body = cloud_body(cloud_mappings[family], cloud_traits[family], layer, position.xz).x;
        found = max(found, smoothstep(-0.3, 0.4, body) * step(1.0, span.y) *
                               smoothstep(span.x, max(span.y, span.x + 1.0), scenery));
    }
    vec4 cloud = clouds(direction, view_uv(gl_FragCoord));
    // The brighter the cloud, the more of the sun it has.
    float sunlit = saturate(squall_luminance(cloud.rgb) / squall_luminance(light));
    vec3 color = as_seen(profile(GLORY, degrees(angle_from_axis(direction))));
    color -= CONTRAST * min(color.r, min(color.g, color.b)); // White on white would only glare.
    glow_over(color * found * sunlit * BRIGHTNESS, cloud.rgb);
}
