/* Emitters. RealmCrafter adds a fixed change to size, alpha and colour in each tick; ours follow curves
 * over a particle's life, so each change becomes a line. */
#include "tools/import/realmcrafter/convert.h"

#include "content/emitter.h"
#include "scene/b3d.h"

/* The line from `first` to `last`, with a key where it crosses `knee`. */
static squall_curve line_with_knee(float first, float last, float knee)
{
    float crossing = first == last ? 0 : roundf((knee - first) / (last - first) * 1000) / 1000;
    if (crossing > 0 && crossing < 1)
        return (squall_curve){3, {0, crossing, 1}, {first, knee, last}};
    return (squall_curve){first == last ? 1 : 2, {0, 1}, {first, last}};
}

/* A size that shrinks past nothing grows again, upside down. */
static squall_curve size_over(const rc_emitter *stored, float ticks, float scale)
{
    float first = 2 * stored->half_width * scale;
    squall_curve size = line_with_knee(first, first + 2 * stored->half_width_change * ticks * scale, 0);
    for (size_t i = 0; i < size.count; i++)
        size.value[i] = fabsf(size.value[i]);
    return size;
}

static squall_curve alpha_over(const rc_emitter *stored, float ticks)
{
    float last = stored->alpha + stored->alpha_change * ticks;
    return line_with_knee(stored->alpha, last < 1e-4F ? 0 : last, 1);
}

/* A channel that passes either end comes round from the other. */
static float channel_after(float first, float change)
{
    float level = roundf((first + change) * 255);
    if (level < 0 || level > 255)
        level = fmodf(fmodf(level, 255) + 255, 255);
    return isnan(level) ? 0 : level / 255;
}

static squall_gradient color_over(const rc_emitter *stored, float ticks)
{
    squall_color first = stored->color;
    squall_color whole = squall_color_scale(stored->color_change, ticks);
    squall_color last = squall_color_add(first, whole);
    bool wraps =
        fminf(last.r, fminf(last.g, last.b)) < -0.002F || fmaxf(last.r, fmaxf(last.g, last.b)) > 1.002F;
    squall_gradient color = {.count = wraps                                          ? SQUALL_MAX_KEYS
                                      : whole.r != 0 || whole.g != 0 || whole.b != 0 ? 2
                                                                                     : 1};
    for (size_t i = 0; i < color.count; i++) {
        color.at[i] = i ? (float)i / (float)(color.count - 1) : 0;
        squall_color change = squall_color_scale(whole, color.at[i]);
        color.value[i] = squall_color_from_srgb((squall_color){channel_after(first.r, change.r),
                                                               channel_after(first.g, change.g),
                                                               channel_after(first.b, change.b)});
    }
    return color;
}

static void convert_shape(const rc_emitter *stored, float scale, squall_emitter_shape *shape)
{
    squall_range radius = {fabsf(stored->radius[0]) * scale, fabsf(stored->radius[1]) * scale};
    if (stored->shape == RC_BOX) {
        shape->type = SQUALL_EMIT_BOX;
        shape->size = rc_size(stored->box, scale);
    } else if (stored->shape == RC_CYLINDER) {
        shape->type = SQUALL_EMIT_CYLINDER;
        shape->radius = radius;
        shape->has_radius = true;
        shape->length = fabsf(stored->box.z) * scale;
        shape->axis = stored->axis == 1 ? SQUALL_AXIS_X : stored->axis == 3 ? SQUALL_AXIS_Z : SQUALL_AXIS_Y;
    } else if (radius.min > 0 || radius.max > 0) {
        shape->type = SQUALL_EMIT_SPHERE;
        shape->radius = radius;
        shape->has_radius = true;
    }
}

static void convert_motion(const rc_emitter *stored, float scale, squall_emitter *emitter)
{
    float speed = scale * RC_TICKS_PER_SECOND;
    float acceleration = speed * RC_TICKS_PER_SECOND;
    emitter->velocity = rc_vector(stored->velocity, speed);
    emitter->velocity_spread = rc_size(stored->spread, speed);
    emitter->velocity_mode = stored->velocity_mode == RC_OUTWARD_SIGNS          ? SQUALL_VELOCITY_OUTWARD
                             : stored->velocity_mode == RC_OUTWARD_PROPORTIONAL ? SQUALL_VELOCITY_PROPORTIONAL
                                                                                : SQUALL_VELOCITY_PLAIN;
    emitter->acceleration = rc_vector(stored->force, acceleration);
    emitter->acceleration_space = SQUALL_SPACE_EMITTER;
    squall_vec3 change = squall_vec3_scale(stored->force_change, RC_TICKS_PER_SECOND);
    if (stored->force_turns)
        emitter->acceleration_turn = (squall_vec3){-change.x, change.y, change.z};
    else
        emitter->acceleration_change = rc_vector(change, acceleration);
}

