#include "renderer/model_lights.h"

#include "renderer/floating.h"

enum { MOST_LIGHTS = 16384 };

#define NEVER_DRAWN_METRES 0.001F /* A shorter draw range is how an editor hides a model. */

bool squall_model_lights_init(squall_model_lights *lights, squall_arena *arena,
                              const squall_contents *contents)
{
    size_t count = 0;
    for (size_t i = 0; i < contents->instance_count; i++)
        count += contents->models[contents->instances[i]->model]->light_count;
    count = count < MOST_LIGHTS ? count : MOST_LIGHTS;
    *lights = (squall_model_lights){squall_arena_alloc(arena, count, sizeof *lights->items), 0};
    for (size_t i = 0; lights->items && lights->count < count; i++) {
        const squall_model *model = contents->models[contents->instances[i]->model];
        for (size_t j = 0; j < model->light_count && lights->count < count; j++)
            lights->items[lights->count++] =
                (squall_model_lamp){.instance = contents->instances[i], .source = model->lights[j]};
    }
    return lights->items;
}

/* A model that is scaled looks as it did, and so its lights reach farther. */
const squall_light *squall_model_light_now(squall_model_lamp *lamp, const squall_contents *contents,
                                           const squall_frame *frame)
{
    const squall_model_light *source = lamp->source;
    if (lamp->instance->draw_range > 0 && lamp->instance->draw_range < NEVER_DRAWN_METRES)
        return NULL;
    if (source->role != SQUALL_SURFACE_ALWAYS &&
        source->role != (frame->lamps_lit ? SQUALL_SURFACE_LIT : SQUALL_SURFACE_DAYLIT))
        return NULL;
    squall_pose pose = squall_floating_pose(contents, lamp->instance, frame);
    lamp->light = (squall_light){
        .position = squall_point_add(pose.position, squall_basis_apply(&pose.basis, source->position)),
        .color = source->color,
        .range = source->range * squall_vec3_length(pose.basis.y),
        .cone = source->cone,
        .direction = squall_vec3_normalize(squall_basis_apply(&pose.basis, source->direction))};
    return &lamp->light;
}
