// One family of clouds along a ray, in slices.

uniform int slices; // As a constant it would unroll the loop, which a software renderer is slow to compile.

// Billows are laid on a dome, not on the layer, so that one fetch serves the whole ray. Those in x flatten
// toward the horizon, as a layer's do. Those in y stay round, for towers, which only a VARIED sky has.
vec2 billows(Family family, vec3 direction)
{
    vec2 origin = family.mapping.xy * 4.0;
    vec2 both = textureLod(cloud_noise, origin + direction.xz / (abs(direction.y) + 0.3) * 0.42, 0.0).gg;
#ifdef VARIED
    both.y = textureLod(cloud_noise, origin + direction.xz / (abs(direction.y) + 1.0) * 0.62, 0.0).g;
#endif
    return both - 0.5;
}

// How far a layer stands as a wall, which takes the round billows: a tower does, and from below a thick deck.
float towering(Family family, vec4 layer)
{
#ifdef VARIED
    float deck = saturate((top_of(layer) - base_of(layer)) / 700.0 - 1.3) *
                 saturate((base_of(layer) - eye_height) / 300.0);
    return family.id == HIGH ? 1.0 : family.id == CONVECTIVE ? saturate(2.0 * form_of(layer)) : deck;
#else
    return 0.0;
#endif
}

// The domes of shape_of(), with less detail. `even` is the family's layer where that is the same everywhere,
// and `pushes` are the metres by which each kind of billow pushes out.
float inside_at(Family family, vec4 even, Build build, vec3 position, vec2 pushes)
{
#ifdef VARIED
    vec4 layer = field_at(family.id, position.xz);
    bool anvil = family.id == HIGH;
    cover_of(layer) *= anvil ? form_of(layer) : 1.0;
#else
    vec4 layer = even;
    bool anvil = false;
#endif
    vec2 body = cloud_body(family.mapping, family.traits, layer, position.xz);
    float per_metre = 1.0 / max(top_of(layer) - base_of(layer), 1.0), height = height_of(position);
    float over_base = anvil ? top_of(layer) - height : height - base_of(layer);
    float up = max(over_base, 0.0) * per_metre, tower = towering(family, layer);
    float dome = min(anvil ? anvil_dome(body.x) : body.x, build.dome);
    float slope = max(1.0 / (WIDTH * family.repeat * (1.0 + tower)), 4.0 * max(up, 0.25) * per_metre);
    return min((dome - 2.0 * up * mix(up, 1.0, anvil ? ANVIL_TAPER : TOWER_TAPER * tower)) / slope +
                   mix(pushes.x, pushes.y, tower),
               over_base + build.ragged * pushes.x + build.sag * body.y);
}

