// The main layer of cloud, from scattered heaps to an unbroken deck. A map says how high it is heaped
// at each place. Two ways to look through it follow: a true march through three-dimensional noise,
// and a few level slices that give the same shapes for a fraction of the work.
#include "uniforms.glsl"

uniform sampler2D cloud_noise;
uniform sampler3D billow_noise;
uniform vec4 cloud_offsets[2]; // In repeats of the map: heaps, their billows; scud, cirrus.
uniform vec4 cumulus_shape;       // Base and thickness in metres, the map's threshold, and repeats to a metre.
uniform float coarseness;      // Of the march's steps; 1 is the finest.

// A small planet, so that the clouds meet the horizon before they are too fine to draw.
const float PLANET_RADIUS = 1.2e6;
const float EXTINCTION = 0.034; // In a metre of the thickest cloud.

struct Sighting {
    float alpha;
    float direct; // The share of the sun's light that comes this way.
    float open;   // How open to the sky the part in sight is, 0..1.
    float metres;
};

float distance_to_height(vec3 direction, float height)
{
    return 2.0 * height / (direction.y + sqrt(direction.y * direction.y + 2.0 * height / PLANET_RADIUS));
}

vec4 map_at(vec2 ground)
{
    return textureLod(cloud_noise, cloud_offsets[0].xy + ground * cumulus_shape.w, 0.0);
}

// Positive inside a cloud, and roughly in proportion to the distance from its surface. `height` runs
// from 0 at the base to 1. Scattered heaps have level bases; a deck hangs lower where it is thicker.
float insideness(vec4 map, float height)
{
    float body = map.r - cumulus_shape.z - height * (0.22 + 0.2 * height);
    float base = 0.02 + overcast * (0.19 + (0.5 - map.r) * 0.42 + (0.5 - map.b) * mix(0.36, 0.62, gloom));
    return min(body, (height - base) * mix(2.0, 0.8, overcast));
}

// Where the map only just makes a cloud, it is a thin wisp and not a hard little ball.
float substance(vec4 map)
{
    return mix(0.06, 1.0, smoothstep(0.0, 0.11, map.r - cumulus_shape.z));
}

// Light that comes out of a cloud after crossing `depth` of it. Each term stands for light that has
// scattered more often, and so reaches deeper and has less of a direction (after Wrenninge).
float scattered(float depth, float cosine)
{
    vec3 reach = exp(-depth * vec3(0.7, 0.2, 0.055));
    return dot(reach, vec3(0.10 * phase(cosine, 0.75) + 0.2, 0.22 * phase(cosine, 0.3) + 0.26, 0.24));
}

// Under a deck the light comes down through the cloud, so thin parts and hollows are the bright ones.
float openness(vec4 map, float height)
{
    float thinness = 1.0 - smoothstep(-0.02, 0.3, map.r - cumulus_shape.z);
    return mix(clamp(2.0 * height + 0.4 * thinness - 0.05, 0.0, 1.0), clamp(height * 2.4, -0.1, 1.2),
               overcast);
}

#ifdef MARCHED

float billows(vec3 place, vec2 offset, float repeats)
{
    vec3 at = vec3(offset + place.xz * cumulus_shape.w, place.y * cumulus_shape.w);
    return textureLod(billow_noise, at * repeats, 0.0).r - 0.5;
}

// `place` is in metres east, above the cloud base, and south.
float rough_insideness(vec3 place, vec4 map)
{
    return insideness(map, place.y / cumulus_shape.y) + 0.16 * billows(place, cloud_offsets[0].zw, 9.0) - 0.018;
}

// Small billows, and shreds on those.
float detail(vec3 place)
{
    return 0.09 * billows(place, cloud_offsets[0].xy, 31.0) +
           0.04 * billows(place, cloud_offsets[0].zw, 107.0);
}

// Tops are crisp, and bases soft.
float density(float inside, float metres_up)
{
    float crispness = mix(mix(16.0, 36.0, smoothstep(0.0, 600.0, metres_up)), 14.0, overcast);
    return EXTINCTION * clamp(inside * crispness, 0.0, 1.0);
}

float depth_toward_light(vec3 place)
{
    vec3 near = place + key_light.xyz * 35.0;
    float depth = density(rough_insideness(near, map_at(near.xz)) + detail(near), near.y) * 85.0;
    for (float reach = 100.0; reach < 1700.0; reach *= 1.0 + coarseness) {
        vec3 at = place + key_light.xyz * reach;
        // A far sample stands for a long stretch, so the cloud's edge is blurred to match.
        float filled = clamp(0.1 + rough_insideness(at, map_at(at.xz)) * (2.0 + 1700.0 / reach), 0.0, 1.0);
        depth += EXTINCTION * filled * reach * log(1.0 + coarseness);
    }
    return depth;
}

vec3 place_on_ray(vec3 direction, float metres)
{
    return direction * metres + vec3(0.0, metres * metres / (2.0 * PLANET_RADIUS) - cumulus_shape.x, 0.0);
}

