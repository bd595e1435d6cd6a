// Makes geometry match Squall's sky. Positions are in metres from the eye, along the world's axes, and
// colours are linear. Every function works in any shader stage.
uniform vec4 squall_values[2];
uniform sampler2D squall_sky_map;
uniform sampler2D squall_shadow_map;

vec4 squall_fog_at(vec3 position)
{
    return vec4(squall_values[0].rgb, clamp((length(position) - squall_values[1].x) * squall_values[1].y, 0.0, 1.0));
}

vec3 squall_apply_fog(vec3 color, vec3 position)
{
    vec4 fog = squall_fog_at(position);
    return mix(color, fog.rgb, fog.a);
}

vec3 squall_sky_color(vec3 direction)
{
    return squall_values[0].rgb * mix(vec3(1.0), vec3(0.2, 0.35, 0.7), sqrt(max(direction.y, 0.0)));
}

float squall_cloud_shadow(vec3 position)
{
    return 1.0;
}

// From exposed linear light to sRGB.
vec3 squall_tone_map(vec3 color)
{
    color = max(color, 0.0);
    return pow(1.0 - exp(-1.4 * color), vec3(1.0 / 2.2));
}

vec3 squall_present(vec3 color)
{
    float exposure = squall_values[0].a;
    return exposure > 0.0 ? squall_tone_map(color * exposure) : color;
}
