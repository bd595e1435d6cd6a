/* Shaders that are compiled while drawing goes on. A pass whose program is not ready leaves an order for it,
 * from which any context can have the driver compile the same thing. The driver then has it in its cache.
 *
 * Only the owner adds to the list. Helpers on other threads walk it, and touch nothing else of the owner's.
 */
#include "gpu/program.h"

#include <string.h>

enum { MOST_SAMPLERS = 96 };
enum { FIRST_COLOR, SECOND_COLOR, DEPTH, ATTACHMENTS };
/* Enough for any uniform block, and for three of any vertex. */
enum { ZERO_BYTES = 16384, VERTICES = 3 };

/* The most urgent first. A picture waits only for those that are needed. */
enum urgency { NEEDED, DEFERRABLE, HAS_STAND_IN };
enum stage { UNPLACED, WAITING, TAKEN, COMPILED };

typedef struct squall_order {
    squall_program_source source;
    uint64_t family;
    enum urgency urgency;
    squall_gpu_state state;
    squall_texture_traits attachments[ATTACHMENTS];
    struct {
        const char *name;
        squall_texture_traits traits;
    } samplers[MOST_SAMPLERS];
    size_t sampler_count;
    squall_gpu_geometry geometry;
    squall_gpu_layout layout;
    bool has_mesh;

    _Atomic uint64_t wanted_at; /* When the latest picture that needed it began. */
    bool arrived, loaded;       /* The second, by the owner. */
    GLuint id;                  /* In the owner's context. */
    struct squall_order *made_before;
    _Atomic enum stage stage;
    struct squall_order *_Atomic next;
} order;

static bool move_on(order *item, enum stage from, enum stage to)
{
    return atomic_compare_exchange_strong(&item->stage, &from, to);
}

/* ---- The owner ---- */

order *squall_order_make(squall_gpu *gpu, const squall_gpu_pass *pass, const squall_program_source *source,
                         uint64_t family)
{
    squall_gpu_driver *driver = gpu->driver;
    order *made = squall_alloc(&gpu->host, 1, sizeof *made);
    if (!made) {
        squall_gpu_fail_memory(gpu);
        return NULL;
    }
    made->source = *source;
    made->family = family;
    made->urgency = pass->deferrable ? DEFERRABLE : NEEDED;
    made->state = pass->state;
    const squall_gpu_texture *targets[] = {pass->target.colors[0], pass->target.colors[1],
                                           pass->target.depth};
    for (int i = 0; i < ATTACHMENTS; i++)
        made->attachments[i] = squall_texture_traits_of(driver, &(squall_gpu_input){.texture = targets[i]});
    for (const squall_input_slot *slot = driver->slots; slot < driver->slots + SQUALL_INPUT_SLOTS; slot++) {
        if (!slot->input.texture || !squall_input_is_given(driver, slot))
            continue;
        SQUALL_ASSERT(made->sampler_count < MOST_SAMPLERS);
        made->samplers[made->sampler_count].name = slot->name;
        made->samplers[made->sampler_count++].traits = squall_texture_traits_of(driver, &slot->input);
    }
    made->made_before = driver->orders.latest_made;
    return driver->orders.latest_made = made;
}

/* Whether this picture has already asked for a variant that can stand in for it. */
static bool has_stand_in(const squall_orders *orders, const order *placed)
{
    for (const order *item = orders->first; item; item = item->next)
        if (item->wanted_at == placed->wanted_at && item->family == placed->family &&
            item->source.variant != placed->source.variant &&
            !((item->source.variant ^ placed->source.variant) & ~placed->source.library->may_lag))
            return true;
    return false;
}

