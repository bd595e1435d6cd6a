#include "scene/rig.h"

#include <string.h>

/* A clip's bounds are those of this many poses, or fewer for a rig so large that it would take long. */
enum { MOST_SWEPT_POSES = 256, FEWEST_SWEPT_POSES = 16, SWEPT_JOINTS = 1 << 20 };

/* The share of its size by which a model may stray from those. */
static const float SWEEP_MARGIN = 0.01F;

squall_affine squall_affine_of(const squall_trs *parts)
{
    squall_vec3 axis = {parts->rotation[0], parts->rotation[1], parts->rotation[2]};
    float w = parts->rotation[3], squared = w * w + squall_vec3_dot(axis, axis);
    squall_vec3 columns[3] = {{parts->scale[0], 0, 0}, {0, parts->scale[1], 0}, {0, 0, parts->scale[2]}};
    for (size_t i = 0; i < 3 && isnormal(squared); i++) {
        squall_vec3 across = squall_vec3_scale(squall_vec3_cross(axis, columns[i]), 2 / squared);
        columns[i] = squall_vec3_add(squall_vec3_add(columns[i], squall_vec3_scale(across, w)),
                                     squall_vec3_cross(axis, across));
    }
    return (squall_affine){{columns[0], columns[1], columns[2]},
                           {parts->translation[0], parts->translation[1], parts->translation[2]}};
}

squall_affine squall_affine_compose(const squall_affine *outer, const squall_affine *inner)
{
    return (squall_affine){squall_basis_compose(&outer->basis, &inner->basis),
                           squall_affine_apply(outer, inner->offset)};
}

/* ---- Poses ---- */

