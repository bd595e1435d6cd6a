// One family of clouds along a ray, after Schneider's "Nubis" talks and Hillaire, "Physically Based Sky,
// Atmosphere and Cloud Rendering in Frostbite" (2016). A cloud is a signed distance: a coverage map raised
// into domes, and pushed in and out by billows. So a ray strides through clear air, and meets a surface
// cleanly with few steps.
#include "field.glsl"

flat in vec3 low_sunlight, high_sunlight, skylight;

uniform sampler2D cloud_noise;
uniform sampler3D billow_noise;
uniform float billow_rise;  // Repeats by which the billows have climbed.
uniform float jitter_shift; // Another in each frame of a live view, and otherwise 0.

const float EXTINCTION = 0.034; // Per metre.
const float OPAQUE = 0.99;

struct Ray {
    vec3 direction, haze;
    float cosine; // With the key light.
    float jitter; // 0..1.
};

// Premultiplied light, and the mean distance to it, times its alpha.
struct Seen {
    vec4 color;
    float metres;
};

// Metres along a ray at which it comes down to a height, and comes up to it again; both negative if never.
vec2 crossings(vec3 direction, float height)
{
    float curve = max(1.0 - square(direction.y), 1e-6) / (2.0 * EARTH_RADIUS), above = eye_height - height;
    float discriminant = square(direction.y) - 4.0 * curve * above;
    float root = -0.5 * (direction.y + (direction.y < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 1e-12)));
    vec2 both = vec2(root / curve, above / root);
    return discriminant < 0.0 ? vec2(-1.0) : vec2(min(both.x, both.y), max(both.x, both.y));
}

// The stretch of a ray between two heights and within a circle, which is (east, south, radius).
vec2 span_within(vec3 direction, vec2 heights, vec3 circle)
{
    vec2 low = crossings(direction, heights.x), span = crossings(direction, heights.y);
    span = eye_height < heights.x ? vec2(low.y, span.y) : vec2(max(span.x, 0.0), low.x > 0.0 ? low.x : span.y);
    float level = max(dot(direction.xz, direction.xz), 1e-9), nearest = dot(circle.xy, direction.xz) / level;
    float half_chord = sqrt(max(square(nearest) + (square(circle.z) - dot(circle.xy, circle.xy)) / level, 0.0));
    return vec2(max(span.x, nearest - half_chord), min(span.y, nearest + half_chord));
}

// Aerial perspective: the share of a thing's own light that is left. The air thins with height.
float through_air(Ray ray, vec3 position, float metres)
{
    const float CLEAR_METRES = 34e3, SCALE_HEIGHT = 4500.0;
    float thickness = exp(-max(height_of(0.5 * position), 0.0) / SCALE_HEIGHT);
    return exp(-metres * thickness / CLEAR_METRES) * (1.0 - veil(ray.direction));
}

vec3 sunlight_at(float height)
{
    const float LOW_HEIGHT = 1500.0, HIGH_HEIGHT = 9000.0; // Metres.
    return mix(low_sunlight, high_sunlight, smoothstep(LOW_HEIGHT, HIGH_HEIGHT, height));
}

// ---- Shape ----

struct Family {
    int id;
    vec4 mapping, traits;
    float repeat; // Metres.
};

struct Shape {
    float inside;    // Metres; negative outside.
    float bulge;     // How far billows push out here, about -0.3..0.3.
    float over_base; // Metres.
    float tall;      // Metres from the base to the top of this part of the cloud.
    float noise, edge;
};

