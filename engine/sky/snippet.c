/* The inputs of the snippet as a host gets it. */
#include "sky/passes.h"

#include <string.h>

const char *squall_gl_snippet(void)
{
    return squall_shader_text(&squall_sky_shaders, "common/host_snippet.glsl");
}

/* It has two texture units, so the clouds' shadows share the froxels' map, and shelter the sky's. */
void squall_snippet_prepare(squall_sky_context *context)
{
    squall_sky_resources *kept = context->resources;
    if (context->variant & SQUALL_SKY_FROXELS)
        squall_gpu_copy(context->gpu, &kept->froxel_map, &kept->cloud_shadows);
    squall_shelter_map_pack(context);
    context->lights =
        squall_host_lights_of(context->frame, context->view.eye, squall_gl_exposure(context->frame));
}

void squall_snippet_list(const squall_sky_context *context, squall_gpu_input inputs[SQUALL_SNIPPET_INPUTS])
{
    const squall_sky_resources *kept = context->resources;
    const squall_gpu_input listed[SQUALL_SNIPPET_INPUTS] = {
        SQUALL_TEXTURE("squall_sky_map",
                       context->shelter.sky_share < 1 ? &kept->host_sky_map : &kept->sky_map),
        SQUALL_TEXTURE("squall_shadow_map",
                       context->variant & SQUALL_SKY_FROXELS ? &kept->froxel_map : &kept->cloud_shadows),
        SQUALL_VALUE("squall_values", context->snippet),
        SQUALL_VALUE("squall_froxel_values", kept->froxels),
        SQUALL_VALUE("squall_shelter_values", context->shelter),
        SQUALL_VALUE("squall_lights", context->lights),
    };
    memcpy(inputs, listed, sizeof listed);
}
