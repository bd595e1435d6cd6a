/* A scatter's cards lie in one static buffer, by square chunks. Within a chunk they are in a random order, so
 * the first few are an even thinning of them all: that is all that is drawn of a far one, and impostors.vert
 * widens them to close the gaps. Nothing is done on the CPU for each tree in each frame. */
#include "renderer/gpu_scene.h"

#include <stdlib.h>

enum {
    HEADINGS = 8, /* An atlas's columns and rows, as in impostors.glsl. */
    PITCHES = 6,
    CORNERS = 4,
    CARD_INDICES = 6,
    CHUNK_SPACINGS = 32, /* A chunk's side, in its scatter's `spacing`. */
};

/* Of a tile, the share across which the model may reach. The rest keeps its mipmaps from its neighbours'. */
static const float TILE_FILL = 0.94F;
static const float LAST_RANK = 1.5F; /* As in impostors.vert. */

typedef struct card_vertex {
    squall_vec3 position; /* Of the middle of the model, from the forest's origin. */
    int16_t scale, rank;  /* Shares of the scatter's largest scale, and of the chunk's cards. */
    uint8_t tint[3], heading;
} card_vertex;

static const squall_gpu_layout LAYOUT = {sizeof(card_vertex),
                                         {{.components = 3},
                                          {2, offsetof(card_vertex, scale), SQUALL_ATTRIBUTE_INT16},
                                          {4, offsetof(card_vertex, tint), SQUALL_ATTRIBUTE_UNORM8}},
                                         .index_bytes = sizeof(uint32_t)};

typedef struct chunk {
    squall_box bounds;
    size_t first_card, card_count;
} chunk;

typedef struct squall_forest {
    const squall_scatter *scatter;
    float tree_radius;
    squall_point origin;
    squall_box bounds;
    chunk *chunks;
    size_t chunk_count;
    squall_gpu_mesh mesh;
} forest;

typedef struct squall_impostor_atlas {
    squall_gpu_texture albedo, normal;
    float half_width, half_height; /* Metres, of an upright cylinder that holds the model. */
    /* For each row, a trapezium that holds the model, in halves of a tile: half its width in the middle, and
     * how much less that is at the top. */
    float outlines[PITCHES][2];
} atlas;

/* ---- Cards ---- */

/* A model turns about its own y axis, and so does its card. */
static squall_vec3 middle_of(const squall_model *model)
{
    return (squall_vec3){0, squall_box_centre(model->bounds).y, 0};
}

typedef struct sorted_cell {
    int64_t row, column; /* Of its chunk. */
    const squall_scatter_cell *cell;
} sorted_cell;

static int by_chunk(const void *a, const void *b)
{
    const sorted_cell *one = a, *other = b;
    int64_t gap = one->row != other->row         ? one->row - other->row
                  : one->column != other->column ? one->column - other->column
                                                 : one->cell - other->cell;
    return (gap > 0) - (gap < 0);
}

static bool starts_chunk(const sorted_cell *cells, size_t i)
{
    return i == 0 || cells[i].row != cells[i - 1].row || cells[i].column != cells[i - 1].column;
}