/* The last key that is not after `seconds`, or else the first. */
static size_t key_at(const squall_channel *channel, float seconds)
{
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (channel->times[middle] <= seconds)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* By the shorter way round, at an even speed. */
static void slerp(const float from[4], const float to[4], float share, float result[4])
{
    const float NEARLY_ALIKE = 0.9999F;
    float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float leaving = 1 - share, arriving = share;
    if (fabsf(cosine) < NEARLY_ALIKE) {
        float angle = acosf(fabsf(cosine));
        leaving = sinf(leaving * angle);
        arriving = sinf(arriving * angle);
    }
    for (size_t i = 0; i < 4; i++)
        result[i] = leaving * from[i] + copysignf(arriving, cosine) * to[i];
}

static void sample(const squall_channel *channel, float seconds, float *result)
{
    bool cubic = channel->interpolation == SQUALL_INTERPOLATE_CUBIC;
    size_t key = key_at(channel, seconds), width = channel->width, stride = cubic ? 3 * width : width;
    const float *from = channel->values + key * stride + (cubic ? width : 0);
    if (key + 1 == channel->key_count || seconds <= channel->times[key] ||
        channel->interpolation == SQUALL_INTERPOLATE_STEP) {
        memcpy(result, from, width * sizeof *from);
        return;
    }
    const float *to = from + stride;
    float span = channel->times[key + 1] - channel->times[key], t = (seconds - channel->times[key]) / span;
    if (cubic) {
        const float *leaving = from + width, *arriving = to - width;
        for (size_t i = 0; i < width; i++)
            result[i] = squall_mix(from[i], to[i], t * t * (3 - 2 * t)) +
                        span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
    } else if (channel->path == SQUALL_PATH_ROTATION) {
        slerp(from, to, t, result);
    } else {
        for (size_t i = 0; i < width; i++)
            result[i] = squall_mix(from[i], to[i], t);
    }
}

static float time_in_loop(const squall_model *model, double seconds)
{
    double length = model->clip->seconds;
    return (float)(model->back_and_forth ? fabs(remainder(seconds, 2 * length))
                                         : squall_wrap(seconds, length));
}

void squall_model_pose(const squall_model *model, double seconds, squall_affine *joints, float *weights)
{
    const squall_rig *rig = model->rig;
    const squall_clip *clip = model->clip ? model->clip : &(squall_clip){0};
    float time = clip->seconds > 0 && isfinite(seconds) ? time_in_loop(model, seconds) : 0;
    size_t next = 0;
    joints[0] = SQUALL_IDENTITY_AFFINE;
    for (size_t i = 1; i < rig->joint_count; i++) {
        squall_trs parts = rig->joints[i].parts;
        float *targets[] = {parts.translation, parts.rotation, parts.scale};
        size_t first = next;
        for (; next < clip->channel_count && clip->channels[next].path != SQUALL_PATH_WEIGHTS &&
               clip->channels[next].target == i;
             next++)
            sample(&clip->channels[next], time, targets[clip->channels[next].path]);
        squall_affine local = next > first ? squall_affine_of(&parts) : rig->joints[i].local;
        joints[i] = squall_affine_compose(&joints[rig->joints[i].parent], &local);
    }
    for (size_t i = 0; i < rig->weight_count; i++)
        weights[i] = rig->weights[i];
    for (; next < clip->channel_count; next++)
        sample(&clip->channels[next], time, weights + clip->channels[next].target);
}

/* ---- Vertices ---- */

void squall_influence_add(squall_influence *influence, uint32_t joint, float share)
{
    size_t place = SQUALL_COUNT(influence->joints) - 1;
    if (!isfinite(share) || share <= influence->shares[place])
        return;
    for (; place > 0 && influence->shares[place - 1] < share; place--) {
        influence->joints[place] = influence->joints[place - 1];
        influence->shares[place] = influence->shares[place - 1];
    }
    influence->joints[place] = joint;
    influence->shares[place] = share;
}

static void add_scaled(squall_vec3 *sum, squall_vec3 v, float by)
{
    *sum = squall_vec3_add(*sum, squall_vec3_scale(v, by));
}

squall_vertex squall_rig_deform(const squall_rig *rig, size_t vertex, const squall_affine *joints,
                                const float *weights)
{
    squall_vertex posed = rig->vertices[vertex];
    const squall_influence *influence = &rig->influences[vertex];
    for (size_t i = 0; i < influence->morph_count; i++) {
        const squall_morph *morph = &rig->morphs[influence->first_morph + i];
        add_scaled(&posed.position, morph->position, weights[morph->weight]);
        add_scaled(&posed.normal, morph->normal, weights[morph->weight]);
    }
    squall_affine blend = {0};
    for (size_t i = 0; i < SQUALL_COUNT(influence->joints) && influence->shares[i] > 0; i++) {
        const squall_affine *joint = &joints[influence->joints[i]];
        add_scaled(&blend.basis.x, joint->basis.x, influence->shares[i]);
        add_scaled(&blend.basis.y, joint->basis.y, influence->shares[i]);
        add_scaled(&blend.basis.z, joint->basis.z, influence->shares[i]);
        add_scaled(&blend.offset, joint->offset, influence->shares[i]);
    }
    squall_basis inverse = squall_basis_invert(&blend.basis);
    squall_vec3 normal = squall_basis_apply_transposed(&inverse, posed.normal);
    posed.position = squall_affine_apply(&blend, posed.position);
    posed.normal = isnormal(squall_vec3_length(normal)) ? normal : rig->vertices[vertex].normal;
    posed.tangent = squall_basis_apply(&blend.basis, posed.tangent);
    posed.tangent_sign *= squall_basis_mirrors(&blend.basis) ? -1.0F : 1.0F;
    return posed;
}

/* ---- Bounds ---- */

/* The last is just before the clip's end. */
static double swept_time(const squall_model *model, size_t pose, size_t poses)
{
    return nextafterf(model->clip->seconds, 0) * (double)pose / (double)(poses - 1);
}

/* Around the vertices that follow each joint, wherever weights within their `ranges` take them. */
static void find_reaches(const squall_model *model, const float (*ranges)[2], squall_box *reaches)
{
    const squall_rig *rig = model->rig;
    for (size_t i = 0; i < rig->joint_count; i++)
        reaches[i] = squall_box_empty();
    for (size_t i = 0; i < model->vertex_count; i++) {
        const squall_influence *influence = &rig->influences[i];
        squall_box box = {rig->vertices[i].position, rig->vertices[i].position};
        for (size_t j = 0; j < influence->morph_count; j++) {
            const squall_morph *morph = &rig->morphs[influence->first_morph + j];
            squall_vec3 least = squall_vec3_scale(morph->position, ranges[morph->weight][0]);
            squall_box shifts = squall_box_with((squall_box){least, least},
                                                squall_vec3_scale(morph->position, ranges[morph->weight][1]));
            box = (squall_box){squall_vec3_add(box.min, shifts.min), squall_vec3_add(box.max, shifts.max)};
        }
        for (size_t j = 0; j < SQUALL_COUNT(influence->joints) && influence->shares[j] > 0; j++)
            reaches[influence->joints[j]] = squall_box_join(reaches[influence->joints[j]], box);
    }
}

static void find_weight_ranges(const squall_model *model, size_t poses, squall_affine *joints, float *weights,
                               float (*ranges)[2])
{
    for (size_t pose = 0; model->rig->weight_count && pose < poses; pose++) {
        squall_model_pose(model, swept_time(model, pose, poses), joints, weights);
        for (size_t i = 0; i < model->rig->weight_count; i++) {
            ranges[i][0] = squall_min(ranges[i][0], weights[i]);
            ranges[i][1] = squall_max(ranges[i][1], weights[i]);
        }
    }
}

/* A blend of joints puts a vertex somewhere between the places where each alone would put it. */
squall_status squall_model_sweep_bounds(squall_model *model, const squall_host *host, squall_error *error)
{
    const squall_rig *rig = model->rig;
    squall_arena arena = {.host = host};
    squall_affine *joints = squall_arena_alloc(&arena, rig->joint_count, sizeof *joints);
    squall_box *reaches = squall_arena_alloc(&arena, rig->joint_count, sizeof *reaches);
    float *weights = squall_arena_alloc(&arena, rig->weight_count, sizeof *weights);
    float(*ranges)[2] = squall_arena_alloc(&arena, rig->weight_count, sizeof *ranges);
    if (arena.failed) {
        squall_arena_free(&arena);
        return squall_fail_memory(error);
    }
    size_t poses = (size_t)squall_clamp((float)SWEPT_JOINTS / (float)(rig->joint_count + rig->weight_count),
                                        FEWEST_SWEPT_POSES, MOST_SWEPT_POSES);
    find_weight_ranges(model, poses, joints, weights, ranges);
    find_reaches(model, (const float(*)[2])ranges, reaches);
    squall_box swept = model->bounds;
    bool in_world = true;
    for (size_t pose = 0; pose < poses; pose++) {
        squall_model_pose(model, swept_time(model, pose, poses), joints, weights);
        for (size_t i = 0; i < rig->joint_count; i++) {
            if (reaches[i].min.x > reaches[i].max.x)
                continue;
            squall_box box = squall_box_transform(reaches[i], &joints[i].basis, joints[i].offset);
            in_world &= squall_vec3_length(box.min) + squall_vec3_length(box.max) < SQUALL_WORLD_LIMIT;
            swept = squall_box_join(swept, box);
        }
    }
    squall_arena_free(&arena);
    if (!in_world)
        return squall_fail(error, SQUALL_BAD_FILE, "the animation \"%s\" takes the mesh out of the world",
                           model->clip->name);
    model->bounds = squall_box_pad(swept, squall_vec3_scale(squall_box_size(swept), SWEEP_MARGIN));
    return SQUALL_OK;
}
