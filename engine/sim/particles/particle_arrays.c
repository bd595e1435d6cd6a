#include "sim/particles/particle_arrays.h"

#include <string.h>

enum { PLAIN_ROWS = 9, WORD = SQUALL_FLAGS_PER_WORD, BLOCK = SQUALL_PARTICLE_BLOCK };
enum { BEYOND_THE_CACHE = 1 << 19 }; /* Particles. */

#define ABOUT_TO_DIE 0.02F /* Seconds: a little over a tick. */

static squall_vec3_arrays arrays_in(float *first, size_t apart)
{
    return (squall_vec3_arrays){first, first + apart, first + 2 * apart};
}

squall_vec3_arrays squall_vec3_arrays_make(squall_arena *arena, size_t capacity)
{
    float *rows = squall_arena_alloc(arena, capacity + 1, 3 * sizeof *rows);
    return rows ? arrays_in(rows, capacity) : (squall_vec3_arrays){0};
}

/* Takes the next three rows, if they are wanted. */
static squall_vec3_arrays take_rows(float **next, size_t row, bool wanted)
{
    if (!wanted)
        return (squall_vec3_arrays){0};
    *next += 3 * row;
    return arrays_in(*next - 3 * row, row);
}

static void point_at_rows(squall_particle_arrays *arrays)
{
    float *first = arrays->rows + arrays->head;
    size_t row = arrays->row_length;
    arrays->position = arrays_in(first, row);
    arrays->velocity = arrays_in(first + 3 * row, row);
    arrays->age = first + 6 * row;
    arrays->life = first + 7 * row;
    arrays->seed = first + 8 * row;
    if (arrays->row_count == PLAIN_ROWS)
        return;
    float *next = first + PLAIN_ROWS * row;
    arrays->eddy = take_rows(&next, row, arrays->extras.eddy);
    arrays->anchor = take_rows(&next, row, arrays->extras.anchor);
    arrays->tint = take_rows(&next, row, arrays->extras.tint);
    arrays->travelled = arrays->extras.travelled ? next : NULL;
}

squall_vec3_arrays squall_particle_arrays_past(const squall_particle_arrays *arrays, size_t slot)
{
    size_t row = arrays->row_count - 3 * (slot + 1);
    return arrays_in(arrays->rows + row * arrays->row_length + arrays->head, arrays->row_length);
}

/* Rows that outgrow the cache are dearer to slide back, so they do it half as often. */
static size_t slack_for(size_t capacity)
{
    return capacity / (capacity > BEYOND_THE_CACHE ? 2 : 4) + 1;
}

squall_particle_arrays squall_particle_arrays_make(squall_arena *arena, size_t capacity,
                                                   squall_particle_extras extras)
{
    squall_particle_arrays arrays = {.coasted = SQUALL_NO_MOTION,
                                     .extras = extras,
                                     .state_rows = PLAIN_ROWS + (extras.eddy ? 3 : 0),
                                     .slack = slack_for(capacity)};
    arrays.row_count =
        arrays.state_rows + 3 * (extras.past_count + extras.anchor + extras.tint) + extras.travelled;
    arrays.row_length = capacity + arrays.slack;
    /* With a little to spare, for a kernel reads whole lanes. */
    arrays.rows = squall_arena_alloc(arena, arrays.row_length + 1, arrays.row_count * sizeof *arrays.rows);
    arrays.flags = squall_arena_alloc(arena, capacity / WORD + 1, sizeof *arrays.flags);
    arrays.leaving = squall_arena_alloc(arena, capacity / WORD + 1, sizeof *arrays.leaving);
    if (arrays.rows)
        point_at_rows(&arrays);
    return arrays;
}

void squall_particle_arrays_fill(squall_particle_arrays *to, const squall_particle_arrays *from)
{
    to->count = from->count;
    to->coasted = from->coasted;
    for (size_t i = 0; i < from->row_count; i++)
        memcpy(to->rows + i * to->row_length + to->head, from->rows + i * from->row_length + from->head,
               from->count * sizeof *to->rows);
}

static void share(const squall_host *lender, squall_job_function *job, void *data, size_t count)
{
    if (lender)
        squall_run_jobs(lender, job, data, count);
    else
        job(data, 0, count);
}

/* ---- Removing ---- */

static void slide_back(void *data, size_t first_row, size_t end_row)
{
    const squall_particle_arrays *arrays = data;
    for (size_t i = first_row; i < end_row; i++) {
        float *row = arrays->rows + i * arrays->row_length;
        memmove(row, row + arrays->head, arrays->count * sizeof *row);
    }
}

/* Ends a removal, which has gathered all that stay from `first` up to `end`. */
static void keep_only(squall_particle_arrays *arrays, size_t first, size_t end, const squall_host *host)
{
    memset(arrays->leaving, 0, (arrays->count / WORD + 1) * sizeof *arrays->leaving);
    arrays->count = end - first;
    arrays->head += first;
    if (arrays->head > arrays->slack) {
        share(arrays->count >= SQUALL_PARTICLES_WORTH_LENDING ? host : NULL, slide_back, arrays,
              arrays->row_count);
        arrays->head = 0;
    }
    point_at_rows(arrays);
}