static void convert(const rc_emitter *stored, float scale, squall_emitter *emitter)
{
    /* A particle also dies once it has faded out. */
    float ticks = fmaxf((float)stored->life, 1);
    if (stored->alpha_change < 0)
        ticks = squall_clamp(stored->alpha / -stored->alpha_change, 1, ticks);
    emitter->life = (squall_range){ticks / RC_TICKS_PER_SECOND, ticks / RC_TICKS_PER_SECOND};
    emitter->max_particles = stored->max_particles;
    emitter->rate.min = emitter->rate.max =
        stored->max_particles > 0 ? (float)stored->births * RC_TICKS_PER_SECOND : 0;
    convert_shape(stored, scale, &emitter->shape);
    convert_motion(stored, scale, emitter);

    emitter->size = size_over(stored, ticks, scale);
    emitter->alpha = alpha_over(stored, ticks);
    emitter->color = color_over(stored, ticks);
    emitter->blend = stored->blend == RC_ADD        ? SQUALL_PARTICLE_ADD
                     : stored->blend == RC_MULTIPLY ? SQUALL_PARTICLE_MULTIPLY
                                                    : SQUALL_PARTICLE_ALPHA;
    if (stored->columns > 1 || stored->rows > 1)
        emitter->atlas = (squall_atlas){
            .columns = stored->columns,
            .rows = stored->rows,
            .frame_rate = stored->frame_ticks > 0 ? RC_TICKS_PER_SECOND / (float)stored->frame_ticks : 0,
            .random_start = stored->random_frame,
        };
    /* RealmCrafter's are never lit or fogged. Leaves and dust that glow all night look like a fault here. */
    emitter->lit = emitter->blend == SQUALL_PARTICLE_ALPHA;
}

static bool is_precipitation(const char *name)
{
    return squall_same_text(name, "Rain") || squall_same_text(name, "Snow");
}

/* The picture in an emitter's file is only what its editor last showed; rain and snow have fixed ones. */
static const char *own_picture(rc_project *project, const char *name, const rc_emitter *stored)
{
    squall_found_media found;
    if (is_precipitation(name) && squall_media_find(project->job, project->folder, "Textures/Particles",
                                                    squall_job_text(project->job, "%s.bmp", name), &found))
        return squall_rc_picture(project, found, SQUALL_B3D_MASKED);
    return squall_rc_texture(project, stored->texture, 0);
}

const char *squall_rc_emitter(rc_project *project, const char *name, int texture)
{
    squall_job *job = project->job;
    const char *path =
        squall_job_text(job, "%s/Emitter Configs/%s.rpc", project->folder, squall_path_name(name));
    squall_bytes bytes;
    rc_emitter stored;
    squall_emitter emitter;
    bool present = squall_job_read(job, path, &bytes);
    if (!present || !squall_rc_read_emitter(rc_reader_of(project, bytes), &stored)) {
        squall_job_leave_out(job, SQUALL_FILE_EMITTER, path,
                             present ? "the file is damaged" : "no such file");
        return NULL;
    }
    name = squall_job_stem(job, path);
    const char *picture = texture == stored.texture ? NULL : squall_rc_texture(project, texture, 0);
    const char *own_name =
        picture ? squall_job_text(job, "%s with texture %d", name, texture) : squall_job_own_name(job, name);
    const char *file = squall_job_text(job, "emitters/%s.yaml", own_name);
    if (squall_job_find(job, file))
        return squall_job_find(job, file);
    squall_job_defaults(job, &squall_emitter_table, &emitter);
    convert(&stored, project->scale, &emitter);
    picture = picture ? picture : own_picture(project, name, &stored);
    emitter.texture.name = picture ? squall_job_text(job, "../%s", picture) : NULL;
    emitter.stop_at_cover = is_precipitation(name);
    return squall_job_add_description(job, SQUALL_FILE_EMITTER, file, &emitter);
}
