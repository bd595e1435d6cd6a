// Of linear light with sRGB's primaries.
float squall_luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// A cubic fit, which is quick enough for every pixel.
vec3 squall_linear_from_srgb(vec3 color)
{
    return color * (color * (color * 0.305306 + 0.682171) + 0.012523);
}

vec3 squall_srgb_from_linear(vec3 color)
{
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
}
