/* The builder's joints, morphs and clips. */
#include "base/text.h"
#include "scene/builder.h"

#include <stdlib.h>
#include <string.h>

static void add_root(squall_builder *builder)
{
    if (!builder->rig.joints.count)
        SQUALL_BUILDER_PUSH(builder, builder->rig.joints, squall_fixed_joint(0, SQUALL_IDENTITY_AFFINE));
}

uint32_t squall_builder_add_joint(squall_builder *builder, squall_joint joint)
{
    add_root(builder);
    if (squall_builder_allows(builder, builder->rig.joints.count, 1, SQUALL_MAX_JOINTS, "nodes and joints"))
        SQUALL_BUILDER_PUSH(builder, builder->rig.joints, joint);
    return builder->status == SQUALL_OK ? (uint32_t)builder->rig.joints.count - 1 : 0;
}

squall_influence *squall_builder_influences(squall_builder *builder)
{
    squall_rig_draft *rig = &builder->rig;
    add_root(builder);
    if (!squall_builder_reserve(builder, &rig->influences.items, &rig->influences.capacity,
                                builder->vertex_count + 1, sizeof *rig->influences.items))
        return NULL;
    rig->influences.count = builder->vertex_count;
    return rig->influences.items;
}

float *squall_builder_add_weights(squall_builder *builder, size_t count)
{
    squall_rig_draft *rig = &builder->rig;
    if (!squall_builder_allows(builder, rig->weights.count, count, SQUALL_MAX_JOINTS, "morph targets") ||
        !squall_builder_reserve(builder, &rig->weights.items, &rig->weights.capacity,
                                rig->weights.count + count + 1, sizeof *rig->weights.items))
        return NULL;
    rig->weights.count += count;
    return rig->weights.items + rig->weights.count - count;
}

void squall_builder_add_morph(squall_builder *builder, squall_influence *influence, squall_morph morph)
{
    float size =
        squall_vec3_dot(morph.position, morph.position) + squall_vec3_dot(morph.normal, morph.normal);
    if (!isfinite(size))
        squall_builder_fail(builder, SQUALL_BAD_FILE, "a morph target is not a number");
    if (size == 0 || !squall_builder_allows(builder, builder->rig.morphs.count, 1, SQUALL_MAX_MORPHS,
                                            "vertices moved by morph targets"))
        return;
    if (!influence->morph_count++)
        influence->first_morph = (uint32_t)builder->rig.morphs.count;
    SQUALL_BUILDER_PUSH(builder, builder->rig.morphs, morph);
}

/* ---- Clips ---- */

float *squall_builder_add_keys(squall_builder *builder, size_t numbers)
{
    if (!squall_builder_allows(builder, builder->rig.key_numbers, numbers, SQUALL_MAX_KEY_NUMBERS,
                               "numbers in its animation"))
        return NULL;
    builder->rig.key_numbers += numbers;
    return squall_builder_keep(builder, NULL, numbers, sizeof(float));
}

static bool all_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

void squall_builder_add_channel(squall_builder *builder, squall_channel channel)
{
    if (builder->status != SQUALL_OK || !channel.key_count || !channel.width)
        return;
    size_t values =
        channel.key_count * channel.width * (channel.interpolation == SQUALL_INTERPOLATE_CUBIC ? 3 : 1);
    if (!all_finite(channel.times, channel.key_count) || !all_finite(channel.values, values))
        squall_builder_fail(builder, SQUALL_BAD_FILE, "a key of its animation is not a number");
    SQUALL_BUILDER_PUSH(builder, builder->rig.channels, channel);
}

static uint64_t rank_of(const squall_channel *channel)
{
    return (uint64_t)(channel->path == SQUALL_PATH_WEIGHTS) << 40 | (uint64_t)channel->target << 2 |
           channel->path;
}