static void copy(const squall_particle_arrays *arrays, size_t to, size_t from)
{
    float *row = arrays->rows + arrays->head;
    for (size_t i = 0; i < arrays->row_count; i++, row += arrays->row_length)
        row[to] = row[from];
}

static bool is_leaving(const squall_particle_arrays *arrays, size_t index)
{
    return arrays->leaving[index / WORD] >> index % WORD & 1;
}

/* A way through those that are leaving, or else through those that are staying. */
typedef struct cursor {
    const uint64_t *leaving;
    uint64_t flip, bits;
    size_t word;
} cursor;

static cursor cursor_from(const squall_particle_arrays *arrays, size_t index, bool leaving)
{
    uint64_t flip = leaving ? 0 : UINT64_MAX;
    return (cursor){arrays->leaving, flip,
                    (arrays->leaving[index / WORD] ^ flip) & UINT64_MAX << index % WORD, index / WORD};
}

/* The place just past the last particle counts as staying. */
static size_t next(cursor *way)
{
    while (!way->bits)
        way->bits = way->leaving[++way->word] ^ way->flip;
    size_t index = way->word * WORD + squall_lowest_bit(way->bits);
    way->bits &= way->bits - 1;
    return index;
}

/* Those that stay, from `first` up to `end`, fill the next gaps. */
static void fill_gaps(const squall_particle_arrays *arrays, size_t first, size_t end, cursor *gaps)
{
    cursor staying = cursor_from(arrays, first, false);
    for (size_t from = next(&staying); from < end; from = next(&staying))
        copy(arrays, next(gaps), from);
}

/* The oldest fill the gaps, which keeps the order roughly. But one that is about to die would only open its
 * gap again, in tick after tick, so for those the youngest stand in. */
void squall_particle_arrays_remove(squall_particle_arrays *arrays, size_t count, size_t dead,
                                   const squall_host *host)
{
    size_t first = count;
    cursor staying = cursor_from(arrays, 0, false);
    for (size_t i = 0; first > dead && (i = next(&staying)) < count;)
        first -= squall_particle_arrays_age(arrays, i) + ABOUT_TO_DIE > arrays->life[i];
    size_t end = arrays->count - (count - first);
    cursor gaps = cursor_from(arrays, first, true);
    fill_gaps(arrays, 0, first, &gaps);
    fill_gaps(arrays, end, arrays->count, &gaps);
    keep_only(arrays, first, end, host);
}

void squall_particle_arrays_remove_in_order(squall_particle_arrays *arrays, const squall_host *host)
{
    size_t first = arrays->count;
    for (size_t from = arrays->count; from-- > 0;)
        if (!is_leaving(arrays, from))
            copy(arrays, --first, from);
    keep_only(arrays, first, arrays->count, host);
}

/* ---- Blocks ---- */

typedef struct block_job {
    const squall_particle_arrays *arrays;
    size_t start, end; /* The first is a multiple of WORD, from which the job's words count. */
    squall_block_work *work;
    const void *task;
} block_job;

static void work_on_words(void *data, size_t first_word, size_t end_word)
{
    const block_job *job = data;
    size_t end = job->start + end_word * WORD < job->end ? job->start + end_word * WORD : job->end;
    for (size_t first = job->start + first_word * WORD; first < end; first += BLOCK) {
        squall_particle_arrays block = *job->arrays;
        block.count = end - first < BLOCK ? end - first : BLOCK;
        block.head += first;
        block.flags += first / WORD;
        block.leaving += first / WORD;
        point_at_rows(&block);
        job->work(job->task, &block, first);
    }
}

void squall_particle_arrays_each_block(squall_particle_arrays *arrays, size_t first, size_t end,
                                       squall_block_work *work, const void *task, const squall_host *lender)
{
    block_job job = {arrays, first / WORD * WORD, end, work, task};
    if (job.start == 0 && end == arrays->count && end <= BLOCK)
        work(task, arrays, 0);
    else
        share(lender, work_on_words, &job, (end - job.start + WORD - 1) / WORD);
}

/* ---- Shifting ---- */

static void shift(squall_vec3_arrays places, size_t count, squall_vec3 by)
{
    for (size_t i = 0; places.x && i < count; i++)
        squall_vec3_arrays_put(&places, i, squall_vec3_add(squall_vec3_arrays_get(&places, i), by));
}

void squall_particle_arrays_shift_past(squall_particle_arrays *arrays, squall_vec3 by)
{
    for (size_t slot = 0; slot < arrays->extras.past_count; slot++)
        shift(squall_particle_arrays_past(arrays, slot), arrays->count, by);
}

void squall_particle_arrays_shift(squall_particle_arrays *arrays, squall_vec3 by)
{
    shift(arrays->position, arrays->count, by);
    shift(arrays->anchor, arrays->count, by);
    squall_particle_arrays_shift_past(arrays, by);
}
