// Lights the air in one froxel, after Wronski, "Volumetric Fog" (2014), and Hillaire, "Physically Based and
// Unified Volumetric Rendering in Frostbite" (2015). The view is cut into columns, and those into slices,
// which lie side by side as tiles.
//
// A froxel holds only how it differs from the closed forms in fog.glsl, already dimmed by the air in front.
// So a column is integrated by plain sums, and clear air comes out as exactly the sky that it was.
#include "maths.glsl"
#include "snippet.glsl"
in vec2 uv;
layout(location = 0) out vec4 light_out;
// Metres outdoors, and in all; and the mist's depth as it is, and as the closed form has it.
layout(location = 1) out vec4 media_out;

uniform sampler2D cloud_noise;
uniform mat3 froxel_rays; // From a place on the screen, which runs -1..1.
uniform vec3 froxel_grid; // Columns across and up, and samples to a froxel.
// `lit_air` in sky/froxels.c describes these.
uniform vec4 air_suns[4], air_lightning, air_clouds, air_motes;
uniform vec2 air_noise_offset;

#define cloud_base air_clouds.x
#define mean_passed air_clouds.y
#define cloud_shafts air_clouds.z
#define scenery_shafts air_clouds.w
#define motes_per_metre air_motes.x
#define dust_per_metre air_motes.y
#define fog_per_metre air_motes.z
#define rooms_keep_out air_motes.w

const float NOISE_METRES = 160.0; // To a repeat. It mirrors froxels.c.

// A stretch of a ray.
struct Stretch {
    vec3 ray;
    vec2 span;               // Metres.
    float jitter;            // Where its samples lie within their parts, 0..1.
    float enclosed;          // 0..1.
    float outdoor_per_metre; // How much the air outside scatters.
};

// Whoever includes this says what stands in the air.
float scenery_metres(vec2 screen);
float enclosure_of_air(vec3 position);
float sunlit_air(int sun, vec3 position, float enclosed);
vec3 lamplit_air(Stretch stretch);

// Two lobes of Henyey and Greenstein's, for a light that makes white look 1.
float phase(float cosine, float g)
{
    const float BROAD_G = 0.15;
    vec2 lobes = vec2(g, BROAD_G), base = 1.0 + lobes * (lobes - 2.0 * cosine);
    return dot((1.0 - lobes * lobes) * inversesqrt(base) / base, vec2(0.125));
}

// A column that has gone behind the scenery is read only by the pixels around it that see farther. So it
// bends to the farthest of those, and does not sample the far side of a wall or the ground that it grazes.
vec3 visible_ray(vec2 screen, float metres)
{
    const float REACH = 3.0; // Half columns.
    vec2 chosen = screen;
    float farthest = scenery_metres(screen) > metres ? 1e30 : metres;
    for (int i = 0; i < 4; i++) {
        vec2 beside = screen + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * REACH / froxel_grid.xy;
        float scenery = scenery_metres(beside);
        chosen = scenery > farthest ? beside : chosen;
        farthest = max(farthest, scenery);
    }
    return normalize(froxel_rays * vec3(chosen, 1.0));
}

// A factor on the mist's density. Its top swells and sinks, and wisps lean through it.
float wisps_at(vec3 position)
{
    const float SWELL = 4.0, CONTRAST = 5.0, SMOOTH_METRES = 500.0;
    float height = squall_mist_eye_height + position.y * squall_mist_falloff;
    vec2 at = air_noise_offset + position.xz / NOISE_METRES;
    float swell = textureLod(cloud_noise, at, 0.0).b - 0.5;
    float wisp = textureLod(cloud_noise, 2.0 * at.yx + vec2(0.05, 0.03) * height, 0.0).a - 0.5;
    float near = saturate(1.0 - length(position) / SMOOTH_METRES);
    return exp(max(height, 0.0) - max(height - SWELL * swell * near, 0.0)) *
           max(1.0 + CONTRAST * wisp * near, 0.1);
}

// The sun rays layer: sunlight comes through haze overhead in patches, and motes near the eye show those.
float motes_at(vec3 position, float metres)
{
    const float REACH_METRES = 40.0;
    vec3 toward = air_suns[0].xyz, right = safe_normalize(cross(toward, vec3(0.0, 1.0, 1e-4)));
    vec2 across = vec2(dot(position, right), dot(position, cross(right, toward)));
    float patches = textureLod(cloud_noise, 2.0 * (air_noise_offset + across / NOISE_METRES), 0.0).a;
    return motes_per_metre * smoothstep(0.52, 0.62, patches) * exp(-metres / REACH_METRES);
}

// How the clouds' shadows differ from their mean, times the share of the airlight that comes from this span.
// In clear air the classic fog stands for all the air out to the horizon, so it takes that air's shadows.
float cloud_shaft(Stretch stretch, vec2 shares)
{
    const float HAZE_METRES = 7e3, BASE_METRES = 300.0;
    vec2 hazy = 1.0 - exp(-max(stretch.span - squall_fog_near, 0.0) / HAZE_METRES);
    shares = max(shares, hazy);
    float far = -HAZE_METRES * log(1.0 - 0.99 * mix(shares.x, shares.y, stretch.jitter));
    float near = mix(stretch.span.x, stretch.span.y, stretch.jitter);
    vec3 position = stretch.ray * mix(max(far, near), near, squall_murk * squall_murk);
    vec3 passed = squall_cloud_transmittances(position);
    return (shares.y - shares.x) * (passed.x * passed.y * passed.z - mean_passed) * squall_shadow_gain *
           cloud_shafts * fade_out(0.0, BASE_METRES, position.y - cloud_base);
}

