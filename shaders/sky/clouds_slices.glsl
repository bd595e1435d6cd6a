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
        float crossed =
            (metres - before) * min(max(max(inside, last), 0.0) / max(abs(inside - last), 1e-3), 1.0);
        float depth =
            EXTINCTION * crossed * saturate((max(inside, 0.0) + max(last, 0.0)) / (4.0 * shape.edge));
        float share = (1.0 - alpha) * (1.0 - exp(-depth));
        mean += share * ((last > 0.0 ? before : metres - crossed) + crossed / (2.0 + depth));
        alpha += share;
        before = metres, last = inside, slice++;
    }
    mean = alpha > 1e-5 ? mean / alpha : 1.0;
    vec3 position = ray.direction * mean;
    float shade =
        max(shape_at(family, position + key_light.xyz * SHADOW_METRES, billow).inside + 0.25 * SHADOW_METRES,
            0.0);
    float slope =
        billows(family, ray.direction + (key_light.xyz - ray.direction * ray.cosine) * 0.014) - billow;
    float to_light = max(shade * SHADOW_DEPTH + alpha * (1.0 + slope * RELIEF), 0.0);
    alpha = min(alpha / OPAQUE, 1.0);
    return Seen(vec4(light_of(family, ray, shape_at(family, position, billow), mean, to_light), 1.0) * alpha,
                mean * alpha);
}
