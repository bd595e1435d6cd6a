/* Motion vectors: how far each pixel of scenery that moves by itself has come since a live view's last frame,
 * so that TAA can follow it. That frame's poses are worked out again from its time. */
#include "renderer/floating.h"
#include "renderer/passes.h"

/* `drift` is what the rows of its placement lack of those that it had. */
static void draw_batch(squall_render_context *context, const squall_batch *batch, const squall_frame *earlier,
                       const squall_gpu_instance *drift)
{
    squall_models *models = &context->scene->models;
    const squall_model *model = models->contents->models[batch->key.model];
    squall_gpu_model *item = &models->items[batch->key.model];
    squall_gpu_target target = {
        .colors = {squall_render_buffer(context, &context->textures->motion, SQUALL_FORMAT_RGBA16F,
                                        SQUALL_FILTER_NEAREST)}};
    if (!context->has_motion)
        squall_gpu_clear(context->gpu, &target, (const float[4]){0});
    context->has_motion = true;
    if (model->clip)
        squall_poses_update(&item->poses, context->gpu, earlier, SQUALL_POSE_EARLIER);
    for (size_t i = 0; i < model->surface_count; i++) {
        bool posed = model->clip && model->surfaces[i]->moves;
        if (!(posed || batch->key.floats) || !(squall_models_shows(context, batch, i, SQUALL_PASS_OPAQUE) ||
                                               squall_models_shows(context, batch, i, SQUALL_PASS_CUT_OUT)))
            continue;
        squall_gpu_pass pass = squall_render_pass(context, "renderer/motion_vectors.vert",
                                                  "renderer/motion_vectors.frag", target);
        pass.variant |= posed ? SQUALL_WITH_POSES : 0U;
        SQUALL_PASS_ADD(
            &pass, SQUALL_VALUE("clip_from_scene", context->camera.drawn_clip),
            SQUALL_VALUE("drift", drift->rows), SQUALL_TEXTURE("poses", &item->poses.texture),
            SQUALL_FLOATS("earlier_texels", (float)(item->poses.phases * item->poses.pose_texels)));
        squall_gpu_bind(context->gpu, &pass);
        squall_models_draw_surface(context, batch, i, posed);
    }
}

static void draw_floating(squall_render_context *context, const squall_visible *visible,
                          const squall_frame *earlier)
{
    const squall_contents *contents = context->scene->contents;
    squall_pose pose = squall_floating_pose(contents, contents->instances[visible->copy], earlier);
    squall_gpu_instance drift =
        squall_gpu_instance_at(&pose.basis, squall_point_from(pose.position, context->camera.origin));
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++)
            drift.rows[row][column] -= visible->instance.rows[row][column];
    squall_batch one = squall_batch_of_one(&context->scene->models.culling, visible);
    draw_batch(context, &one, earlier, &drift);
}

void squall_motion_vectors_draw(squall_render_context *context)
{
    const squall_culling *culling = &context->scene->models.culling;
    if (!context->temporal)
        return;
    squall_frame earlier = *context->frame;
    earlier.seconds = context->history->seconds;
    earlier.wind_run = context->history->wind_run;
    bool any_floats = false;
    for (const squall_batch *batch = culling->batches;
         batch && batch < culling->batches + culling->batch_count; batch++) {
        any_floats |= batch->key.floats;
        if (!batch->key.floats && culling->contents->models[batch->key.model]->clip)
            draw_batch(context, batch, &earlier, &(squall_gpu_instance){0});
    }
    for (size_t i = 0; any_floats && i < culling->visible_count; i++)
        if (culling->batches[culling->visible[i].batch].key.floats)
            draw_floating(context, &culling->visible[i], &earlier);
}