vec3 lightning_at(vec3 position, vec3 ray)
{
    const vec3 COLOR = vec3(0.72, 0.76, 1.0);
    const float REACH_METRES = 500.0, G = 0.6, TALLNESS = 0.4;
    vec3 toward = (air_lightning.xyz - position) * vec3(1.0, TALLNESS, 1.0);
    return COLOR * air_lightning.w * phase(dot(ray, safe_normalize(toward)), G) /
           (1.0 + dot(toward, toward) / square(REACH_METRES));
}

void main()
{
    const float HAZE_G = 0.6, MIST_G = 0.6, MOST_DIRECT = 0.7, MIST_ON_LAMPS = 0.2;
    const float MIST_GAIN = 2.4; // For light that has scattered more than once.
    const float DUST_GAIN = 12.0,
                SEEPING_GAIN = 1.5; // Sunlight is far stronger beside a lamp than it is drawn.
    vec2 texel = uv * froxel_grid.xy * vec2(8.0, squall_froxel_slices / 8.0);
    vec2 tile = floor(texel / froxel_grid.xy), column = floor(texel) - tile * froxel_grid.xy;
    vec2 ends = squall_froxel_knee *
                (exp((tile.x + 8.0 * tile.y + vec2(0.0, 1.0)) / squall_froxel_slices_per_log) - 1.0);
    // The sums blend two by two columns, each of which samples another quarter of the way.
    vec2 odd = mod(column, 2.0);
    float jitter = (mod(2.0 * odd.x + 3.0 * odd.y, 4.0) + 0.5) / 4.0;
    vec3 ray = visible_ray((2.0 * column - 1.0) / (froxel_grid.xy - 2.0) - 1.0, ends.y);

    // The airlight has the suns in it already, and they cannot be more than all of it.
    float mean_light = mean_passed * squall_shadow_gain;
    vec3 airlight = MOST_DIRECT * squall_airlight(ray, 1.0), on_haze[2], on_mist[2];
    for (int sun = 0; sun < 2; sun++) {
        float cosine = dot(ray, air_suns[sun].xyz);
        vec3 direct = air_suns[2 + sun].rgb * phase(cosine, HAZE_G);
        on_haze[sun] = direct * inversesqrt(1.0 + square(squall_luminance(direct) * mean_light /
                                                         (squall_luminance(airlight) + 1e-6)));
        on_mist[sun] = air_suns[2 + sun].rgb * phase(cosine, MIST_G) * MIST_GAIN;
    }

    float stride = (ends.y - ends.x) / froxel_grid.z, indoors = enclosure_of_air(vec3(0.0)) * rooms_keep_out;
    vec2 shares = vec2(squall_fog_share(ends.x)), depths = vec2(squall_mist_depth(ray * ends.x));
    vec3 light = vec3(0.0);
    vec4 media = vec4(0.0);
    float taken = 0.0, enclosed = 0.0, seen = 0.0;
    do {
        vec2 span = ends.x + stride * vec2(taken, taken + 1.0);
        float metres = span.x + stride * jitter;
        vec3 position = ray * metres;
        shares = vec2(shares.y, squall_fog_share(span.y));
        depths = vec2(depths.y, max(squall_mist_depth(ray * span.y), depths.y));
        enclosed = enclosure_of_air(position);
        float shut = enclosed * rooms_keep_out, open = 1.0 - shut;
        float plain_mist = depths.y - depths.x, mist = plain_mist * wisps_at(position);
        media += vec4(stride * open, stride, mist * open, plain_mist);

        float through_mist = exp(-depths.x);
        seen = mix((1.0 - shares.x) * through_mist, 1.0, shut * indoors);
        float in_fog = (shares.y - shares.x) * through_mist * open, in_mist = (1.0 - exp(-mist)) * seen;
        // Fog hides nothing in a room, but enough drifts in to show where the sun does.
        float in_room = DUST_GAIN * dust_per_metre * enclosed + SEEPING_GAIN * fog_per_metre * shut;
        float shown = in_mist + (in_room + motes_at(position, metres)) * stride * seen;
        float clouds = squall_cloud_shadow(position);
        float shaft = cloud_shaft(Stretch(ray, span, jitter, enclosed, 0.0), shares) * through_mist * open;
        for (int sun = 0; sun < 2; sun++) {
            float lit = sunlit_air(sun, position, enclosed);
            light += on_haze[sun] * (shaft * lit - in_fog * (1.0 - lit) * mean_light * scenery_shafts) +
                     on_mist[sun] * shown * lit * clouds;
        }
        light += lightning_at(position, ray) * (in_fog * squall_murk + in_mist * open);
    } while (++taken < froxel_grid.z);

    float outdoor_per_metre = fog_per_metre + MIST_ON_LAMPS * media.z / (ends.y - ends.x);
    light += seen * lamplit_air(Stretch(ray, ends, jitter, enclosed, outdoor_per_metre));
    light_out = vec4(light, 0.0);
    media_out = media;
}