// The search for cloud is a loop of its own because a software renderer runs both sides of a branch.
Sighting sight_heaps(vec3 direction, float jitter)
{
    float cosine = dot(direction, key_light.xyz);
    float metres = distance_to_height(direction, cumulus_shape.x - 90.0);
    float end = min(distance_to_height(direction, cumulus_shape.x + cumulus_shape.y * 1.1), 60e3);
    float stride = (8.0 + 0.003 * metres) * coarseness;
    metres += stride * jitter;
    Sighting sum = Sighting(0.0, 0.0, 0.0, 0.0);
    while (metres < end && sum.alpha < 0.985) {
        vec3 place;
        vec4 map;
        float inside, bulge;
        do {
            place = place_on_ray(direction, metres);
            map = map_at(place.xz);
            bulge = detail(place);
            inside = rough_insideness(place, map) + bulge;
            metres += max(stride, -inside * 900.0);
        } while (inside <= 0.0 && metres < end);

        float share = (1.0 - sum.alpha) * (1.0 - exp(-density(inside, place.y) * substance(map) * stride));
        sum.alpha += share;
        // Seen from the sun's side, thin edges and creases have had less light scattered into them.
        float powder = 1.0 + (0.5 - 0.5 * cosine) * clamp(bulge * 11.0, -0.5, 0.25);
        sum.direct += share * powder * scattered(depth_toward_light(place), cosine);
        float underside = 1.0 - smoothstep(0.05, 0.25, place.y / cumulus_shape.y) * (1.0 - overcast);
        sum.open += share * (openness(map, place.y / cumulus_shape.y) +
                             bulge * mix(6.0, mix(-7.0, -3.5, overcast), underside));
        sum.metres += share * metres;
        stride *= 1.04;
    }
    float weight = 1.0 / max(sum.alpha, 1e-5);
    return Sighting(min(sum.alpha / 0.985, 1.0), sum.direct * weight, sum.open * weight, sum.metres * weight);
}

#else

uniform int slices; // As a constant it would unroll the loop, which a software renderer is slow to compile.

// Billows are laid on a dome, not on the layer, so that they stay round toward the horizon.
vec2 billow_place(vec3 direction)
{
    return cloud_offsets[0].zw * 4.0 + direction.xz / (direction.y + 0.3) * 0.42;
}

// How far inside a cloud the place is that lies `reach` metres toward the light.
float shadow_from(vec2 ground, float height, float reach)
{
    vec3 toward = key_light.xyz * reach;
    return insideness(map_at(ground + toward.xz), height + toward.y / cumulus_shape.y);
}

Sighting sight_heaps(vec3 direction, float jitter)
{
    float billow = textureLod(cloud_noise, billow_place(direction), 0.0).g - 0.5;
    float bulge = 0.17 * billow;
    // Far away, the slices would lie too far apart to join up, so the layer is made shallower there.
    float near = distance_to_height(direction, cumulus_shape.x);
    float span = distance_to_height(direction, cumulus_shape.x + cumulus_shape.y) - near;
    span *= inversesqrt(1.0 + span * span / (5200.0 * 5200.0));

    float alpha = 0.0, mean_height = 0.0, last_height = 0.0, last = -0.06;
    int i = 1;
    do {
        float height = float(i * (i + 6)) / (slices * (slices + 6)) * 0.85;
        vec4 map = map_at(direction.xz * (near + span * height));
        float inside = insideness(map, height) + bulge;
        // Between two slices, insideness is taken to change evenly.
        float deepest = max(max(inside, last), 0.0);
        float covered = min(deepest / max(abs(inside - last), 1e-5), 1.0);
        float depth = (max(inside, 0.0) + max(last, 0.0)) * covered * (height - last_height) *
                      (120.0 + 400.0 * substance(map));
        float share = (1.0 - alpha) * (1.0 - exp(-depth));
        float entry = last < 0.0 ? 1.0 - covered : 0.0;
        mean_height += share * mix(last_height, height, entry + covered / (2.0 + depth));
        alpha += share;
        last = inside;
        last_height = height;
    } while (++i <= slices && alpha < 0.995);
    mean_height /= max(alpha, 1e-5);

    float metres = near + span * mean_height;
    vec2 ground = direction.xz * metres;
    float shade = max(shadow_from(ground, mean_height, 260.0) + bulge, 0.0) +
                  0.5 * max(shadow_from(ground, mean_height, 680.0), 0.0);
    vec3 across = key_light.xyz - direction * dot(direction, key_light.xyz);
    float slope = textureLod(cloud_noise, billow_place(direction + across * 0.014), 0.0).g - 0.5 - billow;
    float depth = max(shade * 130.0 + alpha * (1.5 + slope * 14.0), 0.0);
    return Sighting(alpha, scattered(depth, dot(direction, key_light.xyz)),
                    openness(map_at(ground), mean_height), metres);
}

#endif