/* Steps of this length visit each of `count` places once, and neighbours land far apart. */
static size_t golden_step(size_t count)
{
    for (size_t step = count * 618 / 1000 + 1;; step++) {
        size_t divisor = count;
        for (size_t rest = step % count; rest;) {
            size_t next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        if (divisor == 1)
            return step;
    }
}

static uint8_t tint_byte(float linear)
{
    return (uint8_t)squall_min(sqrtf(squall_max(linear, 0)) * 128, UINT8_MAX);
}

static card_vertex card_of(const squall_scatter *scatter, const squall_scatter_copy *copy, squall_vec3 middle,
                           squall_vec3 cell_offset)
{
    float turns = atan2f(copy->basis.z.x, copy->basis.z.z) / (2 * SQUALL_PI) + 1;
    return (card_vertex){
        squall_vec3_add(squall_vec3_add(cell_offset, copy->offset), squall_basis_apply(&copy->basis, middle)),
        (int16_t)(squall_min(squall_vec3_length(copy->basis.y) / scatter->max_scale, 1) * INT16_MAX),
        .tint = {tint_byte(copy->color.r), tint_byte(copy->color.g), tint_byte(copy->color.b)},
        .heading = (uint8_t)((turns - floorf(turns)) * UINT8_MAX)};
}

static void write_cards(const forest *woods, const squall_model *model, const sorted_cell *cells,
                        card_vertex *vertices)
{
    for (chunk *part = woods->chunks; part < woods->chunks + woods->chunk_count; part++) {
        size_t step = golden_step(part->card_count);
        for (size_t done = 0; done < part->card_count; cells++) {
            const squall_scatter_cell *cell = cells->cell;
            squall_vec3 offset = squall_point_from(cell->origin, woods->origin);
            for (size_t i = 0; i < cell->copy_count; i++) {
                size_t rank = (++done * step + part->first_card) % part->card_count;
                card_vertex card = card_of(woods->scatter, &woods->scatter->copies[cell->first_copy + i],
                                           middle_of(model), offset);
                card.rank = (int16_t)(((float)rank + 0.5F) / (float)part->card_count * INT16_MAX);
                for (size_t corner = 0; corner < CORNERS; corner++)
                    vertices[(part->first_card + rank) * CORNERS + corner] = card;
            }
        }
    }
}

/* Returns how many cards the largest has. */
static size_t measure_chunks(forest *woods, const sorted_cell *cells)
{
    size_t largest = 0;
    for (size_t i = 0, cards = 0, started = 0; i < woods->scatter->cell_count; i++) {
        if (starts_chunk(cells, i))
            woods->chunks[started++] = (chunk){squall_box_empty(), cards, 0};
        chunk *part = &woods->chunks[started - 1];
        const squall_scatter_cell *cell = cells[i].cell;
        squall_box bounds = squall_box_move(cell->bounds, squall_point_from(cell->origin, woods->origin));
        part->bounds = squall_box_join(part->bounds, bounds);
        woods->bounds = squall_box_join(woods->bounds, bounds);
        part->card_count += cell->copy_count;
        cards += cell->copy_count;
        largest = part->card_count > largest ? part->card_count : largest;
    }
    return largest;
}

static void upload(forest *woods, squall_gpu *gpu, const squall_model *model, const sorted_cell *cells)
{
    static const uint32_t corners[CARD_INDICES] = {0, 1, 2, 2, 1, 3};
    size_t index_count = CARD_INDICES * measure_chunks(woods, cells);
    card_vertex *vertices = squall_gpu_buffer_map(gpu, &woods->mesh.vertices, SQUALL_BUFFER_VERTICES,
                                                  woods->scatter->copy_count * CORNERS * sizeof *vertices);
    if (vertices) {
        write_cards(woods, model, cells, vertices);
        squall_gpu_buffer_unmap(gpu, &woods->mesh.vertices);
    }
    uint32_t *indices = squall_gpu_buffer_map(gpu, &woods->mesh.indices, SQUALL_BUFFER_INDICES,
                                              index_count * sizeof *indices);
    if (indices) {
        for (uint32_t i = 0; i < index_count; i++)
            indices[i] = i / CARD_INDICES * CORNERS + corners[i % CARD_INDICES];
        squall_gpu_buffer_unmap(gpu, &woods->mesh.indices);
    }
}

static bool plant(squall_impostors *impostors, squall_gpu *gpu, const squall_scatter *scatter,
                  const squall_model *model, float tree_radius)
{
    sorted_cell *cells = squall_alloc(&gpu->host, scatter->cell_count, sizeof *cells);
    if (!cells)
        return false;
    double side = CHUNK_SPACINGS * (double)scatter->spacing;
    for (size_t i = 0; i < scatter->cell_count; i++) {
        const squall_scatter_cell *cell = &scatter->cells[i];
        cells[i] = (sorted_cell){llround(cell->origin.z / side), llround(cell->origin.x / side), cell};
    }
    qsort(cells, scatter->cell_count, sizeof *cells, by_chunk);

    forest *woods = &impostors->forests[impostors->forest_count++];
    *woods = (forest){scatter, tree_radius, scatter->cells[scatter->cell_count / 2].origin,
                      .bounds = squall_box_empty()};
    for (size_t i = 0; i < scatter->cell_count; i++)
        woods->chunk_count += starts_chunk(cells, i);
    woods->chunks = squall_arena_alloc(&impostors->arena, woods->chunk_count, sizeof *woods->chunks);
    if (woods->chunks)
        upload(woods, gpu, model, cells);
    squall_free(&gpu->host, cells);
    return woods->chunks != NULL;
}

bool squall_impostors_init(squall_impostors *impostors, squall_gpu *gpu, const squall_contents *contents)
{
    *impostors = (squall_impostors){.arena = {.host = &gpu->host}};
    impostors->forests = squall_arena_alloc(&impostors->arena, contents->scatter_count, sizeof(forest));
    impostors->atlases = squall_arena_alloc(&impostors->arena, contents->model_count, sizeof(atlas));
    bool made = !impostors->arena.failed;
    impostors->atlas_count = made ? contents->model_count : 0;
    for (size_t i = 0; made && i < contents->scatter_count; i++) {
        const squall_scatter *scatter = contents->scatters[i];
        float radius = squall_impostor_radius(contents, scatter);
        if (isfinite(radius))
            made = plant(impostors, gpu, scatter, contents->models[scatter->model], radius);
    }
    return made;
}

void squall_impostors_drop_atlases(squall_impostors *impostors, squall_gpu *gpu)
{
    for (size_t i = 0; i < impostors->atlas_count; i++) {
        squall_gpu_texture_free(gpu, &impostors->atlases[i].albedo);
        squall_gpu_texture_free(gpu, &impostors->atlases[i].normal);
    }
}

void squall_impostors_free(squall_impostors *impostors, squall_gpu *gpu)
{
    squall_impostors_drop_atlases(impostors, gpu);
    for (size_t i = 0; i < impostors->forest_count; i++)
        squall_gpu_mesh_free(gpu, &impostors->forests[i].mesh);
    squall_arena_free(&impostors->arena);
    *impostors = (squall_impostors){0};
}

/* ---- Atlases ---- */

static float pitch_of(int row)
{
    return SQUALL_PI / 2 * (float)row / (PITCHES - 1);
}

/* Metres. impostors.vert works it out too. */
static float tile_half_height(const atlas *pictures, float pitch)
{
    return pictures->half_height * cosf(pitch) + pictures->half_width * sinf(pitch);
}

/* As the model turns, each vertex goes round an ellipse, which the trapezium's side must clear. */
static float outline_width(const atlas *pictures, const squall_model *model, float pitch, float narrowing)
{
    float slope = narrowing / tile_half_height(pictures, pitch), width = narrowing;
    float per_metre_up = slope * cosf(pitch),
          per_metre_out = hypotf(1 / pictures->half_width, slope * sinf(pitch));
    for (size_t i = 0; i < model->vertex_count; i++) {
        squall_vec3 at = squall_vec3_subtract(model->vertices[i].position, middle_of(model));
        width = squall_max(width, per_metre_up * at.y + per_metre_out * sqrtf(at.x * at.x + at.z * at.z));
    }
    return width;
}

/* One that comes to a point is a single triangle, which is worth a little more area. */
static void fit_outline(const atlas *pictures, const squall_model *model, float pitch, float outline[2])
{
    enum { TRIES = 20 };
    const float SECOND_TRIANGLE = 1.15F;
    float least = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        float narrowing = (float)i / TRIES, width = outline_width(pictures, model, pitch, narrowing);
        float cost = width > narrowing ? SECOND_TRIANGLE * width : width;
        if (cost < least) {
            least = cost;
            outline[0] = width;
            outline[1] = narrowing;
        }
    }
}

