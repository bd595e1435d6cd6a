#include "base/error.h"
#include "base/maths.h"
#include "sky/context.h"

enum {
    BAD_VIEW,
    DEPTH_DIRECTION,
    STRAY_CAMERA,
    IDLE_PROGRAM,
    NO_SUCH_UNIT,
    SHARED_UNIT,
    UNIT_ZERO,
    NO_SCENERY
};

static const float STRAY_METRES = 100; /* From which no rain around a camera can be seen. */

static bool is_news(squall_gl *gl, int kind)
{
    bool said = gl->mistakes.said >> kind & 1;
    gl->mistakes.said |= 1U << kind;
    return !said;
}

static bool has_layers(const squall_frame *frame)
{
    for (size_t i = 0; i < frame->batch_count; i++)
        if (frame->batches[i]->layer)
            return true;
    return false;
}

bool squall_mistakes_check_view(squall_gl *gl, const squall_frame *frame, const squall_view *view)
{
    const squall_host *host = &gl->gpu.host;
    squall_error error;
    if (squall_view_check(view, &error)) {
        if (is_news(gl, BAD_VIEW))
            squall_log(host, SQUALL_LOG_ERROR, "nothing is drawn: %s", error.message);
        return false;
    }
    if (!view || view->width < 1 || view->height < 1)
        return false;
    bool reversed = view->projection[14] > 0;
    if (reversed != view->reversed_depth && is_news(gl, DEPTH_DIRECTION))
        squall_log(host, SQUALL_LOG_WARNING,
                   "the projection's depth is %sreversed, so `reversed_depth` should be %s",
                   reversed ? "" : "not ", reversed ? "true" : "false");
    float apart = squall_vec3_length(squall_point_from(view->eye, frame->camera.position));
    if (apart > STRAY_METRES && has_layers(frame) && is_news(gl, STRAY_CAMERA))
        squall_log(host, SQUALL_LOG_WARNING,
                   "the view's eye is %.0f m from the frame's camera, around which the weather falls: see "
                   "squall_camera_follow_view()",
                   apart);
    return true;
}

/* Looking through a program's uniforms is slow, so it is done once for each of the first few. */
static bool is_unchecked(squall_mistakes *mistakes, unsigned program)
{
    for (size_t i = 0; i < SQUALL_COUNT(mistakes->checked_programs); i++)
        if (mistakes->checked_programs[i] == program)
            return false;
    if (mistakes->checked_count == SQUALL_COUNT(mistakes->checked_programs))
        return false;
    mistakes->checked_programs[mistakes->checked_count++] = program;
    return true;
}

bool squall_mistakes_check_binding(squall_gl *gl, unsigned program, int first_unit)
{
    const squall_host *host = &gl->gpu.host;
    if (!program || program != squall_gpu_host_program(&gl->gpu)) {
        if (is_news(gl, IDLE_PROGRAM))
            squall_log(host, SQUALL_LOG_ERROR, "the snippet is not bound: program %u is not in use", program);
        return false;
    }
    int last = squall_gpu_host_unit_count(&gl->gpu) - SQUALL_GL_SNIPPET_UNITS;
    if (first_unit < 0 || first_unit > last) {
        if (is_news(gl, NO_SUCH_UNIT))
            squall_log(host, SQUALL_LOG_ERROR,
                       "the snippet is not bound: its first unit must be from 0 to %d, not %d", last,
                       first_unit);
        return false;
    }
    char name[SQUALL_SAMPLER_NAME_BYTES];
    if (is_unchecked(&gl->mistakes, program) &&
        squall_gpu_find_host_sampler(&gl->gpu, program, first_unit, SQUALL_GL_SNIPPET_UNITS, name) &&
        is_news(gl, SHARED_UNIT))
        squall_log(host, SQUALL_LOG_WARNING,
                   "the snippet shares texture units %d and %d with your `%s`, so one of them will be wrong: "
                   "bind it "
                   "at SQUALL_GL_SPARE_UNIT",
                   first_unit, first_unit + 1, name);
    return true;
}

void squall_mistakes_check_unit_zero(squall_gl *gl)
{
    unsigned left = gl->mistakes.on_unit_zero;
    gl->mistakes.on_unit_zero = 0;
    if (left && squall_gpu_host_texture(&gl->gpu, 0) != left && is_news(gl, UNIT_ZERO))
        squall_log(
            &gl->gpu.host, SQUALL_LOG_WARNING,
            "another texture has taken the snippet's place on unit 0, which spoils the fog of all that is "
            "drawn after: bind it at SQUALL_GL_SPARE_UNIT");
}

void squall_mistakes_say_no_scenery(squall_gl *gl)
{
    if (is_news(gl, NO_SCENERY))
        squall_log(
            &gl->gpu.host, SQUALL_LOG_WARNING,
            "going on without weather on the scenery: the framebuffer has no depth and colour that can be "
            "copied, so give the view a `depth_texture` and a `color_texture`");
}
