// The main layer of cloud, from scattered cumulus to an unbroken deck. A coverage map says how tall it is
// at each place. Two ways to look through it follow: a ray march through three-dimensional noise,
// and a few level slices that give the same shapes for a fraction of the work.
#include "uniforms.glsl"

uniform sampler2D cloud_noise;
uniform sampler3D billow_noise;
uniform vec4 cloud_offsets[2], cumulus_shape;
uniform float coarseness; // Of the march's steps; 1 is the finest.

#define cumulus_offset cloud_offsets[0].xy // In repeats of the map, as are the next three.
#define billow_offset cloud_offsets[0].zw
#define scud_offset cloud_offsets[1].xy
#define cirrus_offset cloud_offsets[1].zw
#define cloud_base cumulus_shape.x      // Metres.
#define cloud_thickness cumulus_shape.y // Metres.
#define coverage_threshold cumulus_shape.z
#define map_scale cumulus_shape.w // Repeats to a metre.

// A small planet, so that the clouds meet the horizon before they are too fine to draw.
const float PLANET_RADIUS = 1.2e6; // Metres.
const float EXTINCTION = 0.034;    // Per metre of the thickest cloud.

struct CloudSample {
    float alpha;
    float direct;  // The share of the sun's light that comes this way.
    float ambient; // How open to the sky the part in sight is, 0..1.
    float metres;
};

float distance_to_height(vec3 direction, float height)
{
    return 2.0 * height / (direction.y + sqrt(direction.y * direction.y + 2.0 * height / PLANET_RADIUS));
}

vec4 coverage_at(vec2 ground)
{
    return textureLod(cloud_noise, cumulus_offset + ground * map_scale, 0.0);
}

// A signed field: positive inside a cloud, and roughly in proportion to the distance from its surface.
// `height` runs from 0 at the base to 1. Cumulus has level bases; a deck hangs lower where it is thicker.
float base_shape(vec4 map, float height)
{
    const float TAPER = 0.22, ROUNDING = 0.2, DECK_SAG = 0.42, DECK_LUMPS = 0.36, STORM_LUMPS = 0.62;
    float body = map.r - coverage_threshold - height * (TAPER + ROUNDING * height);
    float lumps = (0.5 - map.b) * mix(DECK_LUMPS, STORM_LUMPS, gloom);
    float base = 0.02 + overcast * (0.19 + (0.5 - map.r) * DECK_SAG + lumps);
    return min(body, (height - base) * mix(2.0, 0.8, overcast));
}

// Where the map only just makes a cloud, it is a thin wisp and not a hard little ball.
float density_scale(vec4 map)
{
    const float WISP_DENSITY = 0.06, WISP_MARGIN = 0.11;
    return mix(WISP_DENSITY, 1.0, smoothstep(0.0, WISP_MARGIN, map.r - coverage_threshold));
}

// Light that comes out of a cloud after crossing an optical depth of it. Each octave stands for light that
// has scattered more often, and so reaches deeper and has less of a direction. After Wrenninge, Kulla and
// Lundqvist, "Oz: The Great and Volumetric" (2013).
float multiple_scattering(float depth, float cosine)
{
    const vec3 DECAY = vec3(0.7, 0.2, 0.055), FORWARD = vec3(0.1, 0.22, 0.0), EVEN = vec3(0.2, 0.26, 0.24);
    const float SILVER_LINING_G = 0.75, GLOW_G = 0.3;
    vec3 phase = vec3(henyey_greenstein(cosine, SILVER_LINING_G), henyey_greenstein(cosine, GLOW_G), 0.0);
    return dot(exp(-depth * DECAY), FORWARD * phase + EVEN);
}

// Under a deck the light comes down through the cloud, so thin parts and hollows are the bright ones.
float ambient_share(vec4 map, float height)
{
    float thinness = fade_out(-0.02, 0.3, map.r - coverage_threshold);
    return mix(saturate(2.0 * height + 0.4 * thinness - 0.05), clamp(height * 2.4, -0.1, 1.2), overcast);
}

#ifdef MARCHED

