// What a model's vertex shaders take, and how a pose moves a vertex.
layout(location = 0) in vec3 local_position;
layout(location = 1) in vec3 local_normal;
layout(location = 2) in vec4 local_uvs;
layout(location = 3) in vec4 local_color;
layout(location = 4) in vec4 local_tangent;
#if defined(POSES)
layout(location = 5) in vec4 joints;
layout(location = 6) in vec4 shares;
layout(location = 7) in vec2 morphs;
layout(location = 8) in mat3x4 placement; // These mirror squall_posed_instance.
layout(location = 11) in vec4 tint;
layout(location = 12) in vec3 pose;
#else
layout(location = 5) in mat3x4 placement; // Three rows; it mirrors squall_gpu_instance.
layout(location = 8) in vec4 tint;        // In alpha, how much is left of one that is fading out.
#endif

uniform mat4 clip_from_scene;

#if defined(POSES)
uniform sampler2D poses; // As squall_poses fills it.

vec4 pose_texel(int index)
{
    const int ROW_TEXELS = 1024;
    return texelFetch(poses, ivec2(index % ROW_TEXELS, index / ROW_TEXELS), 0);
}

// It mirrors squall_rig_deform(), but that it returns the rows by which `facing` is still to be turned.
mat3 apply_pose(int texels_on, inout vec3 point, inout vec3 facing)
{
    int first_joint = int(pose.x) + texels_on, first_weight = int(pose.y) + texels_on,
        first_morph = int(pose.z);
    for (int i = int(morphs.x); i < int(morphs.x + morphs.y); i++) {
        vec4 shift = pose_texel(first_morph + 2 * i);
        int target = int(shift.w);
        float weight = pose_texel(first_weight + target / 4)[target % 4];
        point += weight * shift.xyz;
        facing += weight * pose_texel(first_morph + 2 * i + 1).xyz;
    }
    mat3x4 blend = mat3x4(0.0);
    for (int i = 0; i < 4 && shares[i] > 0.0; i++) {
        int texel = first_joint + 3 * int(joints[i]);
        blend += mat3x4(pose_texel(texel), pose_texel(texel + 1), pose_texel(texel + 2)) * shares[i];
    }
    point = vec4(point, 1.0) * blend;
    return mat3(blend);
}
#endif