static void measure_model(atlas *pictures, const squall_model *model)
{
    float widest = 0;
    for (size_t i = 0; i < model->vertex_count; i++)
        widest = squall_max(widest, hypotf(model->vertices[i].position.x, model->vertices[i].position.z));
    pictures->half_width = squall_max(widest, 0.01F) / TILE_FILL;
    pictures->half_height = squall_max(squall_box_size(model->bounds).y / 2, 0.01F) / TILE_FILL;
    for (int row = 0; row < PITCHES; row++)
        fit_outline(pictures, model, pitch_of(row), pictures->outlines[row]);
}

/* Turns the model as a camera at this heading and pitch sees it. The atlas's frustum spans -1 to 1. */
static void bake_view(squall_render_context *context, const atlas *pictures, size_t model, int column,
                      int row, squall_gpu_target target)
{
    float heading = 2 * SQUALL_PI * (float)column / HEADINGS, pitch = pitch_of(row);
    squall_basis axes = {.x = {cosf(heading), 0, -sinf(heading)},
                         .z = {sinf(heading) * cosf(pitch), sinf(pitch), cosf(heading) * cosf(pitch)}};
    axes.y = squall_vec3_cross(axes.z, axes.x);
    float middle = middle_of(context->scene->contents->models[model]).y;
    squall_gpu_instance turned = {{{axes.x.x, axes.x.y, axes.x.z, 0},
                                   {axes.y.x, axes.y.y, axes.y.z, -middle * axes.y.y},
                                   {axes.z.x, axes.z.y, axes.z.z, -middle * axes.z.y}},
                                  {1, 1, 1},
                                  1};
    /* Each axis of the frustum is shrunk to the tile's extent along it. */
    squall_basis tile = {{1 / pictures->half_width, 0, 0},
                         {0, 1 / tile_half_height(pictures, pitch), 0},
                         {0, 0, 1 / (pictures->half_width + pictures->half_height)}};
    squall_frustum frustum = squall_frustum_orthographic(SQUALL_FRUSTUM_CAMERA, (squall_point){0}, &tile, 1,
                                                         context->view.zero_to_one);
    int side = context->quality.impostor_side;
    target.viewport = (squall_rectangle){column * side, row * side, side, side};
    squall_models_draw_impostor_view(context, &frustum, model, &turned, target);
}

