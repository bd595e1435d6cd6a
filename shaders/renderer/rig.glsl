// Moves a vertex by its morphs and joints. It mirrors squall_rig_deform(), and the texture is squall_poses'.
uniform highp sampler2D poses;

vec4 pose_texel(int index)
{
    const int ROW_TEXELS = 1024;
    return texelFetch(poses, ivec2(index % ROW_TEXELS, index / ROW_TEXELS), 0);
}

// Three rows.
mat3x4 joint_at(int first_texel, float joint)
{
    int texel = first_texel + 3 * int(joint);
    return mat3x4(pose_texel(texel), pose_texel(texel + 1), pose_texel(texel + 2));
}

// `pose` is the first texel of the joints, of the weights and of the morphs; `morphs` a first one and a
// count.
void apply_morphs(ivec3 pose, ivec2 morphs, inout vec3 point, inout vec3 facing)
{
    for (int i = morphs.x; i < morphs.x + morphs.y; i++) {
        vec4 shift = pose_texel(pose.z + 2 * i);
        int target = int(shift.w);
        float weight = pose_texel(pose.y + target / 4)[target % 4];
        point += weight * shift.xyz;
        facing += weight * pose_texel(pose.z + 2 * i + 1).xyz;
    }
}

mat3x4 blend_joints(ivec3 pose, vec4 joints, vec4 shares)
{
    mat3x4 blend = mat3x4(0.0);
    for (int i = 0; i < 4 && shares[i] > 0.0; i++)
        blend += joint_at(pose.x, joints[i]) * shares[i];
    return blend;
}