// `large` and `small` are billows. The large ones heap up towers and roll across sheets; bases stay level.
Shape shape_of(Family family, vec4 layer, vec3 position, float large, float small)
{
    const float WIDTH = 0.01, LARGE_DEPTH = 0.055, SMALL_DEPTH = 0.015; // Shares of the family's repeat.
    const float SHEET_ROUGHNESS = 0.35, LEVEL_BASE = 0.12, SAGGING_BASE = 0.75, SAG = 45.0;
    const float TOWER_TAPER = 0.5, SHEET_DOME = 1.55; // As in base/weather_field.c.
    const float SWELL = 0.3, HIGHEST_SWELL = 450.0; // A share of the thickness; metres.
    const float CRISP = 22.0, SOFT = 110.0; // Metres over which a cloud thickens.
    bool convective = family.id == CONVECTIVE, anvil = family.id == HIGH;
    if (anvil)
        cover_of(layer) *= form_of(layer);
    vec2 body = cloud_body(family.mapping, family.traits, layer, position.xz);
    float thickness = max(top_of(layer) - base_of(layer), 1.0), height = height_of(position);
    // An anvil hangs from a level top.
    float over_base = anvil ? top_of(layer) - height : height - base_of(layer), up = max(over_base, 0.0) / thickness;
    float capped = convective ? min(body.x, 2.0)
                 : anvil    ? min(0.6 * body.x, 2.0)
                              : min(body.x, SHEET_DOME + 0.1 * (1.0 + form_of(layer)) * min(body.y, 2.0));
    float taper = convective ? TOWER_TAPER * form_of(layer) : anvil ? 0.8 : 0.0;
    float width = WIDTH * family.repeat * (1.0 + 2.0 * taper);
    float inside = (capped - 2.0 * up * mix(up, 1.0, taper)) / length(vec2(1.0 / width, 4.0 * max(up, 0.25) / thickness));

    float rough = convective ? 1.0 : mix(SHEET_ROUGHNESS, 1.0, max(form_of(layer), gloom)) * (anvil ? 0.3 : 1.0);
    float pushed = min(SMALL_DEPTH * family.repeat, thickness) * rough * small;
    float heaped = smoothstep(0.0, 0.15, up) * (convective ? form_of(layer) * fade_out(0.6, 1.15, up) : anvil ? 0.2 : 0.5);
    float heap = convective ? LARGE_DEPTH * family.repeat : 2.0 * min(SWELL * thickness, HIGHEST_SWELL);
    float adrift = fade_out(-0.2 * SMALL_DEPTH * family.repeat, 0.0, inside + heaped * heap * large);
    float sag = convective ? LEVEL_BASE * pushed * (1.0 + 3.0 * form_of(layer)) : SAGGING_BASE * pushed + SAG * rough * body.y;
    inside = min(inside + pushed + heaped * heap * large, over_base + sag);
    float edge = convective ? mix(SOFT * 0.6, CRISP, smoothstep(0.0, 400.0, over_base)) : anvil ? 6.0 * SOFT : mix(SOFT, 2.0 * CRISP, form_of(layer));
    // What billows have pushed far out from the body is a wisp.
    return Shape(inside, small + 0.6 * heaped * large, over_base, thickness * sqrt(max(capped, 0.0) / 2.0),
                 body.y, edge + 1.5 * SOFT * adrift * adrift);
}

// ---- Light ----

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

// A flash lights the cloud around the top of its bolt, from within: most where that is thin or hollow.
vec3 lightning_in(vec3 position, float openness)
{
    const float EVERYWHERE = 0.05, GLOW = 2.2, REACH = 900.0, RISE = 500.0; // The last two in metres.
    vec3 away = (position - lightning_origin.xyz - vec3(0.0, RISE, 0.0)) * vec3(1.0, 0.55, 1.0) / REACH;
    return FLASH_COLOR * square(openness) * (EVERYWHERE * flash.w + lightning_origin.w * GLOW / square(1.0 + 0.5 * dot(away, away)));
}

// `depth` is the optical depth of its own cloud toward the light. The other families shade it too.
vec3 light_of(Family family, Ray ray, Shape shape, float metres, float depth)
{
    const float HEAP_GAIN = 1.3, SHEET_GAIN = 0.8, POWDER = 1.9, GROUND_BOUNCE = 0.06, SKY_GREYING = 0.3;
    const float DARKENING_METRES = 1500.0; // Of cloud overhead, under which a base is half as bright.
    const float DECK_CONTRAST = 0.95, STORM_CONTRAST = 2.2, DECK_SUNLIGHT = 0.12;
    vec3 position = ray.direction * metres;
    vec3 passed = max(squall_cloud_transmittances(position), vec3(family.id == CONVECTIVE, family.id == LOW, family.id > LOW));
    // Seen from the sun's side, thin edges and creases have had less light scattered into them.
    float powder = 1.0 + (0.5 - 0.5 * ray.cosine) * clamp(shape.bulge * POWDER, -0.5, 0.25);
    vec3 sun = sunlight_at(height_of(position)), direct = sun * passed.x * passed.y * mix(0.3, 1.0, passed.z) * powder * multiple_scattering(depth, ray.cosine);

    float underside = family.id == HIGH ? 0.0 : fade_out(0.0, min(0.5 * shape.tall + 1.0, 500.0), shape.over_base);
    float open = mix(0.72 + 0.3 * saturate(shape.over_base / (shape.tall + 1.0)) + 0.9 * shape.bulge,
                     (0.8 - 0.7 * shape.bulge) / (1.0 + shape.tall / DARKENING_METRES), underside);
    vec3 sky = mix(skylight, vec3(squall_luminance(skylight)), SKY_GREYING) + low_sunlight * max(key_light.y, 0.0) * GROUND_BOUNCE;
    vec3 color = direct * (family.id == LOW ? SHEET_GAIN : HEAP_GAIN) + sky * open;

    // Under a closed deck the light comes down through the cloud, so thin parts and hollows are the bright ones.
    float hollow = clamp(shape.over_base / 330.0 - 0.07 * shape.noise - 0.5 * shape.bulge - 0.1, -0.7, 0.55);
    vec3 deck = ray.haze * exp(hollow * mix(DECK_CONTRAST, STORM_CONTRAST, gloom) * vec3(1.05, 1.0, 0.93));
    color = mix(color, deck + direct * DECK_SUNLIGHT * (1.0 - murk), overcast);
    return mix(ray.haze, color + lightning_in(position, mix(open, 0.7 + hollow, overcast)), through_air(ray, position, metres));
}

