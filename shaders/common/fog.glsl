// The part of the snippet that puts air between the eye and a place. Fog, aerial perspective and mist have
// closed forms, which keep `near` and `far` exact. With SQUALL_FROXELS, the volume that froxels.glsl
// describes adds what has none: shafts, halos, wisps and rooms. Mist comes only with that.

const float squall_mist_falloff = 3.0 / 7.0; // Scale heights to a metre.
const float squall_froxel_knee = 3.0; // Metres beyond which slices thicken in step with their distance.

// Of valley mist, on the way to `position`. It is exponential height fog, so a straight line has a closed
// form.
float squall_mist_depth(vec3 position)
{
    vec2 heights = max(squall_mist_eye_height + vec2(0.0, position.y * squall_mist_falloff), 0.0);
    vec2 density = exp(-heights);
    float rise = heights.y - heights.x;
    float mean = abs(rise) > 0.01 ? (density.x - density.y) / rise : density.x;
    return squall_mist_per_metre * mean * length(position);
}

// The share of a thing that the classic fog and the atmosphere hide between them.
float squall_fog_share(float metres)
{
    // A little linear light swamps a dark surface, so fog eases in: the more so when it begins at the eye.
    const float clear_easing = 0.55, murky_easing = 0.85, clear_near_share = 0.72;
    float within = max(metres - squall_fog_near, 0.0), along = min(within * squall_fog_per_metre, 1.0);
    float share =
        mix(along, along * along * (3.0 - 2.0 * along), mix(clear_easing, murky_easing, squall_murk));
    share *= mix(mix(clear_near_share, 1.0, along), 1.0, squall_murk);
    return 1.0 - (1.0 - share) * exp(-within * squall_air_per_metre);
}

// Air scatters blue soonest. So a little of it is bluer than the sky behind, and enough of it is that sky.
vec3 squall_airlight(vec3 direction, float share)
{
    const vec3 rayleigh = vec3(0.52, 0.99, 2.17); // Its scattering, over the mean.
    vec3 rate = mix(vec3(1.0), rayleigh, squall_air_blueness);
    return mix(squall_panorama(direction, 0.0).rgb, squall_fog_color, squall_fog_color_share) * rate /
           mix(vec3(1.0), rate, share);
}

#ifdef SQUALL_FROXELS
uniform vec4 squall_froxel_values[5]; // It mirrors squall_froxel_values in C.
#ifdef SQUALL_HOST
#define squall_froxel_map squall_shadow_map
#else
uniform sampler2D squall_froxel_map;
#endif

#define squall_froxel_slices squall_froxel_values[0].w // 0 when there is no volume.
#define squall_froxel_slices_per_log squall_froxel_values[1].w
#define squall_froxel_band squall_froxel_values[2].w  // From a froxel's light up to its media.
#define squall_froxel_screen squall_froxel_values[3]  // A scale and an offset, into the first slice's tile.
#define squall_froxel_tile squall_froxel_values[4].xy // Eight lie in a row.
#define squall_shadow_map_scale squall_froxel_values[4].zw

struct squall_froxel {
    vec3 light; // To add to that of the closed forms. A shadow takes some away.
    float open; // The share of the way that is outdoors.
    float mist; // A factor on its depth.
};

// It reads a slice short of the place, so that no light comes through a wall there.
squall_froxel squall_froxel_at(vec3 position, float metres)
{
    float lag = 1.0;
#ifdef SQUALL_HOST
    if (squall_froxel_slices == 0.0)
        return squall_froxel(vec3(0.0), 1.0, 1.0);
    // A host's scenery does not dissolve into the sky, so at the far distance it must match it.
    lag -= smoothstep(0.8, 1.0, (metres - squall_fog_near) * squall_fog_per_metre);
#endif
    vec3 clip = position *
                mat3(squall_froxel_values[0].xyz, squall_froxel_values[1].xyz, squall_froxel_values[2].xyz);
    vec2 uv =
        clamp(clip.xy / max(clip.z, 1e-6), -1.0, 1.0) * squall_froxel_screen.xy + squall_froxel_screen.zw;
    float passed = log(1.0 + metres / squall_froxel_knee) * squall_froxel_slices_per_log - lag;
    float slice = clamp(passed - 1.0, 0.0, squall_froxel_slices - 1.001), between = fract(slice);
    vec2 both = floor(slice) + vec2(0.0, 1.0), rows = floor(both / 8.0);
    vec4 at = uv.xyxy + vec4(both - 8.0 * rows, rows).xzyw * squall_froxel_tile.xyxy;
    vec3 light = mix(textureLod(squall_froxel_map, at.xy, 0.0).rgb,
                     textureLod(squall_froxel_map, at.zw, 0.0).rgb, between);
    at.yw += squall_froxel_band;
    vec4 media =
        mix(textureLod(squall_froxel_map, at.xy, 0.0), textureLod(squall_froxel_map, at.zw, 0.0), between);
    float open = min((media.x + 1e-6) / (media.y + 1e-6), 1.0); // A blank map changes nothing.
    return squall_froxel(light * clamp(passed, 0.0, 1.0), open, (media.z + 1e-3 * open) / (media.w + 1e-3));
}

// A shadow keeps the hue of the air's light, and never takes all of it.
vec3 squall_add_shafts(vec3 light, vec3 shafts)
{
    const float deepest = 0.8;
    float loss = squall_luminance(max(-shafts, 0.0));
    return light * (1.0 - deepest * loss / max(loss + deepest * squall_luminance(light), 1e-9)) +
           max(shafts, 0.0);
}
#endif

// `direction` is toward `position`, and of any length.
vec4 squall_fog_along(vec3 direction, vec3 position)
{
    float metres = length(position);
#ifdef SQUALL_FROXELS
    // In the shade, mist is lit by the whole sky. These are multiples of the fog's colour, and its share.
    const float clear_mist = 0.6, murky_mist = 1.15, mist_tint = 0.78;
    const float brightest = 20.0; // Of a shaft in air that hides nothing else.
    squall_froxel froxel = squall_froxel_at(position, metres);
    float share = squall_fog_share(metres * froxel.open);
    vec3 color = squall_airlight(direction, share);
    float mist = (1.0 - exp(-squall_mist_depth(position) * froxel.mist)) * (1.0 - share);
    vec3 mist_color = mix(color, squall_fog_color * mix(clear_mist, murky_mist, squall_murk), mist_tint);
    vec3 light = squall_add_shafts(color * share + mist_color * mist, froxel.light);
    float hidden = clamp(squall_luminance(light) / brightest, share + mist, 1.0);
    return vec4(hidden > 1e-6 ? light / hidden : color, hidden);
#else
    float share = squall_fog_share(metres);
    return vec4(squall_airlight(direction, share), share);
#endif
}

vec4 squall_fog_at(vec3 position)
{
    return squall_fog_along(position, position);
}

vec3 squall_apply_fog(vec3 color, vec3 position)
{
    vec4 fog = squall_fog_at(position);
    return mix(color, fog.rgb, fog.a);
}
