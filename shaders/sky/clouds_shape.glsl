// A cloud is a signed distance: a coverage map raised into domes, and pushed in and out by billows. So a ray
// strides through clear air, and meets a surface cleanly with few steps. After Schneider's "Nubis" talks.
#include "clouds_rays.glsl"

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

// How a kind of cloud is built, at one place in it.
struct Build {
    float dome;     // Its height; 2 fills the layer.
    float taper;    // From a round dome at 0 to a cone at 1.
    float rough;    // The share of the small billows that it takes.
    float heaped;   // The share of the large ones,
    float heap;     // and their depth in metres.
    float ragged;   // The share of the small ones that shows in its base.
    float sag;      // Metres by which its base hangs lower.
    float softness; // Metres over which it thickens.
};

const float TOWER_TAPER = 0.5, SHEET_DOME = 1.55; // As in base/weather_field.c.
const float WIDTH = 0.01, SMALL_DEPTH = 0.015;    // Shares of the family's repeat.
const float CRISP = 22.0, BLURRED = 110.0;

// Cumulus at form 0 and cumulonimbus at 1: a level, soft base, and a crisp head.
Build heap_build(Family family, float form, vec2 body, float up, float over_base)
{
    const float LARGE_DEPTH = 0.055; // A share of the family's repeat.
    float heaped = form * smoothstep(0.0, 0.06, up) * fade_out(0.6, 1.15, up) * smoothstep(-1.2, 0.1, body.x);
    return Build(min(body.x, 2.0), TOWER_TAPER * form, 1.0, heaped, LARGE_DEPTH * family.repeat,
                 0.12 + 0.36 * form, 0.0, mix(0.6 * BLURRED, CRISP, smoothstep(0.0, 400.0, over_base)));
}

// Smooth stratus at form 0, and lumpy stratocumulus at 1. Long swells roll across its top.
Build sheet_build(float form, vec2 body, float up, float thickness)
{
    const float SMOOTHEST = 0.35, SWELL = 0.6, HIGHEST_SWELL = 900.0, SAG = 45.0;
    float rough = mix(SMOOTHEST, 1.0, max(form, gloom));
    return Build(min(body.x, SHEET_DOME + 0.1 * (1.0 + form) * min(body.y, 2.0)), 0.0, rough,
                 0.5 * smoothstep(0.0, 0.15, up), min(SWELL * thickness, HIGHEST_SWELL), 0.75,
                 SAG * rough * body.y, mix(BLURRED, 2.0 * CRISP, form));
}

// A smooth, icy cone that hangs from a level top.
Build anvil_build(vec2 body, float up)
{
    return Build(min(0.6 * body.x, 2.0), 0.8, 0.7, 0.2 * smoothstep(0.0, 0.15, up), 900.0, 0.75,
                 14.0 * body.y, 6.0 * BLURRED);
}

// `large` and `small` are billows.
Shape shape_of(Family family, vec4 layer, vec3 position, float large, float small)
{
    bool anvil = family.id == HIGH;
    if (anvil)
        cover_of(layer) *= form_of(layer), small *= 0.3;
    vec2 body = cloud_body(family.mapping, family.traits, layer, position.xz);
    float thickness = max(top_of(layer) - base_of(layer), 1.0), height = height_of(position);
    float over_base = anvil ? top_of(layer) - height : height - base_of(layer);
    float up = max(over_base, 0.0) / thickness;
    Build build;
    if (anvil)
        build = anvil_build(body, up);
    else if (family.id == CONVECTIVE)
        build = heap_build(family, form_of(layer), body, up, over_base);
    else
        build = sheet_build(form_of(layer), body, up, thickness);

    float width = WIDTH * family.repeat * (1.0 + 2.0 * build.taper);
    float slope = length(vec2(1.0 / width, 4.0 * max(up, 0.25) / thickness));
    float inside = (build.dome - 2.0 * up * mix(up, 1.0, build.taper)) / slope;
    inside += build.heaped * build.heap * large;
    // What the small billows push far out from that is a wisp.
    float adrift = fade_out(-0.2 * SMALL_DEPTH * family.repeat, 0.0, inside);
    float pushed = min(SMALL_DEPTH * family.repeat, thickness) * build.rough * small;
    return Shape(min(inside + pushed, over_base + build.ragged * pushed + build.sag),
                 small + 0.6 * build.heaped * large, over_base, thickness * sqrt(max(build.dome, 0.0) / 2.0),
                 body.y, build.softness + 1.5 * BLURRED * adrift * adrift);
}