// How many times each size of billow repeats within the map, and how far it moves the field.
const float LARGE_REPEATS = 9.0, SMALL_REPEATS = 31.0, SHRED_REPEATS = 107.0;
const float LARGE_DEPTH = 0.16, SMALL_DEPTH = 0.09, SHRED_DEPTH = 0.04, EROSION = 0.018;

// `position` is in metres east, above the cloud base, and south.
float billows(vec3 position, vec2 offset, float repeats)
{
    vec3 at = vec3(offset + position.xz * map_scale, position.y * map_scale);
    return textureLod(billow_noise, at * repeats, 0.0).r - 0.5;
}

float coarse_shape(vec3 position, vec4 map)
{
    return base_shape(map, position.y / cloud_thickness) +
           LARGE_DEPTH * billows(position, billow_offset, LARGE_REPEATS) - EROSION;
}

float detail(vec3 position)
{
    return SMALL_DEPTH * billows(position, cumulus_offset, SMALL_REPEATS) +
           SHRED_DEPTH * billows(position, billow_offset, SHRED_REPEATS);
}

// Tops are crisp, and bases soft.
float extinction(float shape, float metres_up)
{
    const float BASE_EDGE = 16.0, TOP_EDGE = 36.0, DECK_EDGE = 14.0, SOFT_METRES = 600.0;
    float edge = mix(mix(BASE_EDGE, TOP_EDGE, smoothstep(0.0, SOFT_METRES, metres_up)), DECK_EDGE, overcast);
    return EXTINCTION * saturate(shape * edge);
}

float optical_depth_to_light(vec3 position)
{
    const float NEAR_TAP = 35.0, NEAR_STRETCH = 85.0, FIRST_FAR_TAP = 100.0, FARTHEST = 1700.0; // Metres.
    vec3 near = position + key_light.xyz * NEAR_TAP;
    float depth = extinction(coarse_shape(near, coverage_at(near.xz)) + detail(near), near.y) * NEAR_STRETCH;
    for (float reach = FIRST_FAR_TAP; reach < FARTHEST; reach *= 1.0 + coarseness) {
        vec3 at = position + key_light.xyz * reach;
        // A far sample stands for a long stretch, so the cloud's edge is blurred to match.
        float filled = saturate(0.1 + coarse_shape(at, coverage_at(at.xz)) * (2.0 + FARTHEST / reach));
        depth += EXTINCTION * filled * reach * log(1.0 + coarseness);
    }
    return depth;
}

vec3 position_on_ray(vec3 direction, float metres)
{
    return direction * metres + vec3(0.0, metres * metres / (2.0 * PLANET_RADIUS) - cloud_base, 0.0);
}

// The search for cloud is a loop of its own because a software renderer runs both sides of a branch.
CloudSample trace_cumulus(vec3 direction, float jitter)
{
    const float BELOW_BASE = 90.0, FARTHEST = 60e3, SHORTEST_STRIDE = 8.0, EMPTY_STRIDE = 900.0; // Metres.
    const float STRIDE_PER_METRE = 0.003, STRIDE_GROWTH = 1.04, OPAQUE = 0.985, POWDER = 11.0;
    float cosine = dot(direction, key_light.xyz);
    float metres = distance_to_height(direction, cloud_base - BELOW_BASE);
    float end = min(distance_to_height(direction, cloud_base + cloud_thickness * 1.1), FARTHEST);
    float stride = (SHORTEST_STRIDE + STRIDE_PER_METRE * metres) * coarseness;
    metres += stride * jitter;
    CloudSample sum = CloudSample(0.0, 0.0, 0.0, 0.0);
    while (metres < end && sum.alpha < OPAQUE) {
        vec3 position;
        vec4 map;
        float shape, bulge;
        do {
            position = position_on_ray(direction, metres);
            map = coverage_at(position.xz);
            bulge = detail(position);
            shape = coarse_shape(position, map) + bulge;
            metres += max(stride, -shape * EMPTY_STRIDE);
        } while (shape <= 0.0 && metres < end);

        float share =
            (1.0 - sum.alpha) * (1.0 - exp(-extinction(shape, position.y) * density_scale(map) * stride));
        sum.alpha += share;
        // Seen from the sun's side, thin edges and creases have had less light scattered into them.
        float powder = 1.0 + (0.5 - 0.5 * cosine) * clamp(bulge * POWDER, -0.5, 0.25);
        sum.direct += share * powder * multiple_scattering(optical_depth_to_light(position), cosine);
        float height = position.y / cloud_thickness;
        float underside = 1.0 - smoothstep(0.05, 0.25, height) * (1.0 - overcast);
        sum.ambient +=
            share * (ambient_share(map, height) + bulge * mix(6.0, mix(-7.0, -3.5, overcast), underside));
        sum.metres += share * metres;
        stride *= STRIDE_GROWTH;
    }
    vec3 mean = vec3(sum.direct, sum.ambient, sum.metres) / max(sum.alpha, 1e-5);
    return CloudSample(min(sum.alpha / OPAQUE, 1.0), mean.x, mean.y, mean.z);
}

