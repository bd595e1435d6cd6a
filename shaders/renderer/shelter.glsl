// Reads the cover map, which cover_filter.frag describes.
#include "frame.glsl"

uniform sampler2D cover_map;

struct Shelter {
    float exposed;  // To rain and snow.
    float indoors;
    float open_sky; // The share of the sky's light that arrives.
};

Shelter shelter_at(vec3 position, vec3 normal)
{
    // Stepping off the surface takes a wall's outside out from under its eaves, and its inside in.
    vec3 place = frame.eye_in_cover + position + normal * vec3(0.5, 0.35, 0.5);
    vec2 from_centre = place.xz / frame.cover_side;
    vec4 cover = textureLod(cover_map, from_centre + 0.5, 0.0);
    float mapped = saturate(6.0 - 12.0 * max(abs(from_centre.x), abs(from_centre.y)));
    float under_solid = saturate((cover.g - place.y) * 5.0 - 0.25);
    float near_floor = mix(cover.b * saturate(1.0 - (place.y - cover.g) * 0.17), 1.0, under_solid);

    Shelter shelter;
    shelter.exposed = (1.0 - frame.all_indoors) * (1.0 - mapped * saturate((cover.r - place.y) * 4.0));
    shelter.indoors = max(frame.all_indoors, mapped * under_solid * cover.b);
    shelter.open_sky = 1.0 - mapped * near_floor * cover.a;
    // Trees are not roofs, but less and less gets through them toward the trunk.
    shelter.exposed *= 0.45 + 0.55 * saturate(shelter.open_sky * 3.0 - 1.0);
    return shelter;
}