static void bake(squall_render_context *context, atlas *pictures, size_t model)
{
    squall_gpu *gpu = context->gpu;
    squall_gpu_texture_desc desc = {.width = HEADINGS * context->quality.impostor_side,
                                    .height = PITCHES * context->quality.impostor_side,
                                    .filter = context->quality.texture_filter == SQUALL_FILTER_BILINEAR
                                                  ? SQUALL_FILTER_BILINEAR
                                                  : SQUALL_FILTER_TRILINEAR};
    squall_gpu_texture depth = {0};
    squall_gpu_texture_make(gpu, &pictures->albedo, desc);
    squall_gpu_texture_make(gpu, &pictures->normal, desc);
    desc.format = SQUALL_FORMAT_DEPTH24;
    desc.filter = SQUALL_FILTER_NEAREST;
    squall_gpu_texture_make(gpu, &depth, desc);

    squall_gpu_target target = {.colors = {&pictures->albedo, &pictures->normal}, .depth = &depth};
    const float leaf_with_no_normal[] = {0.5F, 0.5F, 0.5F, 1};
    squall_gpu_clear(gpu, &target, (const float[4]){0});
    squall_gpu_clear(gpu, &(squall_gpu_target){.colors = {&pictures->normal}}, leaf_with_no_normal);
    measure_model(pictures, context->scene->contents->models[model]);
    for (int view = 0; view < HEADINGS * PITCHES; view++)
        bake_view(context, pictures, model, view % HEADINGS, view / HEADINGS, target);
    squall_gpu_texture_free(gpu, &depth);
    squall_gpu_texture_generate_mipmaps(gpu, &pictures->albedo);
    squall_gpu_texture_generate_mipmaps(gpu, &pictures->normal);
}

void squall_impostors_prepare(squall_render_context *context)
{
    squall_impostors *impostors = &context->scene->impostors;
    for (size_t i = 0; i < impostors->forest_count; i++) {
        size_t model = impostors->forests[i].scatter->model;
        if (!impostors->atlases[model].albedo.id)
            bake(context, &impostors->atlases[model], model);
    }
}

/* ---- Drawing ---- */

static float range_of(const squall_render_context *context, const forest *woods)
{
    float range = woods->scatter->draw_range;
    return squall_min(range > 0 ? range : INFINITY, context->camera.farthest);
}

bool squall_impostors_stand_in(const squall_render_context *context, squall_box box)
{
    const squall_impostors *impostors = &context->scene->impostors;
    for (const forest *woods = impostors->forests; woods < impostors->forests + impostors->forest_count;
         woods++) {
        squall_box bounds =
            squall_box_move(woods->bounds, squall_point_from(woods->origin, context->camera.origin));
        if (squall_boxes_overlap(&bounds, &box) && squall_box_distance(box) < range_of(context, woods))
            return true;
    }
    return false;
}