// ---- Tracing ----

#ifdef MARCHED

uniform float coarseness; // Of the steps; 1 is the finest.

// How many times each size of billow repeats within its family's repeat.
const float LARGE_REPEATS = 5.0, SMALL_REPEATS = 19.0, SHRED_REPEATS = 69.0, SHRED_SHARE = 0.3;

// `warp` bends one size of billow by another, so that neither is seen to repeat.
float billows(Family family, vec3 position, float repeats, float warp)
{
    vec3 at = vec3(family.mapping.xy + position.xz * family.mapping.z, height_of(position) * family.mapping.z - billow_rise);
    return textureLod(billow_noise, at * repeats + vec3(0.55, -0.4, 0.2) * warp, 0.0).r - 0.5;
}

Shape shape_at(Family family, vec3 position, float shreds)
{
    float large = billows(family, position, LARGE_REPEATS, 0.0);
    float small = billows(family, position, SMALL_REPEATS, family.id == CONVECTIVE ? 0.0 : large);
    return shape_of(family, field_at(family.id, position.xz), position, large, small + shreds);
}

// Shreds fade out before they are finer than the pixels.
float shreds_at(Family family, vec3 position, float metres)
{
    return SHRED_SHARE * billows(family, position, SHRED_REPEATS, 0.0) * fade_out(0.2, 1.2, metres * family.mapping.z);
}

float optical_depth_to_light(Family family, vec3 position, float metres)
{
    const float NEAREST_TAP = 26.0, FARTHEST_TAP = 2600.0; // Metres.
    float growth = 1.7 + 0.7 * coarseness, depth = 0.0, reach = NEAREST_TAP + 0.003 * metres;
    float shreds = shreds_at(family, position + key_light.xyz * reach, metres);
    do {
        Shape shape = shape_at(family, position + key_light.xyz * reach, shreds);
        // A far tap stands for a long stretch, so the cloud's edge is blurred to match.
        depth += saturate((shape.inside + 0.1 * reach) / (shape.edge + 0.5 * reach)) * reach * log(growth);
        shreds = 0.0;
        reach *= growth;
    } while (reach < FARTHEST_TAP);
    return EXTINCTION * depth * (family.id == HIGH ? 0.25 : 1.0);
}