static int by_rank(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

void squall_builder_end_clip(squall_builder *builder, squall_clip clip)
{
    squall_rig_draft *rig = &builder->rig;
    if (builder->status != SQUALL_OK || !rig->channels.count)
        return;
    qsort(rig->channels.items, rig->channels.count, sizeof *rig->channels.items, by_rank);
    float last_key = 0;
    for (size_t i = 0; i < rig->channels.count; i++)
        last_key = squall_max(last_key, rig->channels.items[i].times[rig->channels.items[i].key_count - 1]);
    char number[24];
    squall_format(number, sizeof number, "%zu", rig->clips.count + 1);
    const char *name = clip.name && clip.name[0] ? clip.name : number;
    clip.name = squall_builder_keep(builder, name, strlen(name) + 1, 1);
    clip.seconds = isfinite(clip.seconds) && clip.seconds > 0 ? clip.seconds : last_key;
    clip.channels =
        squall_builder_keep(builder, rig->channels.items, rig->channels.count, sizeof *clip.channels);
    clip.channel_count = rig->channels.count;
    rig->channels.count = 0;
    const squall_clip *kept = squall_builder_keep(builder, &clip, 1, sizeof clip);
    SQUALL_BUILDER_PUSH(builder, rig->clips, kept);
}

/* ---- Baking ---- */

static void even_out_shares(squall_influence *influence)
{
    float largest = influence->shares[0], sum = 0;
    if (largest == 0) {
        influence->shares[0] = 1;
        return;
    }
    for (size_t i = 0; i < SQUALL_COUNT(influence->shares); i++)
        sum += influence->shares[i] /= largest;
    for (size_t i = 0; i < SQUALL_COUNT(influence->shares); i++)
        influence->shares[i] /= sum;
}

/* `moved` has a flag for each joint, and then for each weight. */
static bool is_moved(const squall_rig *rig, const squall_influence *influence, const bool *moved)
{
    bool any = false;
    for (size_t i = 0; i < SQUALL_COUNT(influence->joints); i++)
        any |= moved[influence->joints[i]];
    for (size_t i = 0; !any && i < influence->morph_count; i++)
        any = moved[rig->joint_count + rig->morphs[influence->first_morph + i].weight];
    return any;
}

static void mark_moving_surfaces(squall_builder *builder, const squall_rig *rig, bool *moved)
{
    for (size_t i = 0; i < rig->clip_count; i++)
        for (size_t j = 0; j < rig->clips[i]->channel_count; j++) {
            const squall_channel *channel = &rig->clips[i]->channels[j];
            if (channel->path == SQUALL_PATH_WEIGHTS)
                memset(moved + rig->joint_count + channel->target, true, channel->width);
            else
                moved[channel->target] = true;
        }
    for (size_t i = 1; i < rig->joint_count; i++)
        moved[i] |= moved[rig->joints[i].parent];
    for (size_t i = 0; i < builder->surface_count; i++) {
        squall_surface *surface = builder->surfaces[i];
        for (size_t j = 0; !surface->moves && j < surface->index_count; j++)
            surface->moves =
                is_moved(rig, &rig->influences[builder->indices[surface->first_index + j]], moved);
    }
}

static const squall_rig *keep_rig(squall_builder *builder, squall_rig rig)
{
    size_t count = builder->vertex_count;
    rig.vertices = squall_builder_keep(builder, rig.vertices, count, sizeof *rig.vertices);
    rig.influences = squall_builder_keep(builder, rig.influences, count, sizeof *rig.influences);
    rig.morphs = squall_builder_keep(builder, rig.morphs, rig.morph_count, sizeof *rig.morphs);
    rig.clips = squall_builder_keep(builder, rig.clips, rig.clip_count, sizeof(void *));
    rig.joints = squall_builder_keep(builder, rig.joints, rig.joint_count, sizeof *rig.joints);
    rig.weights = squall_builder_keep(builder, rig.weights, rig.weight_count, sizeof *rig.weights);
    return squall_builder_keep(builder, &rig, 1, sizeof rig);
}

/* What a joint mirrors would be inside out. */
static void bake_at_rest(squall_builder *builder, const squall_rig *rig, squall_affine *joints,
                         float *weights)
{
    squall_model_pose(&(squall_model){.rig = rig}, 0, joints, weights);
    for (size_t i = 0; i < builder->vertex_count; i++)
        builder->vertices[i] = squall_rig_deform(rig, i, joints, weights);
    for (uint32_t *corners = builder->indices; corners < builder->indices + builder->index_count;
         corners += 3)
        if (squall_basis_mirrors(&joints[rig->influences[corners[0]].joints[0]].basis)) {
            uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
}

const squall_rig *squall_builder_bake(squall_builder *builder)
{
    const squall_rig_draft *draft = &builder->rig;
    squall_influence *influences = squall_builder_influences(builder);
    squall_rig rig = {builder->vertices,   influences,          draft->morphs.items, draft->morphs.count,
                      draft->clips.items,  draft->clips.count,  draft->joints.items, draft->weights.items,
                      draft->joints.count, draft->weights.count};
    squall_affine *joints = squall_builder_scratch(builder, rig.joint_count, sizeof *joints);
    float *weights = squall_builder_scratch(builder, rig.weight_count, sizeof *weights);
    bool *moved = squall_builder_scratch(builder, rig.joint_count + rig.weight_count, sizeof *moved);
    if (!influences || !joints || !weights || !moved)
        return NULL;
    for (size_t i = 0; i < builder->vertex_count; i++)
        even_out_shares(&influences[i]);
    if (rig.clip_count)
        mark_moving_surfaces(builder, &rig, moved);
    const squall_rig *kept = rig.clip_count ? keep_rig(builder, rig) : NULL;
    bake_at_rest(builder, &rig, joints, weights);
    return kept;
}
