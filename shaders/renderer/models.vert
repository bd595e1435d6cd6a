#version 330 core
// Instances of a model, in their poses and swaying in the wind.
#include "gusts.glsl"
#include "material_values.glsl"
#include "models.glsl"

uniform vec4 sway;

invariant gl_Position;
// For material.glsl.
out vec3 position, normal;
out vec4 color, finish, tangent, map_uvs;
out vec2 first_uv, second_uv, third_uv;
flat out vec3 instance_color;
flat out float presence;

// Gusts roll across the terrain as a whole; each plant also rocks, and each leaf shakes, by itself.
vec3 wind_offset(vec3 point)
{
    const vec2 ROCKS = vec2(301.0, 187.0) / 1024.0; // Waves to a metre.
    const vec3 SHAKES = vec3(1.3, 0.9, 1.7);
    const vec2 HERTZ = vec2(0.57, 1.9); // Of rocking and shaking.
    const float STEADY = 0.55, ROCKING = 0.2, SIDEWAYS = 0.15, DROOP = 0.4, MOST_BEND = 2.2;
    float top_metres = sway.x, foot = sway.y, per_height = sway.z, flutter_metres = sway.w;
    vec2 root = frame.wrapped_eye.xz + vec2(placement[0].w, placement[2].w);
    vec2 phase = vec2(dot(root, ROCKS), dot(point, SHAKES)) - frame.wrapped_seconds * HERTZ;
    vec2 waves = smooth_triangle_wave(phase.xyxy).xy, gust = gust_at(root);
    // Drag goes by the square of the speed, until the plant will bend no farther.
    vec3 wind = (frame.wind * gust.x + vec3(-frame.wind.z, 0.0, frame.wind.x) * gust.y) * gust.x;
    wind *= MOST_BEND / max(length(wind), MOST_BEND);
    float up = saturate((point.y - foot) * per_height);
    vec3 across = vec3(-wind.z, 0.0, wind.x);
    vec3 lean = wind * (STEADY + ROCKING * waves.x) + across * SIDEWAYS * waves.x;
    lean.y = -DROOP * dot(lean, lean) * top_metres * per_height;
    vec3 flutter = (across + vec3(0.0, 0.6, 0.0) * length(wind)) * waves.y * flutter_metres;
    return (lean * up * top_metres + flutter) * up;
}

void main()
{
    vec3 point = local_position, facing = local_normal;
#if defined(POSES)
    mat3 turn = apply_pose(0, point, facing);
    // Quantised vertices come with so small a scale that its cofactors would vanish.
    mat3 rows = turn * mat3(placement);
    rows /= length(rows[1]) + 1e-18;
#else
    mat3 rows = mat3(placement);
#endif
    position = vec4(point, 1.0) * placement;
#if defined(SWAY)
    position += wind_offset(point) * length(placement[1].xyz);
#endif
    // Cofactors turn normals rightly under any scale; a mirror's come out backward.
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float handedness = sign(dot(rows[0], cofactors[0]));
    normal = normalize(facing * cofactors * handedness + vec3(0.0, 1e-18, 0.0));
    tangent = vec4(local_tangent.xyz * rows, local_tangent.w * handedness);
    gl_Position = clip_from_scene * vec4(position, 1.0);

    color = local_color * material_color * vec4(tint.rgb, 1.0);
    finish = material_finish;
    map_uvs = local_uvs;
    first_uv = picture_uv(0, local_uvs);
    second_uv = picture_uv(1, local_uvs);
    third_uv = picture_uv(2, local_uvs);
    instance_color = tint.rgb;
    presence = tint.a;
}