void squall_order_place(squall_gpu *gpu, order *placed, const squall_gpu_geometry *geometry)
{
    squall_orders *orders = &gpu->driver->orders;
    placed->wanted_at = gpu->driver->began_at;
    if (placed->stage != UNPLACED)
        return;
    if (placed->urgency == NEEDED && has_stand_in(orders, placed))
        placed->urgency = HAS_STAND_IN;
    placed->geometry.primitive = geometry->primitive;
    placed->has_mesh = geometry->mesh;
    placed->layout = geometry->mesh ? *geometry->layout : (squall_gpu_layout){0};
    if (gpu->driver->features.parallel_compiling && !orders->helped)
        placed->id = squall_link_start(gpu->driver, &placed->source);
    placed->stage = WAITING;
    *(orders->last ? &orders->last->next : &orders->first) = placed;
    orders->last = placed;
}

/* What one picture needs arrives together, so that no pass reads a map that cannot be drawn yet. */
squall_order_counts squall_gpu_count_orders(squall_gpu *gpu)
{
    squall_gpu_driver *driver = gpu->driver;
    squall_order_counts counts = {0};
    uint64_t held_up_at = 0;
    for (order *item = driver->orders.first; item; item = item->next) {
        if (item->stage == WAITING && item->id && squall_link_is_done(driver, item->id))
            move_on(item, WAITING, COMPILED);
        bool left = item->stage != COMPILED;
        counts.left += left;
        if (left && item->urgency == NEEDED) {
            counts.needed++;
            held_up_at = item->wanted_at > held_up_at ? item->wanted_at : held_up_at;
        }
    }
    for (order *item = driver->orders.first; item; item = item->next)
        item->arrived = item->stage == COMPILED && item->wanted_at > held_up_at;
    return counts;
}

bool squall_order_has_arrived(const order *item)
{
    return item->arrived;
}

squall_texture_traits squall_order_traits(const order *item, const char *sampler)
{
    for (size_t i = 0; i < item->sampler_count; i++)
        if (strcmp(item->samplers[i].name, sampler) == 0)
            return item->samplers[i].traits;
    return (squall_texture_traits){0};
}

GLuint squall_order_collect(order *item)
{
    GLuint id = item->id;
    item->id = 0;
    item->loaded = true;
    move_on(item, WAITING, COMPILED);
    return id;
}

void squall_gpu_free_orders(squall_gpu *gpu)
{
    for (order *item = gpu->driver->orders.latest_made, *before; item; item = before) {
        before = item->made_before;
        squall_link_abandon(gpu->driver, item->id);
        squall_free(&gpu->host, item);
    }
}

/* ---- Whoever compiles ---- */

/* Many drivers compile only at the first draw, and for its state, formats and filters. So this draws with
 * miniatures of all that, outside the target. */