static void bind_forest(squall_render_context *context, const forest *woods, float thinned_from,
                        squall_gpu_target target)
{
    const squall_scatter *scatter = woods->scatter;
    const atlas *pictures = &context->scene->impostors.atlases[scatter->model];
    const squall_frustum *camera = &context->camera;
    squall_vec3 origin = squall_point_from(woods->origin, camera->origin);
    squall_handover handover = squall_impostor_handover(woods->tree_radius, camera, &context->quality);
    squall_gpu_pass pass =
        squall_render_pass(context, "renderer/impostors.vert", "renderer/impostors.frag", target);
    /* Kilometres away, a tree's depth is the same as the ground's. */
    pass.state =
        (squall_gpu_state){.depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .depth_write = true, .decal = true};
    SQUALL_PASS_ADD(
        &pass, SQUALL_VALUE("clip_from_scene", camera->drawn_clip), SQUALL_VALUE("forest_origin", origin),
        SQUALL_VALUE("outlines", pictures->outlines),
        SQUALL_FLOATS("largest_size", pictures->half_width * scatter->max_scale,
                      pictures->half_height * scatter->max_scale,
                      middle_of(context->scene->contents->models[scatter->model]).y * scatter->max_scale),
        SQUALL_FLOATS("distances", handover.start, handover.end, thinned_from,
                      scatter->draw_range > 0 ? scatter->draw_range : (float)SQUALL_WORLD_LIMIT),
        SQUALL_FLOATS("tile_texels_per_pixel",
                      (float)context->quality.impostor_side * 2 * context->spread[1] / (float)context->height,
                      (float)context->quality.impostor_side),
        SQUALL_TEXTURE("albedo_atlas", &pictures->albedo), SQUALL_TEXTURE("normal_atlas", &pictures->normal));
    squall_gpu_bind(context->gpu, &pass);
}

/* Cards are larger than their trees, and more so in a forest that is `thinning` times as far off as where it
 * starts to thin. It mirrors impostors.vert. */
static squall_box with_cards(const squall_render_context *context, const forest *woods, squall_box trees,
                             float thinning)
{
    const float WIDEST = 3, TALLEST = 1.5F;
    const atlas *pictures = &context->scene->impostors.atlases[woods->scatter->model];
    float growth = squall_max(thinning, 1), scale = woods->scatter->max_scale;
    float aside = pictures->half_width * scale * squall_min(growth, WIDEST);
    float taller = 2 * pictures->half_height * scale * (squall_min(sqrtf(growth), TALLEST) - TILE_FILL);
    return squall_box_pad(trees, (squall_vec3){aside, taller, aside});
}

static void draw_forest(squall_render_context *context, const squall_frustum *camera, forest *woods,
                        squall_gpu_target target)
{
    squall_vec3 origin = squall_point_from(woods->origin, camera->origin);
    squall_handover handover = squall_impostor_handover(woods->tree_radius, camera, &context->quality);
    float thinned_from =
        squall_max(woods->scatter->spacing / context->quality.impostor_gap * camera->detail, handover.end);
    float range = range_of(context, woods);
    bool bound = false;
    for (const chunk *part = woods->chunks;
         range > handover.start && part < woods->chunks + woods->chunk_count; part++) {
        squall_box box = squall_box_move(part->bounds, origin);
        float nearest = squall_box_distance(box), kept = thinned_from / squall_max(nearest, 1);
        /* Rounded as ranks are. The last few are shrinking away, as impostors.vert has it. */
        size_t count = (size_t)(squall_min(LAST_RANK * kept * kept, 1) * (float)part->card_count + 0.5F);
        float farthest = nearest + squall_vec3_length(squall_box_size(box));
        if (!count || nearest < camera->from || nearest >= squall_min(range, camera->farthest) ||
            farthest < handover.start || !squall_frustum_sees_box(camera, box) ||
            squall_frustum_hides(camera, with_cards(context, woods, box, farthest / thinned_from)))
            continue;
        if (!bound)
            bind_forest(context, woods, thinned_from, target);
        bound = true;
        squall_gpu_draw(context->gpu, &(squall_gpu_geometry){SQUALL_TRIANGLES, &woods->mesh, &LAYOUT, 0,
                                                             CARD_INDICES * count,
                                                             .base_vertex = CORNERS * part->first_card});
        context->triangles += 2 * count;
    }
}

void squall_impostors_draw(squall_render_context *context, const squall_frustum *shell,
                           squall_gpu_target target)
{
    squall_impostors *impostors = &context->scene->impostors;
    for (size_t i = 0; i < impostors->forest_count; i++)
        draw_forest(context, shell, &impostors->forests[i], target);
}
