// The share of the light from `depth` metres under water that reaches an eye above it: down from the sky, and
// back up along a ray whose slope refraction has steepened. `upward` is the sine of its angle in the air.
vec3 water_transmittance(float depth, float upward, float opacity)
{
    const vec3 ABSORPTION = vec3(1.5, 0.95, 0.9); // Stops per metre, at a turbidity of 1.
    float turbidity = 0.1 + 0.32 * opacity / (1.03 - opacity) / (1.0 + opacity);
    return exp2(-depth * (1.0 + 1.0 / (upward * 0.6 + 0.4)) * turbidity * ABSORPTION);
}

// The share that the surface mirrors instead, by the cosine of the eye's angle to its normal.
float water_fresnel(float facing)
{
    float grazing = 1.0 - clamp(facing, 0.0, 1.0), squared = grazing * grazing;
    return 0.035 + 0.88 * squared * squared;
}

// Both, for a thing that is drawn over the finished water. `water` is its level, in metres above the eye,
// and its opacity.
vec3 through_water(vec3 position, vec2 water)
{
    float upward = abs(position.y) / max(length(position), 1e-6), depth = max(water.x - position.y, 0.0);
    return depth > 0.0 ? water_transmittance(depth, upward, water.y) * (1.0 - water_fresnel(upward))
                       : vec3(1.0);
}
