#version 330 core
// Where a vertex is, and the way back to where it was.
#include "models.glsl"

uniform vec4 drift[3];
uniform int earlier_texels; // From a pose to the one that it had.
out vec3 way_back;

vec3 point_in_pose(int texels_on)
{
    vec3 point = local_position, facing = local_normal;
#if defined(POSES)
    apply_pose(texels_on, point, facing);
#endif
    return point;
}

void main()
{
    vec3 position = vec4(point_in_pose(0), 1.0) * placement;
    mat3x4 earlier_placement = placement + mat3x4(drift[0], drift[1], drift[2]);
    way_back = vec4(point_in_pose(earlier_texels), 1.0) * earlier_placement - position;
    gl_Position = clip_from_scene * vec4(position, 1.0);
}
