// The light of a place in a cloud, after Hillaire, "Physically Based Sky, Atmosphere and Cloud Rendering in
// Frostbite" (2016).
#include "clouds_shape.glsl"

flat in vec3 low_sunlight, high_sunlight, skylight;

const float DECK_SUNLIGHT = 0.12;

// The share of a cloud's direct light that light_of() shows.
float sunlight_shown()
{
    return mix(1.0, DECK_SUNLIGHT * (1.0 - murk), overcast);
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
    return FLASH_COLOR * square(openness) *
           (EVERYWHERE * flash.w + lightning_origin.w * GLOW / square(1.0 + 0.5 * dot(away, away)));
}

// `depth` is the optical depth of its own cloud toward the light. The other families shade it too. `exposure`
// is a factor of about 1, for the sky that its own bulges hide.
vec3 light_of(Family family, Ray ray, Shape shape, float metres, float depth, float exposure)
{
    const float HEAP_GAIN = 1.3, SHEET_GAIN = 0.8, POWDER = 1.9, GROUND_BOUNCE = 0.06, SKY_GREYING = 0.3;
    const float DARKENING_METRES = 1500.0; // Of cloud overhead, under which a base is half as bright.
    const float TOWER_METRES = 5000.0;
    const float DECK_CONTRAST = 0.95, STORM_CONTRAST = 2.2;
    vec3 position = ray.direction * metres;
    vec3 passed = max(squall_cloud_transmittances(position),
                      vec3(family.id == CONVECTIVE, family.id == LOW, family.id > LOW));
    // Seen from the sun's side, thin edges and creases have had less light scattered into them.
    float powder = 1.0 + (0.5 - 0.5 * ray.cosine) * clamp(shape.bulge * POWDER, -0.5, 0.25);
    vec3 sun = sunlight_at(height_of(position)),
         direct = sun * passed.x * passed.y * mix(0.3, 1.0, passed.z) * powder * mix(1.0, exposure, 0.8) *
                  multiple_scattering(depth, ray.cosine);

    float underside =
        family.id == HIGH ? 0.0 : fade_out(0.0, min(0.5 * shape.tall + 1.0, 500.0), shape.over_base);
    float open = mix(0.72 + 0.3 * saturate(shape.over_base / (shape.tall + 1.0)) + 0.9 * shape.bulge,
                     (0.8 - 0.7 * shape.bulge) / (1.0 + shape.tall / DARKENING_METRES), underside);
    open *= exposure;
    // The foot of a tower sees little of the sky.
    open *= mix(1.0, 0.45 + 0.55 * saturate(shape.over_base / TOWER_METRES),
                saturate(shape.tall / TOWER_METRES - 0.3));
    vec3 sky = mix(skylight, vec3(squall_luminance(skylight)), SKY_GREYING) +
               low_sunlight * max(key_light.y, 0.0) * GROUND_BOUNCE;
    vec3 color = direct * (family.id == LOW ? SHEET_GAIN : HEAP_GAIN) + sky * open;

    // Under a closed deck the light comes down through the cloud, so thin parts and hollows are the bright
    // ones.
    float hollow = clamp(shape.over_base / 330.0 - 0.07 * shape.noise - 0.5 * shape.bulge - 0.1, -0.7, 0.55);
    vec3 deck = ray.haze * exp(hollow * mix(DECK_CONTRAST, STORM_CONTRAST, gloom) * vec3(1.05, 1.0, 0.93));
    color = mix(color, deck + direct * DECK_SUNLIGHT * (1.0 - murk), overcast);
    return mix(ray.haze, color + lightning_in(position, mix(open, 0.7 + hollow, overcast)),
               through_air(ray, position, metres));
}
