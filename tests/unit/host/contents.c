/* A host that draws a zone itself, from the public headers alone. */
#include "support/scene_rig.h"

#include <math.h>

enum { SIDE = 40 }; /* Of a depth map seen from above, in metres and in pixels. */

static double depth_map[SIDE][SIDE];

static double pixel_centre(int pixel)
{
    return pixel - SIDE / 2.0 + 0.37;
}

static squall_point in_world(const squall_pose *pose, squall_vec3 v)
{
    const squall_basis *b = &pose->basis;
    return (squall_point){pose->position.x + b->x.x * v.x + b->y.x * v.y + b->z.x * v.z,
                          pose->position.y + b->x.y * v.x + b->y.y * v.y + b->z.y * v.z,
                          pose->position.z + b->x.z * v.x + b->y.z * v.y + b->z.z * v.z};
}

/* Back faces are culled. */
static void draw_triangle(squall_point a, squall_point b, squall_point c)
{
    double area = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
    for (int i = 0; area > 1e-9 && i < SIDE * SIDE; i++) {
        double x = pixel_centre(i % SIDE) - a.x, z = pixel_centre(i / SIDE) - a.z;
        double u = (z * (c.x - a.x) - x * (c.z - a.z)) / area, v = ((b.z - a.z) * x - (b.x - a.x) * z) / area;
        double *depth = &depth_map[i / SIDE][i % SIDE];
        if (u >= 0 && v >= 0 && u + v <= 1)
            *depth = fmax(*depth, a.y + u * (b.y - a.y) + v * (c.y - a.y));
    }
}

static void draw_model(const squall_model *model, const squall_pose *pose, bool mirrored)
{
    for (size_t i = 0; i < model->surface_count; i++) {
        const squall_surface *surface = model->surfaces[i];
        if (surface->lod > 0 || surface->role == SQUALL_SURFACE_COLLIDER)
            continue;
        const uint32_t *index = model->indices + surface->first_index;
        for (size_t j = 0; j < surface->index_count; j += 3)
            draw_triangle(in_world(pose, model->vertices[index[j]].position),
                          in_world(pose, model->vertices[index[j + 1 + mirrored]].position),
                          in_world(pose, model->vertices[index[j + 2 - mirrored]].position));
    }
}

static void draw_scatter(const squall_scatter *scatter, const squall_model *model)
{
    for (const squall_scatter_cell *cell = scatter->cells; cell < scatter->cells + scatter->cell_count;
         cell++)
        for (size_t i = 0; i < cell->copy_count; i++) {
            const squall_scatter_copy *copy = &scatter->copies[cell->first_copy + i];
            squall_point at = {cell->origin.x + copy->offset.x, cell->origin.y + copy->offset.y,
                               cell->origin.z + copy->offset.z};
            draw_model(model, &(squall_pose){at, copy->basis}, false);
        }
}

static squall_point terrain_vertex(const squall_terrain *terrain, size_t column, size_t row)
{
    float height = terrain->heights[row * terrain->columns + column];
    return in_world(&terrain->pose, (squall_vec3){terrain->x[column], height, terrain->z[row]});
}

static void draw_terrain(const squall_terrain *terrain)
{
    for (size_t row = 0; row + 1 < terrain->rows; row++)
        for (size_t column = 0; column + 1 < terrain->columns; column++) {
            if (terrain->holes && terrain->holes[row * terrain->columns + column])
                continue;
            squall_point east = terrain_vertex(terrain, column + 1, row);
            squall_point south = terrain_vertex(terrain, column, row + 1);
            draw_triangle(terrain_vertex(terrain, column, row), south, east);
            draw_triangle(terrain_vertex(terrain, column + 1, row + 1), east, south);
        }
}

static float bumps(float east, float south)
{
    return 0.5F + 0.4F * sinf(9 * east) * cosf(7 * south);
}

static void what_a_host_draws_is_what_rays_meet(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("bumps.png", 17, 16, bumps);
    open_scene(rig,
               "terrain: {heightmap: bumps, size: [36, 5, 30], rotation: [0, 20, 0], holes: {radius: 4}}\n"
               "scenery:\n"
               "- {shape: cone, position: [-9, 0, 3], size: 7, on_ground: true, rotation: [20, 0, 0]}\n"
               "- {position: [9, 8, -6], size: [6, 1, 4], rotation: [0, 30, 15], scale: [-1, 1, 1]}\n"
               "scatter: {mesh: boulder, density: 0.03, lean: 20, scale: 2, collision: mesh}");
    const squall_contents *contents = squall_scene_contents(rig->scene);
    for (int i = 0; i < SIDE * SIDE; i++)
        depth_map[i / SIDE][i % SIDE] = -99;
    draw_terrain(contents->terrains[0]);
    draw_scatter(contents->scatters[0], contents->models[contents->scatters[0]->model]);
    for (size_t i = 0; i < contents->instance_count; i++) {
        const squall_instance *instance = contents->instances[i];
        draw_model(contents->models[instance->model], &instance->pose, instance->mirrored);
    }

    size_t met[SQUALL_LIST_COLLIDERS + 1] = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        squall_hit hit = {.position.y = -99, .list = SQUALL_LIST_COLLIDERS};
        squall_scene_cast(rig->scene, (squall_point){pixel_centre(i % SIDE), 30, pixel_centre(i / SIDE)},
                          (squall_vec3){0, -1, 0}, 99, SQUALL_RAY_SEEN, &hit);
        assert_near(depth_map[i / SIDE][i % SIDE], hit.position.y, 1e-3);
        met[hit.list]++;
    }
    for (size_t list = 0; list <= SQUALL_LIST_COLLIDERS; list++)
        assert_true(met[list] > 20);
}