// A few slices give the same shapes for a fraction of the work, and are lit once.
Seen trace(Family family, Ray ray, vec2 span)
{
    const float SLICE_METRES = 750.0, FINEST_GAP = 200.0, SHADOW_METRES = 300.0, SHADOW_DEPTH = 0.06,
                RELIEF = 14.0;
    const float DECK_RELIEF = 0.55;   // Of its billows, which a march through the deck would average.
    const float TURRET_DEPTH = 0.033; // A share of the family's repeat.
    vec2 both = billows(family, ray.direction);
    float count = float(slices), smoothing = family.id == HIGH ? 0.3 : 1.0;
    // Far away, the slices would lie too far apart to join up, so the layer is made shallower there.
    float reach = max(span.y - span.x, 0.0);
    reach *= inversesqrt(1.0 + square(reach / (SLICE_METRES * count * (slices > 8 ? 3.0 : 1.0))));
    // One build, that of a cloud's middle, serves the whole ray.
    vec4 layer = field_at(family.id, ray.direction.xz * span.x);
    float thickness = max(top_of(layer) - base_of(layer), 1.0);
    Build build = sheet_build(form_of(layer), vec2(3.0, 1.0), 0.0, thickness);
    if (family.id == CONVECTIVE)
        build = heap_build(family, vec4(0.0), vec2(3.0, 1.0), 0.0, 200.0);
#ifdef VARIED
    if (family.id == HIGH)
        build = anvil_build(vec2(4.0, 1.0), 0.0);
#endif
    vec2 pushes = family.repeat * vec2(SMALL_DEPTH * build.rough, TURRET_DEPTH) * both * smoothing;

    float alpha = 0.0, mean = 0.0, before = span.x, last = -30.0, slice = 1.0;
    vec2 entry = vec2(0.0); // The slices on either side of the first surface.
    do {
        float metres = span.x + reach * slice * (slice + 6.0) / (count * (count + 6.0));
        float inside = inside_at(family, layer, build, ray.direction * metres, pushes);
        float crossed =
            (metres - before) * min(max(max(inside, last), 0.0) / max(abs(inside - last), 1e-3), 1.0);
        float depth =
            EXTINCTION * crossed * saturate((max(inside, 0.0) + max(last, 0.0)) / (4.0 * build.softness));
        float share = (1.0 - alpha) * (1.0 - exp(-depth));
        mean += share * ((last > 0.0 ? before : metres - crossed) + crossed / (2.0 + depth));
#ifdef VARIED
        entry = alpha < 0.5 && last <= 0.0 && inside > 0.0 ? vec2(before, metres) : entry;
#endif
        alpha += share;
        before = metres, last = inside, slice++;
    } while (slice <= count && alpha < OPAQUE && reach > 0.0);
    mean = alpha > 1e-5 ? mean / alpha : 1.0;
#ifdef VARIED
    // Slices through a tower lie kilometres apart, and its light would show them as bands. So its surface is
    // closed in on.
    if (slices > 8 && entry.y - entry.x > FINEST_GAP) {
        do {
            float middle = 0.5 * (entry.x + entry.y);
            float inside = inside_at(family, layer, build, ray.direction * middle, pushes);
            entry = inside > 0.0 ? vec2(entry.x, middle) : vec2(middle, entry.y);
            mean = clamp(middle - inside, entry.x, entry.y) + BLURRED;
        } while (entry.y - entry.x > FINEST_GAP);
    }
#endif
    mean = max(mean, 1.0);
    vec3 position = ray.direction * mean;
#ifdef VARIED
    layer = field_at(family.id, position.xz);
#endif
    float over_base = height_of(position) - base_of(layer), tower = towering(family, layer);
    float wall = tower * saturate(over_base / 250.0 - 0.3), billow = mix(both.x, both.y, wall) * smoothing;
    // A tower shades itself from farther off, and its base even from a low sun.
    vec3 sunward = (key_light.xyz * (1.0 + 2.0 * tower) + vec3(0.0, tower - wall, 0.0)) * SHADOW_METRES;
    float shade = inside_at(family, layer, build, position + sunward, pushes);
    shade = max(shade + 0.25 * SHADOW_METRES, 0.0) * smoothing;
    vec2 slopes =
        billows(family, ray.direction + (key_light.xyz - ray.direction * ray.cosine) * 0.014) - both;
    float slope = mix(slopes.x, 3.0 * slopes.y, wall) * smoothing;
    float to_light = max(shade * SHADOW_DEPTH + alpha * (1.0 + slope * RELIEF), 0.0);
    alpha = min(alpha / OPAQUE, 1.0);

    vec2 body = cloud_body(family.mapping, family.traits, layer, position.xz);
    float tall = (top_of(layer) - base_of(layer)) * sqrt(clamp(body.x, 0.0, build.dome) / 2.0);
    Shape shape =
        Shape(0.0, billow * mix(1.0, DECK_RELIEF, overcast), over_base, tall, body.y, build.softness);
    return Seen(vec4(light_of(family, ray, shape, mean, to_light, 1.0), 1.0) * alpha, mean * alpha);
}