#else

uniform int slices; // As a constant it would unroll the loop, which a software renderer is slow to compile.

// Billows are laid on a dome, not on the layer, so that they stay round toward the horizon.
float billows(vec3 direction)
{
    return textureLod(cloud_noise, billow_offset * 4.0 + direction.xz / (direction.y + 0.3) * 0.42, 0.0).g -
           0.5;
}

// How far inside a cloud the place is that lies `reach` metres toward the light.
float shape_toward_light(vec2 ground, float height, float reach)
{
    vec3 toward = key_light.xyz * reach;
    return base_shape(coverage_at(ground + toward.xz), height + toward.y / cloud_thickness);
}

CloudSample trace_cumulus(vec3 direction, float jitter)
{
    const float LONGEST_SPAN = 5200.0, NEAR_SHADOW = 260.0, FAR_SHADOW = 680.0; // Metres.
    const float BILLOW_DEPTH = 0.17, TOP_SLICE = 0.85, OPAQUE = 0.995;
    const float THIN_DEPTH = 120.0, THICK_DEPTH = 520.0, SHADOW_DEPTH = 130.0; // Optical, per unit of shape.
    float billow = billows(direction), bulge = BILLOW_DEPTH * billow;
    // Far away, the slices would lie too far apart to join up, so the layer is made shallower there.
    float near = distance_to_height(direction, cloud_base);
    float span = distance_to_height(direction, cloud_base + cloud_thickness) - near;
    span *= inversesqrt(1.0 + span * span / (LONGEST_SPAN * LONGEST_SPAN));

    float alpha = 0.0, mean_height = 0.0, last_height = 0.0, last = -0.06;
    int i = 1;
    do {
        float height = float(i * (i + 6)) / float(slices * (slices + 6)) * TOP_SLICE;
        vec4 map = coverage_at(direction.xz * (near + span * height));
        float shape = base_shape(map, height) + bulge;
        // Between two slices, the field is taken to change evenly.
        float covered = min(max(max(shape, last), 0.0) / max(abs(shape - last), 1e-5), 1.0);
        float depth = (max(shape, 0.0) + max(last, 0.0)) * covered * (height - last_height) *
                      (THIN_DEPTH + (THICK_DEPTH - THIN_DEPTH) * density_scale(map));
        float share = (1.0 - alpha) * (1.0 - exp(-depth));
        float entry = last < 0.0 ? 1.0 - covered : 0.0;
        mean_height += share * mix(last_height, height, entry + covered / (2.0 + depth));
        alpha += share;
        last = shape;
        last_height = height;
    } while (++i <= slices && alpha < OPAQUE);
    mean_height /= max(alpha, 1e-5);

    float metres = near + span * mean_height, cosine = dot(direction, key_light.xyz);
    vec2 ground = direction.xz * metres;
    float shade = max(shape_toward_light(ground, mean_height, NEAR_SHADOW) + bulge, 0.0) +
                  0.5 * max(shape_toward_light(ground, mean_height, FAR_SHADOW), 0.0);
    float slope = billows(direction + (key_light.xyz - direction * cosine) * 0.014) - billow;
    float direct = multiple_scattering(max(shade * SHADOW_DEPTH + alpha * (1.5 + slope * 14.0), 0.0), cosine);
    return CloudSample(alpha, direct, ambient_share(coverage_at(ground), mean_height), metres);
}

#endif