static void draw_nothing(squall_gpu *gpu, const order *item, const squall_program *program, const void *zeros)
{
    squall_gpu_texture attached[ATTACHMENTS] = {0}, sampled[SQUALL_TEXTURE_UNITS] = {0};
    const squall_gpu_texture *targets[ATTACHMENTS];
    for (int i = 0; i < ATTACHMENTS; i++)
        targets[i] =
            squall_texture_make_miniature(gpu, &attached[i], item->attachments[i]) ? &attached[i] : NULL;
    /* Textures are made on the first unit, so that one is bound last. */
    for (size_t i = program->uniform_count; i-- > 0;) {
        const squall_uniform *sampler = &program->uniforms[i];
        if (!sampler->kind)
            continue;
        squall_texture_traits traits = squall_order_traits(item, sampler->slot->name);
        squall_texture_make_miniature(gpu, &sampled[sampler->location], traits);
        squall_gpu_bind_texture(gpu, (GLuint)sampler->location, sampler->kind, sampled[sampler->location].id,
                                traits.unfiltered ? gpu->driver->unfiltered : 0);
    }
    squall_gpu_mesh mesh = {0};
    squall_gpu_buffer block = {0}, instances = {0};
    squall_gpu_buffer_write(gpu, &block, SQUALL_BUFFER_UNIFORMS, zeros, ZERO_BYTES);
    squall_gpu_buffer_write(gpu, &instances, SQUALL_BUFFER_VERTICES, zeros, ZERO_BYTES);
    squall_gpu_buffer_write(gpu, &mesh.vertices, SQUALL_BUFFER_VERTICES, zeros, ZERO_BYTES);
    squall_gpu_buffer_write(gpu, &mesh.indices, SQUALL_BUFFER_INDICES, zeros, ZERO_BYTES);

    squall_gpu_state state = item->state;
    state.scissor = (squall_rectangle){-2, -2, 1, 1};
    squall_gpu_set_target(gpu, &(squall_gpu_target){{targets[FIRST_COLOR], targets[SECOND_COLOR]},
                                                    targets[DEPTH],
                                                    .viewport = {0, 0, 1, 1}});
    squall_gpu_set_state(gpu, &state);
    gpu->driver->now.pass = item->source.fragment;
    squall_gpu_draw(gpu, &(squall_gpu_geometry){item->geometry.primitive, item->has_mesh ? &mesh : NULL,
                                                &item->layout, .count = VERTICES, .instances = &instances});

    squall_gpu_mesh_free(gpu, &mesh);
    squall_gpu_buffer_free(gpu, &instances);
    squall_gpu_buffer_free(gpu, &block);
    for (size_t i = 0; i < SQUALL_COUNT(sampled); i++)
        squall_gpu_texture_free(gpu, &sampled[i]);
    for (size_t i = 0; i < SQUALL_COUNT(attached); i++)
        squall_gpu_texture_free(gpu, &attached[i]);
}

/* What fails here fails again, and is reported, when the owner builds it. */
static GLuint compile(squall_gpu *gpu, const order *item, GLuint begun)
{
    squall_program program = {.id = begun};
    void *zeros = squall_alloc(&gpu->host, 1, ZERO_BYTES);
    squall_gpu_begin(gpu);
    if (squall_link_finish(gpu->driver, &program, &item->source, NULL) == SQUALL_OK && zeros)
        draw_nothing(gpu, item, &program, zeros);
    squall_gpu_end(gpu, NULL);
    squall_free(&gpu->host, zeros);
    return program.id;
}

/* A change of weather passes through variants that are soon not needed, so those of the latest picture go
 * first. */
static order *take_most_urgent(const squall_orders *orders, enum urgency urgency)
{
    order *found;
    do {
        found = NULL;
        for (order *item = orders->first; item; item = item->next)
            if (item->stage == WAITING && item->urgency == urgency &&
                (!found || item->wanted_at > found->wanted_at))
                found = item;
    } while (found && !move_on(found, WAITING, TAKEN));
    return found;
}

/* What a helper has compiled is still to be fetched from the driver's cache. */
static bool load_one(squall_gpu *owner)
{
    order *item = owner->driver->orders.first;
    while (item && (item->stage != COMPILED || item->loaded))
        item = item->next;
    if (!item)
        return false;
    item->id = compile(owner, item, item->id);
    return item->loaded = true;
}

bool squall_gpu_compile_order(squall_gpu *owner, squall_gpu *helper)
{
    squall_orders *orders = &owner->driver->orders;
    if (helper != owner)
        orders->helped = true;
    order *item = take_most_urgent(orders, NEEDED);
    if (!item && helper == owner && load_one(owner))
        return true;
    /* The owner keeps itself free to draw, as soon as the helpers have done what is needed. */
    if (!item && helper == owner && squall_gpu_count_orders(owner).needed)
        return false;
    for (enum urgency next = DEFERRABLE; !item && next <= HAS_STAND_IN; next++)
        item = take_most_urgent(orders, next);
    if (!item)
        return false;
    if (helper == owner) {
        item->id = compile(owner, item, item->id);
        item->loaded = true;
    } else {
        helper->driver->gl.DeleteProgram(compile(helper, item, 0));
    }
    item->stage = COMPILED;
    return true;
}
