/* Finds the program for a pass: one that is built, one that is built now, or another that stands in until the
 * right one has been compiled elsewhere. */
#include "gpu/program.h"

#include "base/random.h"
#include "platform/compiler.h"

#include <string.h>

/* What is looked for. */
typedef struct wish {
    const squall_gpu_pass *pass;
    squall_program_source source;
    uint64_t family, inputs;
} wish;

static uint64_t hash_traits(uint64_t key, squall_texture_traits traits)
{
    return squall_hash_bytes(key, &traits, sizeof traits);
}

/* Of what llvmpipe builds into a shader. */
static uint64_t hash_state(uint64_t key, const squall_gpu_pass *pass)
{
    const squall_gpu_state *state = &pass->state;
    const squall_gpu_texture *targets[] = {pass->target.colors[0], pass->target.colors[1],
                                           pass->target.depth};
    const uint8_t switches[] = {(uint8_t)state->blend, (uint8_t)state->depth_test, state->depth_write,
                                state->depth_clamp, state->clipped};
    key = squall_hash_bytes(key, switches, sizeof switches);
    key = squall_hash_bytes(key, state->keep_channels, sizeof state->keep_channels);
    for (size_t i = 0; i < SQUALL_COUNT(targets); i++)
        key = squall_hash(key + (targets[i] ? 1 + targets[i]->desc.format : 0));
    return key;
}

static uint64_t hash_inputs(const squall_gpu *gpu, const squall_gpu_pass *pass)
{
    uint64_t key = 0;
    for (const squall_gpu_input *input = pass->inputs; gpu->capabilities.software && input->name; input++)
        if (input->texture)
            key = hash_traits(key, squall_texture_traits_of(gpu->driver, input));
    return key;
}

static wish wish_for(const squall_gpu *gpu, const squall_gpu_pass *pass)
{
    bool counts_fetches = gpu->driver->now.counts_fetches;
    bool pancakes = pass->state.depth_clamp && !gpu->driver->features.depth_clamp;
    uint64_t key = squall_hash_bytes(pancakes + 2U * counts_fetches, pass->vertex, strlen(pass->vertex));
    key = squall_hash_bytes(key, pass->fragment, strlen(pass->fragment));
    return (wish){pass,
                  {pass->library, pass->vertex, pass->fragment, pass->variant, pancakes, counts_fetches},
                  gpu->capabilities.software ? hash_state(key, pass) : key,
                  hash_inputs(gpu, pass)};
}

/* Of those that a program would sample now, or did when it was ordered. */
static uint64_t hash_textures(const squall_gpu *gpu, const squall_program *program)
{
    uint64_t key = 0;
    for (size_t i = 0; gpu->capabilities.software && i < program->uniform_count; i++) {
        const squall_input_slot *slot = program->uniforms[i].slot;
        if (program->uniforms[i].kind && program->order)
            key = hash_traits(key, squall_order_traits(program->order, slot->name));
        else if (program->uniforms[i].kind && squall_input_is_given(gpu->driver, slot))
            key = hash_traits(key, squall_texture_traits_of(gpu->driver, &slot->input));
    }
    return key;
}

static squall_program *find_or_add(squall_gpu *gpu, const wish *wanted)
{
    squall_gpu_driver *driver = gpu->driver;
    for (size_t i = 0; i < driver->program_count; i++) {
        squall_program *known = &driver->programs[i];
        if (known->family == wanted->family && known->inputs == wanted->inputs &&
            known->variant == wanted->source.variant &&
            (!known->built || known->textures == hash_textures(gpu, known)))
            return known;
    }
    /* Room for all that a zone is likely to need, so that coming upon a new material allocates nothing. */
    enum { USUAL_PROGRAMS = 256 };
    size_t room = driver->program_count < USUAL_PROGRAMS ? USUAL_PROGRAMS : driver->program_count + 1;
    if (!SQUALL_RESERVE(&gpu->host, driver->programs, driver->program_capacity, room)) {
        squall_gpu_fail_memory(gpu);
        return NULL;
    }
    squall_program *added = &driver->programs[driver->program_count++];
    added->family = wanted->family;
    added->inputs = wanted->inputs;
    added->variant = wanted->source.variant;
    return added;
}

