// How lights fall off and glint, for the renderer and for hosts.

// The share of a lamp's colour that arrives from the direction `toward`. It falls roughly with the square of
// the distance, but in step with the lamp's range, and ends there: `gone` is the square of the share of that
// range. `cone` is an axis and a cosine, which is below -1 for a point light.
float squall_lamp_attenuation(vec4 cone, vec3 toward, float gone)
{
    const float constant = 0.8, quadratic = 14.0, cone_edge = 1.6;
    float left = clamp(1.0 - gone, 0.0, 1.0) *
                 clamp((-dot(toward, cone.xyz) - cone.w) * cone_edge / (1.0 - cone.w), 0.0, 1.0);
    return left * left / (constant + quadratic * gone);
}

// GGX, with the Fresnel and visibility terms folded into one. After Zioma, "Optimizing PBR for Mobile"
// (2015).
float squall_specular_ggx(vec3 normal, vec3 to_eye, vec3 to_light, float roughness)
{
    const float head_on = 0.035, least_alpha = 0.012;
    vec3 halfway = to_eye + to_light;
    float squared = dot(halfway, halfway) + 1e-8; // It is multiplied through by this, which spares a root.
    float alpha = max(roughness * roughness, least_alpha), aligned = dot(normal, halfway);
    float peak = aligned * aligned * (alpha * alpha - 1.0) + 1.00001 * squared;
    return head_on * alpha * alpha * squared * squared / (peak * peak * max(squared, 0.16) * (alpha + 0.5));
}