// The search for cloud is a loop of its own because a software renderer runs both sides of a branch.
Seen trace(Family family, Ray ray, vec2 span)
{
    const float SHORTEST_STRIDE = 9.0, STRIDE_PER_METRE = 0.003, FAR_METRES = 40e3, BOLDNESS = 0.6, STRIDE_GROWTH = 1.22;
    const int MOST_STEPS = 300;
    Seen seen = Seen(vec4(0.0), 0.0);
    float metres = span.x, before = span.x, last = 0.0, haste = 1.0;
    int steps = 0;
    while (metres < span.y && seen.color.a < OPAQUE && steps < MOST_STEPS) {
        Shape shape;
        float stride, from, was;
        do {
            vec3 position = ray.direction * metres;
            shape = shape_at(family, position, shreds_at(family, position, metres));
            from = before, was = last, before = metres, last = shape.inside;
            stride = (SHORTEST_STRIDE + STRIDE_PER_METRE * metres * (1.0 + metres / FAR_METRES)) * coarseness;
            haste = shape.inside > 0.0 ? haste * STRIDE_GROWTH : max(haste / STRIDE_GROWTH, 1.0);
            stride *= shape.inside > 0.0 ? haste : 0.6;
            // A still picture has no jitter, which would show as stipple.
            metres += max(stride, -shape.inside * BOLDNESS) * (steps == 0 && jitter_shift > 0.0 ? ray.jitter : 1.0);
        } while (++steps < MOST_STEPS && max(last, was) <= 0.0 && metres < span.y);

        // Between two samples the distance is taken to change evenly, which leaves no bands or grain.
        float covered = min(max(max(last, was), 0.0) / max(abs(last - was), 1e-3), 1.0), crossed = (before - from) * covered;
        float density = saturate(0.5 * (max(last, 0.0) + max(was, 0.0)) / (shape.edge + 0.002 * before));
        float depth = EXTINCTION * density * crossed, share = (1.0 - seen.color.a) * (1.0 - exp(-depth));
        float lit_at = (was > 0.0 ? from : before - crossed) + crossed / (2.0 + 0.5 * depth);
        shape.over_base += (lit_at - before) * ray.direction.y;
        float to_light = optical_depth_to_light(family, ray.direction * lit_at, lit_at);
        seen.color += share * vec4(light_of(family, ray, shape, lit_at, to_light), 1.0);
        seen.metres += share * lit_at;
    }
    float whole = 1.0 / max(seen.color.a, OPAQUE);
    return Seen(seen.color * whole, seen.metres * whole);
}

#else

uniform int slices; // As a constant it would unroll the loop, which a software renderer is slow to compile.

// Billows are laid on a dome, not on the layer, so that one fetch serves the whole ray.
float billows(Family family, vec3 direction)
{
    return textureLod(cloud_noise, family.mapping.xy * 4.0 + direction.xz / (abs(direction.y) + 0.3) * 0.42, 0.0).g - 0.5;
}

Shape shape_at(Family family, vec3 position, float billow)
{
    return shape_of(family, field_at(family.id, position.xz), position, 0.35 * billow, billow);
}

// A few slices give the same shapes for a fraction of the work, and are lit once.
Seen trace(Family family, Ray ray, vec2 span)
{
    const float SLICE_METRES = 750.0, SHADOW_METRES = 300.0, SHADOW_DEPTH = 0.06, RELIEF = 14.0;
    float billow = billows(family, ray.direction), count = float(slices);
    // Far away, the slices would lie too far apart to join up, so the layer is made shallower there.
    float reach = max(span.y - span.x, 0.0);
    reach *= inversesqrt(1.0 + square(reach / (SLICE_METRES * count * (slices > 8 ? 3.0 : 1.0))));
    float alpha = 0.0, mean = 0.0, before = span.x, last = -30.0, slice = 1.0;
    while (slice <= count && alpha < OPAQUE && reach > 0.0) {
        float metres = span.x + reach * slice * (slice + 6.0) / (count * (count + 6.0));
        Shape shape = shape_at(family, ray.direction * metres, billow);
        float inside = shape.inside;
        float crossed = (metres - before) * min(max(max(inside, last), 0.0) / max(abs(inside - last), 1e-3), 1.0);
        float depth = EXTINCTION * crossed * saturate((max(inside, 0.0) + max(last, 0.0)) / (4.0 * shape.edge));
        float share = (1.0 - alpha) * (1.0 - exp(-depth));
        mean += share * ((last > 0.0 ? before : metres - crossed) + crossed / (2.0 + depth));
        alpha += share;
        before = metres, last = inside, slice++;
    }
    mean = alpha > 1e-5 ? mean / alpha : 1.0;
    vec3 position = ray.direction * mean;
    float shade = max(shape_at(family, position + key_light.xyz * SHADOW_METRES, billow).inside + 0.25 * SHADOW_METRES, 0.0);
    float slope = billows(family, ray.direction + (key_light.xyz - ray.direction * ray.cosine) * 0.014) - billow;
    float to_light = max(shade * SHADOW_DEPTH + alpha * (1.0 + slope * RELIEF), 0.0);
    alpha = min(alpha / OPAQUE, 1.0);
    return Seen(vec4(light_of(family, ray, shape_at(family, position, billow), mean, to_light), 1.0) * alpha, mean * alpha);
}

#endif
