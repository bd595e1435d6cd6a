// Makes geometry match Squall's sky. Positions are in metres from the eye, along the world's axes, and
// colours are linear. Every function works in any shader stage, and reads at most one texel.
#ifdef SQUALL_FLAT_UNIFORMS // Squall's own vertex shaders may pass the values on.
flat in vec4 squall_relayed_values[6];
#define squall_values squall_relayed_values
#else
uniform vec4 squall_values[6];
#endif
uniform sampler2D squall_sky_map;    // Two panoramas: the haze alone, and above it the haze with clouds.
uniform sampler2D squall_shadow_map; // Where the clouds lie, seen from above.

// A panorama runs from the horizon to the zenith, with most of its rows near the horizon.
vec2 squall_panorama_place(vec3 direction)
{
    return vec2(0.5 + atan(direction.x, 1e-9 - direction.z) * 0.15915494, sqrt(max(direction.y, 0.0)));
}

vec4 squall_panorama(vec3 direction, float which)
{
    vec2 place = squall_panorama_place(direction);
    float margin = squall_values[2].w;
    return textureLod(squall_sky_map, vec2(place.x, 0.5 * (which + clamp(place.y, margin, 1.0 - margin))),
                      0.0);
}

// The share of what lies at `position` that valley mist hides. Mist thins exponentially with height,
// so its depth along a straight line has a closed form.
float squall_mist_at(vec3 position)
{
    float per_metre = squall_values[2].x;
    vec2 heights = max(squall_values[2].y + vec2(0.0, position.y * squall_values[2].z), 0.0);
    vec2 thickness = exp(-heights);
    float rise = heights.y - heights.x;
    float mean = abs(rise) > 0.01 ? (thickness.x - thickness.y) / rise : thickness.x;
    return 1.0 - exp(-per_metre * mean * length(position));
}

vec4 squall_fog_at(vec3 position)
{
    float metres = max(length(position), 1e-6);
    float along = clamp((metres - squall_values[1].x) * squall_values[1].y, 0.0, 1.0);
    // A little linear light swamps a dark surface, so fog eases in: the more so when it begins at the eye.
    float share = mix(along, along * along * (3.0 - 2.0 * along), 0.55 + 0.3 * squall_values[1].z);
    share *= mix(0.72 + 0.28 * along, 1.0, squall_values[1].z);
    vec3 color = mix(squall_panorama(position / metres, 0.0).rgb, squall_values[0].rgb, squall_values[1].w);
    // Mist is lit by the whole sky, so it is paler than the horizon.
    float mist = squall_mist_at(position) * (1.0 - share);
    float hidden = share + mist;
    return vec4(mix(color, squall_values[0].rgb * 1.15, 0.78 * mist / max(hidden, 1e-6)), hidden);
}

vec3 squall_apply_fog(vec3 color, vec3 position)
{
    vec4 fog = squall_fog_at(position);
    return mix(color, fog.rgb, fog.a);
}

vec3 squall_sky_color(vec3 direction)
{
    return squall_panorama(direction * inversesqrt(max(dot(direction, direction), 1e-30)), 1.0).rgb;
}

float squall_cloud_shadow(vec3 position)
{
    vec2 place = squall_values[3].xy + position.xz * squall_values[4].x - position.y * squall_values[3].zw;
    float cloud = textureLod(squall_shadow_map, place, 0.0).r - squall_values[4].y;
    return 1.0 - squall_values[4].z * smoothstep(0.0, 0.07, cloud);
}

// Water traps light in a surface, which makes it darker and deeper in colour. Undersides stay dry.
vec3 squall_apply_wetness(vec3 albedo, vec3 normal)
{
    float wet = squall_values[4].w * smoothstep(-0.4, 0.5, normal.y);
    return albedo * mix(vec3(1.0), 0.45 + 0.4 * albedo, wet);
}

// A film of water mirrors the sky, most of all where it lies level and is seen at a glancing angle.
vec3 squall_apply_sheen(vec3 color, vec3 position, vec3 normal)
{
    vec3 ray = position / max(length(position), 1e-6);
    float film = squall_values[4].w * smoothstep(-0.4, 1.0, normal.y);
    float mirrored = 0.02 + 0.45 * pow(1.0 - min(abs(dot(ray, normal)), 1.0), 5.0);
    return mix(color, squall_sky_color(reflect(ray, normal)), film * mirrored);
}

// Snow settles on level ground first, and never on a wall.
vec3 squall_apply_snow(vec3 albedo, vec3 normal)
{
    float lying = squall_values[5].x * smoothstep(0.15, 0.75, normal.y);
    return mix(albedo, vec3(0.85, 0.87, 0.9), smoothstep(0.0, 0.8, lying));
}

// From exposed linear light to sRGB, through a film's toe and shoulder. Each channel saturates by
// itself, so that a bright orange turns yellow and then white.
vec3 squall_tone_map(vec3 color)
{
    color = max(color, 0.0);
    color += 0.03 * max(dot(color, vec3(0.333)) - 1.0, 0.0);
    color = max(1.0 - exp(-1.6 * color * (color + 0.11) / (color + 0.19)), 0.0);
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}

vec3 squall_present(vec3 color)
{
    float exposure = squall_values[0].a;
    return exposure > 0.0 ? squall_tone_map(color * exposure) : color;
}
