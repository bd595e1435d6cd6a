// Reads the cover map, which cover_map_filter.frag describes.
#include "frame.glsl"

uniform sampler2D cover_map;

struct Shelter {
    float exposed; // To rain and snow.
    float indoors;
    float open_sky; // The share of the sky's light that arrives.
};

Shelter shelter_at(vec3 position, vec3 normal)
{
    // Stepping off the surface takes a wall's outside out from under its eaves, and its inside in.
    const vec3 STEP_OFF_METRES = vec3(0.5, 0.35, 0.5);
    const float ROOF_EDGE = 4.0, SOLID_EDGE = 5.0, FLOOR_FALLOFF = 0.17; // Per metre of height.
    const float THROUGH_TREES = 0.45;
    vec3 at = frame.eye_in_cover + position + normal * STEP_OFF_METRES;
    vec2 from_centre = at.xz / frame.cover_side;
    vec4 cover = textureLod(cover_map, from_centre + 0.5, 0.0);
    float roof_top = cover.r, solid_top = cover.g, inward = cover.b, hidden_sky = cover.a;
    float mapped = saturate(6.0 - 12.0 * max(abs(from_centre.x), abs(from_centre.y)));
    float under_solid = saturate((solid_top - at.y) * SOLID_EDGE - 0.25);
    float near_floor = mix(inward * saturate(1.0 - (at.y - solid_top) * FLOOR_FALLOFF), 1.0, under_solid);

    Shelter shelter;
    shelter.exposed = (1.0 - frame.all_indoors) * (1.0 - mapped * saturate((roof_top - at.y) * ROOF_EDGE));
    shelter.indoors = max(frame.all_indoors, mapped * under_solid * inward);
    shelter.open_sky = 1.0 - mapped * near_floor * hidden_sky;
    // Trees are not roofs, but less and less gets through them toward the trunk.
    shelter.exposed *= THROUGH_TREES + (1.0 - THROUGH_TREES) * saturate(shelter.open_sky * 3.0 - 1.0);
    return shelter;
}

// Of the air at a place: 0 outdoors, and 1 in a closed room.
float enclosure_at(vec3 position)
{
    return shelter_at(position, vec3(0.0)).indoors;
}
