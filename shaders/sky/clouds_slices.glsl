// One family of clouds along a ray, in slices.

uniform int slices; // As a constant it would unroll the loop, which a software renderer is slow to compile.

// Billows are laid on a dome, not on the layer, so that one fetch serves the whole ray.
float billows(Family family, vec3 direction)
{
    return textureLod(cloud_noise, family.mapping.xy * 4.0 + direction.xz / (abs(direction.y) + 0.3) * 0.42,
                      0.0)
               .g -
           0.5;
}

// The domes of shape_of(), with less detail. `even` is the family's layer where that is the same everywhere.
float inside_at(Family family, vec4 even, Build build, vec3 position, float pushed)
{
#ifdef VARIED
    vec4 layer = field_at(family.id, position.xz);
#else
    vec4 layer = even;
#endif
    bool anvil = family.id == HIGH;
    cover_of(layer) *= anvil ? form_of(layer) : 1.0;
    vec2 body = cloud_body(family.mapping, family.traits, layer, position.xz);
    float per_metre = 1.0 / max(top_of(layer) - base_of(layer), 1.0), height = height_of(position);
    float over_base = anvil ? top_of(layer) - height : height - base_of(layer);
    float up = max(over_base, 0.0) * per_metre;
    float slope = max(1.0 / (WIDTH * family.repeat), 4.0 * max(up, 0.25) * per_metre);
    return min((min(body.x, build.dome) - 2.0 * up * up) / slope + pushed,
               over_base + build.ragged * pushed + build.sag * body.y);
}

// A few slices give the same shapes for a fraction of the work, and are lit once.
Seen trace(Family family, Ray ray, vec2 span)
{
    const float SLICE_METRES = 750.0, FINEST_GAP = 300.0, SHADOW_METRES = 300.0, SHADOW_DEPTH = 0.06,
                RELIEF = 14.0;
    const float DECK_RELIEF = 0.55; // Of its billows, which a march through the deck would average.
    float billow = billows(family, ray.direction), count = float(slices);
    // Far away, the slices would lie too far apart to join up, so the layer is made shallower there.
    float reach = max(span.y - span.x, 0.0);
    reach *= inversesqrt(1.0 + square(reach / (SLICE_METRES * count * (slices > 8 ? 3.0 : 1.0))));
    // One build, that of a cloud's middle, serves the whole ray.
    vec4 layer = field_at(family.id, ray.direction.xz * span.x);
    float thickness = max(top_of(layer) - base_of(layer), 1.0);
    Build build = sheet_build(form_of(layer), vec2(3.0, 1.0), 0.0, thickness);
    if (family.id == CONVECTIVE)
        build = heap_build(family, 0.0, vec2(3.0, 1.0), 0.0, 200.0);
    float pushed = SMALL_DEPTH * family.repeat * build.rough * billow;

    float alpha = 0.0, mean = 0.0, before = span.x, last = -30.0, slice = 1.0;
    while (slice <= count && alpha < OPAQUE && reach > 0.0) {
        float metres = span.x + reach * slice * (slice + 6.0) / (count * (count + 6.0));
        float inside = inside_at(family, layer, build, ray.direction * metres, pushed);
        float crossed =
            (metres - before) * min(max(max(inside, last), 0.0) / max(abs(inside - last), 1e-3), 1.0);
        float depth =
            EXTINCTION * crossed * saturate((max(inside, 0.0) + max(last, 0.0)) / (4.0 * build.softness));
        float share = (1.0 - alpha) * (1.0 - exp(-depth));
        mean += share * ((last > 0.0 ? before : metres - crossed) + crossed / (2.0 + depth));
        alpha += share;
        before = metres, last = inside, slice++;
    }
    mean = alpha > 1e-5 ? mean / alpha : 1.0;
    // Slices through a tower lie kilometres apart, and its light would show them as bands. So its surface is
    // closed in on.
    float gap = slices > 8 ? 2.0 * reach / count : 0.0;
    for (; gap > FINEST_GAP && alpha > 0.0; gap *= 0.5)
        mean -= alpha * gap *
                clamp(inside_at(family, layer, build, ray.direction * mean, pushed) / BLURRED, -0.5, 0.5);
    mean = max(mean, 1.0);
    vec3 position = ray.direction * mean;
    float shade = inside_at(family, layer, build, position + key_light.xyz * SHADOW_METRES, pushed);
    shade = max(shade + 0.25 * SHADOW_METRES, 0.0);
    float slope =
        billows(family, ray.direction + (key_light.xyz - ray.direction * ray.cosine) * 0.014) - billow;
    float to_light = max(shade * SHADOW_DEPTH + alpha * (1.0 + slope * RELIEF), 0.0);
    alpha = min(alpha / OPAQUE, 1.0);

#ifdef VARIED
    layer = field_at(family.id, position.xz);
#endif
    vec2 body = cloud_body(family.mapping, family.traits, layer, position.xz);
    float tall = (top_of(layer) - base_of(layer)) * sqrt(clamp(body.x, 0.0, build.dome) / 2.0);
    Shape shape = Shape(0.0, billow * mix(1.0, DECK_RELIEF, overcast), height_of(position) - base_of(layer), tall, body.y, build.softness);
    return Seen(vec4(light_of(family, ray, shape, mean, to_light), 1.0) * alpha, mean * alpha);
}
