/* A B3D file's animation: its keys and bones. Its vertices are read into the model's space at rest, so what
 * they follow is a joint under their node that undoes the node's place at rest. */
#include "scene/b3d.h"

static const float USUAL_FRAMES_A_SECOND = 60;

typedef struct squall_b3d_bone {
    uint32_t joint;
    squall_cursor shares; /* Pairs of a vertex and its share. */
} bone;

/* What a node's transform and its keys hold, in their order. Each has the next bit of a key's flags. */
static const struct {
    squall_channel_path path;
    size_t width;
} parts[] = {{SQUALL_PATH_TRANSLATION, 3}, {SQUALL_PATH_SCALE, 3}, {SQUALL_PATH_ROTATION, 4}};

/* Blitz3D's quaternions turn the other way from the textbook's. Mirroring z then turns x and y back. */
static void read_part(squall_cursor *payload, squall_channel_path path, float *values)
{
    if (path == SQUALL_PATH_ROTATION)
        values[3] = squall_cursor_f32(payload);
    for (size_t i = 0; i < 3; i++)
        values[i] = squall_cursor_f32(payload);
    if (path != SQUALL_PATH_SCALE)
        values[2] = -values[2];
}

squall_trs squall_b3d_transform(squall_cursor *payload)
{
    squall_trs read;
    read_part(payload, SQUALL_PATH_TRANSLATION, read.translation);
    read_part(payload, SQUALL_PATH_SCALE, read.scale);
    read_part(payload, SQUALL_PATH_ROTATION, read.rotation);
    return read;
}

/* Of a key that has these flags: its frame, and the parts before one. */
static size_t bytes_before(uint32_t flags, size_t part)
{
    size_t numbers = 1;
    for (size_t i = 0; i < part; i++)
        numbers += flags >> i & 1 ? parts[i].width : 0;
    return numbers * sizeof(float);
}

/* Counts the keys that have a part, which may be spread over many chunks, and reads them if given room. */
static size_t gather_keys(const squall_b3d *b3d, squall_cursor chunks, size_t part, float *times,
                          float *values)
{
    size_t count = 0;
    for (squall_cursor keys; squall_b3d_next_chunk(&chunks, "KEYS", &keys);) {
        uint32_t flags = squall_cursor_u32(&keys);
        size_t size = bytes_before(flags, SQUALL_COUNT(parts));
        for (; flags >> part & 1 && keys.left >= size; count++) {
            squall_cursor key = squall_cursor_take(&keys, size);
            squall_cursor before = squall_cursor_take(&key, bytes_before(flags, part));
            if (!times)
                continue;
            times[count] = (float)squall_cursor_i32(&before) / b3d->frames_a_second;
            read_part(&key, parts[part].path, values + count * parts[part].width);
        }
    }
    return count;
}

void squall_b3d_read_keys(squall_b3d *b3d, squall_cursor chunks, uint32_t joint)
{
    squall_cursor rest = chunks, header;
    if (b3d->frames_a_second == 0 && squall_b3d_next_chunk(&rest, "ANIM", &header)) {
        squall_cursor_u32(&header); /* Flags, which mean nothing. */
        b3d->frames = (float)squall_cursor_i32(&header);
        float stated = squall_cursor_f32(&header);
        b3d->frames_a_second = stated >= 1 ? stated : USUAL_FRAMES_A_SECOND;
    }
    for (size_t part = 0; b3d->frames_a_second > 0 && part < SQUALL_COUNT(parts); part++) {
        size_t count = gather_keys(b3d, chunks, part, NULL, NULL);
        float *times = squall_builder_add_keys(b3d->builder, count * (1 + parts[part].width));
        if (!times)
            return;
        gather_keys(b3d, chunks, part, times, times + count);
        squall_builder_add_channel(b3d->builder,
                                   (squall_channel){parts[part].path, joint, SQUALL_INTERPOLATE_LINEAR, count,
                                                    parts[part].width, times, times + count});
    }
}

/* A node that is squashed flat at rest cannot be undone, and so moves nothing. */
static uint32_t add_undoing_joint(squall_builder *builder, uint32_t joint, const squall_affine *placement)
{
    squall_affine inverse = {.basis = squall_basis_invert(&placement->basis)};
    inverse.offset = squall_basis_apply(&inverse.basis, squall_vec3_scale(placement->offset, -1));
    bool sound = isfinite(squall_vec3_length(squall_affine_apply(&inverse, (squall_vec3){1, 1, 1})));
    return sound ? squall_builder_add_joint(builder, squall_fixed_joint(joint, inverse)) : 0;
}

static void apply_bone(bone each, squall_influence *influences, size_t count)
{
    while (each.shares.left >= sizeof(uint32_t) + sizeof(float)) {
        size_t vertex = squall_cursor_u32(&each.shares);
        float share = squall_cursor_f32(&each.shares);
        if (vertex < count)
            squall_influence_add(&influences[vertex], each.joint, share);
    }
}

void squall_b3d_bind(squall_b3d *b3d, squall_cursor chunks, uint32_t joint, const squall_affine *placement,
                     size_t first_vertex, size_t first_bone)
{
    squall_builder *builder = b3d->builder;
    if (b3d->frames_a_second == 0)
        return;
    size_t count = builder->vertex_count - first_vertex;
    squall_influence *influences = count ? squall_builder_influences(builder) : NULL;
    if (influences) {
        for (size_t i = first_bone; i < b3d->bones.count; i++)
            apply_bone(b3d->bones.items[i], influences + first_vertex, count);
        b3d->bones.count = first_bone;
        uint32_t own = add_undoing_joint(builder, joint, placement);
        for (size_t i = first_vertex; i < builder->vertex_count; i++)
            if (influences[i].shares[0] == 0)
                squall_influence_add(&influences[i], own, 1);
    }
    for (squall_cursor shares; squall_b3d_next_chunk(&chunks, "BONE", &shares);)
        SQUALL_BUILDER_PUSH(builder, b3d->bones,
                            (bone){add_undoing_joint(builder, joint, placement), shares});
}
