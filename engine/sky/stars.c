/* Stars are points, so that they stay sharp at any size of view and cost nothing where there are
 * none. The brightest are the real ones; the vertex shader scatters the rest. */
#include "sky/passes.h"

#include "base/maths.h"
#include "base/random.h"
#include "sky/bright_stars.h"
#include "sky/streaks.h"

static const int star_counts[] = {
    [SQUALL_QUALITY_LOW] = 4000,
    [SQUALL_QUALITY_MEDIUM] = 12000,
    [SQUALL_QUALITY_HIGH] = 20000,
};

/* One falls in the first few seconds of each turn, which puts them 10 to 20 s apart. */
static const double TURN_SECONDS = 15;
static const float LATEST_START = 5;
static const float FALL_SECONDS = 0.9F;
enum { QUARTERS = 4, TRAIL_PIECES = 12 };

static void make_buffer(squall_dome *dome, const GladGLContext *gl)
{
    const size_t size = sizeof(squall_bright_star);
    gl->GenVertexArrays(1, &dome->star_array);
    gl->BindVertexArray(dome->star_array);
    gl->GenBuffers(1, &dome->star_buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, dome->star_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, star_counts[SQUALL_QUALITY_HIGH] * (GLsizeiptr)size, NULL,
                   GL_STATIC_DRAW);
    gl->BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(squall_bright_star_count * size), squall_bright_stars);
    gl->VertexAttribPointer(0, 3, GL_SHORT, GL_FALSE, 0, NULL);
    gl->EnableVertexAttribArray(0);
}

/* The layer shows over any kind of star sphere, but not by day or through fog. */
static float layer_strength(const squall_frame *frame)
{
    return frame->layers[SQUALL_LAYER_STARS] * squall_outlook_night(frame, frame->sky.day, frame->sky.stars);
}

void squall_stars_draw(squall_dome *dome, const squall_drawing *drawing)
{
    const GladGLContext *gl = &drawing->device->gl;
    float layer = layer_strength(drawing->frame);
    if (dome->outlook.starlight + layer <= 0 || dome->outlook.overcast >= 1)
        return;
    GLuint program = squall_dome_use(dome, drawing, SQUALL_PROGRAM_STARS);
    if (!program)
        return;
    if (!dome->star_array)
        make_buffer(dome, gl);
    squall_uniform_int(drawing->device, program, "catalogued", (int)squall_bright_star_count);
    squall_uniform_float(drawing->device, program, "strength", layer);
    squall_drawing_aim(drawing);
    gl->Enable(GL_PROGRAM_POINT_SIZE);
    gl->BindVertexArray(dome->star_array);
    gl->DrawArrays(GL_POINTS, 0, star_counts[dome->outlook.quality]);
}

/* `age` runs 0..1 over the fall. The trail is brightest at its head. */
static void add_shooting_star(squall_streaks *streaks, squall_random *random, float quarter, float age)
{
    float heading = 90 * quarter + squall_random_between(random, -25, 25);
    float pitch = squall_random_between(random, 22, 42);
    float sideways =
        squall_random_between(random, 14, 26) * (squall_random_unit(random) < 0.5F ? -1.0F : 1.0F);
    squall_vec3 start = squall_direction(heading, pitch);
    squall_vec3 end = squall_direction(heading + sideways, pitch - squall_random_between(random, 6, 14));
    float tail = fmaxf(age - 0.45F, 0);
    for (int i = 0; i < TRAIL_PIECES; i++) {
        float share = (float)(i + 1) / TRAIL_PIECES;
        squall_vec3 from = squall_vec3_mix(start, end, squall_mix(tail, age, (float)i / TRAIL_PIECES));
        squall_vec3 to = squall_vec3_mix(start, end, squall_mix(tail, age, share));
        squall_streaks_add(streaks, from, to, 0.0009F * share, share * share * share * sinf(SQUALL_PI * age));
    }
}

/* Each quarter of the sky has its own, so that they are as frequent whichever way the camera looks. */
void squall_shooting_stars_draw(squall_dome *dome, const squall_drawing *drawing)
{
    float strength = layer_strength(drawing->frame);
    double seconds = drawing->frame->seconds;
    squall_random random = squall_random_stream(0, "shooting stars", (int64_t)(seconds / TURN_SECONDS));
    float age =
        ((float)squall_wrap(seconds, TURN_SECONDS) - squall_random_between(&random, 0, LATEST_START)) /
        FALL_SECONDS;
    squall_streaks streaks;
    squall_color color = squall_color_scale((squall_color){1.6F, 2.0F, 2.2F}, sqrtf(strength));
    if (strength <= 0 || age <= 0 || age >= 1 || !squall_streaks_begin(&streaks, dome, drawing, color, 0))
        return;
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        add_shooting_star(&streaks, &random, (float)quarter, age);
    squall_streaks_end(&streaks);
}
