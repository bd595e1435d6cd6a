// One family of clouds along a ray, marched.

uniform sampler3D billow_noise;
uniform float billow_rise; // Repeats by which the billows have climbed.
uniform float coarseness;  // Of the steps; 1 is the finest.

// How many times each size of billow repeats within its family's repeat.
const float TURRET_REPEATS = 3.0, LARGE_REPEATS = 5.0, SMALL_REPEATS = 19.0, SHRED_REPEATS = 69.0,
            SHRED_SHARE = 0.38;

// `warp` bends one size of billow by another, so that neither is seen to repeat.
float billows(Family family, vec3 position, float repeats, float warp)
{
    vec3 at = vec3(family.mapping.xy + position.xz * family.mapping.z,
                   height_of(position) * family.mapping.z - billow_rise);
    return textureLod(billow_noise, at * repeats + vec3(0.55, -0.4, 0.2) * warp, 0.0).r - 0.5;
}

Shape shape_at(Family family, vec3 position, float shreds)
{
    bool sheet = family.id == LOW || family.id == MIDDLE;
    float large = billows(family, position, sheet ? LARGE_REPEATS : TURRET_REPEATS, 0.0);
    float small = billows(family, position, SMALL_REPEATS, family.id == CONVECTIVE ? 0.0 : large);
    return shape_of(family, field_at(family.id, position.xz), position, large, small + shreds);
}

// Shreds fade out before they are finer than the pixels.
float shreds_at(Family family, vec3 position, float metres)
{
    return SHRED_SHARE * billows(family, position, SHRED_REPEATS, 0.0) *
           fade_out(0.2, 1.2, metres * family.mapping.z);
}

float optical_depth_to_light(Family family, vec3 position, float metres)
{
    const float NEAREST_TAP = 26.0, FARTHEST_TAP = 2600.0, TOWERS_SHADE = 7500.0,
                MOST_BLUR = 200.0; // Metres.
    float farthest = family.id == CONVECTIVE ? TOWERS_SHADE : FARTHEST_TAP;
    float growth = 1.7 + 0.7 * coarseness, depth = 0.0, reach = NEAREST_TAP + 0.003 * metres;
    float shreds = shreds_at(family, position + key_light.xyz * reach, metres);
    do {
        Shape shape = shape_at(family, position + key_light.xyz * reach, shreds);
        // A far tap stands for a long stretch, so the cloud's edge is blurred to match.
        depth += saturate((shape.inside + min(0.1 * reach, MOST_BLUR)) / (shape.edge + 0.5 * reach)) * reach *
                 log(growth);
        shreds = 0.0;
        reach *= growth;
    } while (reach < farthest);
    return EXTINCTION * depth * (family.id == HIGH ? 0.25 : 1.0);
}

// How much of the sky shows past the cloud's own bulges overhead, as a factor of about 1.
float sky_exposure(Family family, vec3 position, Shape shape)
{
    const float LEAST_REACH = 120.0, REACH_SHARE = 0.05; // Metres, and a share of its height.
    const float CONTRAST = 0.4, USUAL_FALL = 0.3;
    float reach = LEAST_REACH + REACH_SHARE * shape.tall;
    float overhead = shape_at(family, position + vec3(0.0, reach, 0.0), 0.0).inside;
    float facing_up = clamp(-overhead / reach - USUAL_FALL, -1.0, 0.6);
    return 1.0 +
           CONTRAST * facing_up * smoothstep(0.0, 400.0, shape.over_base) * float(family.id == CONVECTIVE);
}

// The search for cloud is a loop of its own because a software renderer runs both sides of a branch.
Seen trace(Family family, Ray ray, vec2 span)
{
    const float SHORTEST_STRIDE = 9.0, STRIDE_PER_METRE = 0.003, FAR_METRES = 40e3, BOLDNESS = 0.6,
                STRIDE_GROWTH = 1.22;
    const float LONGEST_LEAP = 400.0, LEAP_PER_METRE = 0.05, LONGEST_ENTRY = 1.2; // The last in strides.
    const float FAINTEST_SUNLIGHT = 0.03, USUAL_DEPTH = 20.0; // Under the first, the second stands for any.
    const int MOST_STEPS = 300;
    Seen seen = Seen(vec4(0.0), 0.0);
    float metres = span.x, before = span.x, last = 0.0, haste = 1.0, overshot = 0.0;
    int steps = 0;
    while (metres < span.y && seen.color.a < OPAQUE && steps < MOST_STEPS) {
        Shape shape;
        float from, was;
        do {
            vec3 position = ray.direction * metres;
            shape = shape_at(family, position, shreds_at(family, position, metres));
            float stride =
                (SHORTEST_STRIDE + STRIDE_PER_METRE * metres * (1.0 + metres / FAR_METRES)) * coarseness;
            // Where a cloud is steeper than its shape allows for, a leap lands deep in it, which would show
            // as bands. It is taken again, by halves. (With a branch here, Mesa's llvmpipe keeps a stale
            // `from`.)
            bool again = last < 0.0 && shape.inside > 0.0 && metres - before > LONGEST_ENTRY * stride;
            from = before, was = last;
            overshot = again ? metres : overshot;
            before = again ? from : metres, last = again ? was : shape.inside;
            haste = last > 0.0 ? haste * STRIDE_GROWTH : max(haste / STRIDE_GROWTH, 1.0);
            float leap =
                overshot > before ? 0.5 * (overshot - before) : LONGEST_LEAP + LEAP_PER_METRE * before;
            // A still picture has no jitter, which would show as stipple.
            metres = before + max(stride * (last > 0.0 ? haste : 0.6), min(-last * BOLDNESS, leap)) *
                                  (steps == 0 && jitter_shift > 0.0 ? ray.jitter : 1.0);
        } while (++steps < MOST_STEPS && max(last, was) <= 0.0 && metres < span.y);

        // Between two samples the distance is taken to change evenly, which leaves no bands or grain.
        float covered = min(max(max(last, was), 0.0) / max(abs(last - was), 1e-3), 1.0),
              crossed = (before - from) * covered;
        float density = saturate(0.5 * (max(last, 0.0) + max(was, 0.0)) / (shape.edge + 0.002 * before));
        float depth = EXTINCTION * density * crossed, share = (1.0 - seen.color.a) * (1.0 - exp(-depth));
        float lit_at = (was > 0.0 ? from : before - crossed) + crossed / (2.0 + 0.5 * depth);
        shape.over_base += (lit_at - before) * ray.direction.y;
        float to_light = USUAL_DEPTH, exposure = 1.0;
        if (share > 0.0 && sunlight_shown() > FAINTEST_SUNLIGHT) {
            to_light = optical_depth_to_light(family, ray.direction * lit_at, lit_at);
            exposure = sky_exposure(family, ray.direction * lit_at, shape);
        }
        seen.color += share * vec4(light_of(family, ray, shape, lit_at, to_light, exposure), 1.0);
        seen.metres += share * lit_at;
    }
    float whole = 1.0 / max(seen.color.a, OPAQUE);
    return Seen(seen.color * whole, seen.metres * whole);
}
