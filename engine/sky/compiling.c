/* The public calls that keep the compiling of shaders out of a host's frames. */
#include "sky/context.h"

void squall_gl_set_compiling(squall_gl *gl, squall_compiling manner)
{
    gl->compiling = manner;
}

size_t squall_gl_shaders_left(squall_gl *gl)
{
    return squall_gpu_count_orders(&gl->gpu).left;
}

size_t squall_gl_shaders_needed(squall_gl *gl)
{
    return squall_gpu_count_orders(&gl->gpu).needed;
}

bool squall_gl_compile_next(squall_gl *gl, squall_gl *helper)
{
    return squall_gpu_compile_order(&gl->gpu, &(helper ? helper : gl)->gpu);
}

void squall_sky_begin_picture(squall_gl *gl, const squall_view *view)
{
    squall_gpu_begin(&gl->gpu);
    if (view->history || gl->compiling == SQUALL_COMPILE_REHEARSE)
        squall_gpu_set_compiling(&gl->gpu, gl->compiling);
}