/* Shaders that cannot be built and are not optional fail every picture that needs them. */
static bool build(squall_gpu *gpu, squall_program *program, const wish *wanted)
{
    squall_error error;
    program->id = program->order ? squall_order_collect(program->order) : 0;
    bool failed = squall_link_finish(gpu->driver, program, &wanted->source, &error);
    program->textures = hash_textures(gpu, program);
    program->order = NULL;
    program->built = !failed || wanted->pass->optional;
    if (!program->built)
        gpu->error = error;
    else if (failed)
        squall_log(&gpu->host, SQUALL_LOG_WARNING, "going on without %s: %s", wanted->pass->optional,
                   error.message);
    return program->built;
}

static bool has_its_inputs(const squall_gpu *gpu, const squall_program *program)
{
    for (size_t i = 0; i < program->uniform_count; i++)
        if (!squall_input_is_given(gpu->driver, program->uniforms[i].slot))
            return false;
    return program->textures == hash_textures(gpu, program);
}

/* The nearest variant that can be drawn with at once, even if it has not been yet. Of two, it is the one that
 * adds less. */
static squall_program *find_stand_in(squall_gpu *gpu, const wish *wanted)
{
    squall_program *nearest = NULL;
    int least = INT32_MAX;
    for (size_t i = 0; i < gpu->driver->program_count; i++) {
        squall_program *known = &gpu->driver->programs[i];
        unsigned different = known->variant ^ wanted->source.variant;
        int distance = 2 * squall_bit_count(different) + squall_bit_count(different & known->variant);
        if (known->family != wanted->family || different & ~wanted->source.library->may_lag)
            continue;
        if (known->order && squall_order_has_arrived(known->order)) {
            wish own = *wanted;
            own.source.variant = known->variant;
            build(gpu, known, &own);
        }
        if (known->built && known->id && distance < least && has_its_inputs(gpu, known)) {
            nearest = known;
            least = distance;
        }
    }
    return nearest;
}

/* @return NULL when the pass is left out. */
static squall_program *choose(squall_gpu *gpu, const wish *wanted)
{
    squall_gpu_driver *driver = gpu->driver;
    squall_compiling manner = driver->now.compiling;
    for (squall_program *program; (program = find_or_add(gpu, wanted));) {
        if (program->built)
            return manner == SQUALL_COMPILE_REHEARSE ? NULL : program;
        bool waits =
            manner == SQUALL_COMPILE_AT_ONCE || (program->order && squall_order_has_arrived(program->order));
        squall_program *stand_in =
            waits || manner == SQUALL_COMPILE_REHEARSE ? NULL : find_stand_in(gpu, wanted);
        if (!waits && (stand_in || manner == SQUALL_COMPILE_REHEARSE || wanted->pass->optional ||
                       wanted->pass->may_lag)) {
            if (!program->order)
                program->order = squall_order_make(gpu, wanted->pass, &wanted->source, wanted->family);
            driver->now.order = program->order;
            return stand_in;
        }
        if (!build(gpu, program, wanted))
            break;
    }
    return NULL;
}

bool squall_gpu_set_program(squall_gpu *gpu, const squall_gpu_pass *pass)
{
    wish wanted = wish_for(gpu, pass);
    squall_inputs_offer(gpu, pass);
    squall_program *program = choose(gpu, &wanted);
    if (!program || !program->id)
        return false;
    squall_inputs_feed(gpu, program, pass->fragment);
    return true;
}

void squall_gpu_free_programs(squall_gpu *gpu)
{
    for (size_t i = 0; i < gpu->driver->program_count; i++)
        gpu->driver->gl.DeleteProgram(gpu->driver->programs[i].id);
    squall_free(&gpu->host, gpu->driver->programs);
}