static void the_zones_own_settings_come_with_its_contents(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "outdoors: false\n"
                    "catch_planes: {position: [1, 2, 3], size: [4, 5]}\n"
                    "terrain: {size: [20, 0, 30], catch_rain: false, detail: grass, detail_tile: [2, 3],\n"
                    "          materials: {name: lane, texture: dirt, tile: 7, roughness: 0.5}}\n"
                    "scenery: {name: post, color: '#ff0000', draw_range: 40, casts_shadows: false}\n"
                    "scatter: {name: stones, mesh: boulder, scale: [1, 3], draw_range: 25}");
    const squall_contents *contents = squall_scene_contents(rig->scene);
    assert_false(contents->outdoors);
    assert_true(contents->catch_plane_count == 1 && contents->catch_planes[0]->size[1] == 5);

    const squall_terrain *terrain = contents->terrains[0];
    assert_true(terrain->size.z == 30 && terrain->detail_tile[1] == 3 && !terrain->catch_rain);
    assert_contains(terrain->detail.path, "grass");
    assert_string_equal(terrain->materials[0]->name, "lane");
    assert_true(terrain->materials[0]->tile == 7 && terrain->materials[0]->roughness == 0.5F);

    const squall_instance *post = contents->instances[0];
    assert_string_equal(post->name, "post");
    assert_true(post->color.g == 0 && post->draw_range == 40 && post->catch_rain && !post->casts_shadows);
    const squall_scatter *stones = contents->scatters[0];
    assert_string_equal(stones->name, "stones");
    assert_true(stones->max_scale == 3 && stones->draw_range == 25 && !stones->catch_rain);
}

static void a_row_of_samples_follows_the_ground_in_any_order(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("bumps.png", 17, 16, bumps);
    open_scene(rig, "terrain: {heightmap: bumps, size: [36, 9, 30], horizon: {distance: 100, hills: 20},\n"
                    "          materials: [{name: flat}, {slope: [25, 90]}]}");
    const float x[] = {-18, -17.9F, -15, -15.75F, 90, 3, 4.5F, 118, 1e9F, -118, NAN};
    squall_terrain_sample samples[sizeof x / sizeof *x];
    squall_terrain_sample_row(squall_scene_contents(rig->scene)->terrains[0], x, sizeof x / sizeof *x, 2,
                              samples);
    for (size_t i = 0; i < sizeof x / sizeof *x; i++) {
        assert_near(samples[i].height, ground_at(rig, fmin(fmax(x[i], -118), 118), 2), 1e-4);
        assert_near(samples[i].weights[0] + samples[i].weights[1], 1, 1e-6);
        assert_int_equal(samples[i].weights[1] > 0.5F, samples[i].normal.y < cosf(25 * 3.14159F / 180));
    }
}

static uint32_t black_and_grey(float east, float south)
{
    (void)south;
    return east < 0.5F ? 0x00000009 : 0x60606080;
}

static void a_texture_is_decoded_with_the_alpha_that_it_asks_for(void **state)
{
    scene_rig *rig = *state;
    scratch_paint("lattice.png", 2, black_and_grey);
    open_scene(rig, "scenery: {texture: lattice}");
    const squall_contents *contents = squall_scene_contents(rig->scene);
    squall_texture_source source =
        contents->models[contents->instances[0]->model]->surfaces[0]->material->layers[0].texture;
    const uint8_t alphas[][2] = {[SQUALL_ALPHA_IGNORED] = {255, 255},
                                 [SQUALL_ALPHA_STORED] = {9, 128},
                                 [SQUALL_ALPHA_STORED_OR_BRIGHTNESS] = {9, 128},
                                 [SQUALL_ALPHA_BLACK_IS_CLEAR] = {0, 255}};
    squall_picture picture;
    for (source.alpha = 0; source.alpha <= SQUALL_ALPHA_BLACK_IS_CLEAR; source.alpha++) {
        const squall_host *host = source.alpha % 2 ? &rig->host.host : NULL;
        assert_int_equal(squall_texture_decode(host, &source, &picture, NULL), SQUALL_OK);
        const uint8_t row[] = {0, 0, 0, alphas[source.alpha][0], 96, 96, 96, alphas[source.alpha][1]};
        assert_memory_equal(picture.pixels, row, sizeof row);
        squall_picture_free(host, &picture);
    }
    assert_int_equal(squall_texture_decode(NULL, &(squall_texture_source){0}, &picture, NULL),
                     SQUALL_NOT_FOUND);
    assert_null(picture.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(what_a_host_draws_is_what_rays_meet),
        scene_test(the_zones_own_settings_come_with_its_contents),
        scene_test(a_row_of_samples_follows_the_ground_in_any_order),
        scene_test(a_texture_is_decoded_with_the_alpha_that_it_asks_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
