#include "tools/viewer/shader_threads.h"

#include "platform/program.h"
#include "tools/ui/hidden_window.h"

typedef struct squall_shader_thread thread;

#define NAP_SECONDS 0.002
#define IDLE_SECONDS 20.0
/* A shader that takes longer was not in the driver's cache. */
#define CACHED_SECONDS 0.04

static void compile(void *user)
{
    thread *mine = user;
    const squall_shader_threads *all = mine->all;
    glfwMakeContextCurrent(mine->context);
    squall_gl_desc desc = squall_gl_desc_default();
    desc.load = glfwGetProcAddress;
    if (!mine->helper)
        mine->helper = squall_gl_create(&desc, NULL);
    while (mine->helper && !all->stopping) {
        if (squall_gl_compile_next(all->gl, mine->helper))
            continue;
        if (!all->expecting)
            break;
        squall_sleep(NAP_SECONDS);
    }
    glfwMakeContextCurrent(NULL);
}

/* Without one, shaders are compiled as they would be anyway. */
static void add_thread(squall_shader_threads *threads)
{
    thread *added = &threads->threads[threads->count];
    *added = (thread){.all = threads, .context = squall_hidden_window_create()};
    if (!added->context)
        return;
    added->task = squall_task_start(compile, added);
    threads->count++;
}

static void drop_threads(squall_shader_threads *threads, size_t kept)
{
    if (threads->count <= kept)
        return;
    GLFWwindow *current = glfwGetCurrentContext();
    while (threads->count > kept) {
        thread *last = &threads->threads[--threads->count];
        squall_task_finish(&last->task, true);
        glfwMakeContextCurrent(last->context);
        squall_gl_destroy(last->helper);
        glfwMakeContextCurrent(current);
        glfwDestroyWindow(last->context);
    }
    squall_program_release_freed_memory();
}

void squall_shader_threads_start(squall_shader_threads *threads, squall_renderer *renderer,
                                 const squall_shot *shot, const squall_frame *frame,
                                 squall_progress_function *progress, void *user)
{
    squall_gl *gl = threads->gl = squall_renderer_gl(renderer);
    /* A context takes a GPU's driver long to make, and a software renderer much memory to keep. */
    threads->kept = !squall_renderer_is_software(renderer);
    threads->expecting = true;
    add_thread(threads);
    squall_gl_set_compiling(gl, SQUALL_COMPILE_REHEARSE);
    squall_shot_draw(shot, renderer, frame, NULL, NULL); /* If it fails, so does the picture. */
    squall_gl_set_compiling(gl, SQUALL_COMPILE_MEANWHILE);
    threads->expecting = false;

    size_t all = squall_gl_shaders_needed(gl), others = squall_core_count() - 1;
    bool cached = true;
    while (!threads->stopping) {
        size_t needed = squall_gl_shaders_needed(gl), left = squall_gl_shaders_left(gl);
        if (!needed && !cached) {
            threads->stopping = true; /* The rest wait until the first picture has had the cores. */
            return;
        }
        threads->stopping = progress && !progress(user, 1 - (float)needed / (float)(all + 1));
        /* Mesa keeps large blocks for each program and uses little of them, which is free only on fresh
         * pages. */
        squall_program_release_freed_memory();
        double began = squall_wall_seconds();
        bool worked = squall_gl_compile_next(gl, NULL);
        if (!worked && !left)
            break;
        if (!worked)
            squall_sleep(NAP_SECONDS);
        bool slow = squall_wall_seconds() > began + CACHED_SECONDS;
        cached &= !slow;
        if (needed > 1 && slow && threads->count < others && threads->count < SQUALL_MOST_SHADER_THREADS)
            add_thread(threads);
    }
    drop_threads(threads, threads->kept);
    threads->stopping = false;
}

void squall_shader_threads_advance(squall_shader_threads *threads)
{
    thread *first = threads->threads;
    squall_task_finish(&first->task, false);
    if (!threads->gl || first->task)
        return;
    threads->stopping = false;
    if (!squall_gl_shaders_left(threads->gl)) {
        if (squall_wall_seconds() > threads->needed_at + IDLE_SECONDS)
            drop_threads(threads, threads->kept);
        return;
    }
    threads->needed_at = squall_wall_seconds();
    if (!threads->count)
        add_thread(threads);
    else if (first->helper)
        first->task = squall_task_start(compile, first);
    if (!first->task)
        squall_gl_compile_next(threads->gl, NULL);
}

void squall_shader_threads_stop(squall_shader_threads *threads)
{
    threads->stopping = true;
    drop_threads(threads, 0);
}
