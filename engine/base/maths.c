#include "base/maths.h"

float squall_linear_from_srgb(float value)
{
    float size = fabsf(value);
    return copysignf(size <= 0.04045F ? size / 12.92F : powf((size + 0.055F) / 1.055F, 2.4F), value);
}

float squall_srgb_from_linear(float value)
{
    float size = fabsf(value);
    return copysignf(size <= 0.0031308F ? size * 12.92F : 1.055F * powf(size, 1 / 2.4F) - 0.055F, value);
}

squall_color squall_color_from_srgb(squall_color color)
{
    return (squall_color){squall_linear_from_srgb(color.r), squall_linear_from_srgb(color.g),
                          squall_linear_from_srgb(color.b)};
}

squall_color squall_color_to_srgb(squall_color color)
{
    return (squall_color){squall_srgb_from_linear(color.r), squall_srgb_from_linear(color.g),
                          squall_srgb_from_linear(color.b)};
}

squall_basis squall_basis_compose(const squall_basis *outer, const squall_basis *inner)
{
    return (squall_basis){squall_basis_apply(outer, inner->x), squall_basis_apply(outer, inner->y),
                          squall_basis_apply(outer, inner->z)};
}

squall_basis squall_basis_from_rotation(squall_vec3 degrees)
{
    float x = squall_radians(degrees.x);
    float y = squall_radians(degrees.y);
    float z = squall_radians(degrees.z);
    squall_basis about_x = {{1, 0, 0}, {0, cosf(x), sinf(x)}, {0, -sinf(x), cosf(x)}};
    squall_basis about_y = {{cosf(y), 0, -sinf(y)}, {0, 1, 0}, {sinf(y), 0, cosf(y)}};
    squall_basis about_z = {{cosf(z), sinf(z), 0}, {-sinf(z), cosf(z), 0}, {0, 0, 1}};
    squall_basis z_then_x = squall_basis_compose(&about_x, &about_z);
    return squall_basis_compose(&about_y, &z_then_x);
}
