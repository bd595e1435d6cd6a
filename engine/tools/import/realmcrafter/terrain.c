/* Heightmap terrains. RealmCrafter places and turns one by its south-west corner; ours go by the centre. */
#include "tools/import/realmcrafter/convert.h"

static float stored_height(const rc_terrain *terrain, int x, int z)
{
    squall_cursor heights = terrain->heights;
    squall_cursor_take(&heights, ((size_t)x * (size_t)(terrain->cells + 1) + (size_t)z) * sizeof(float));
    return squall_clamp(squall_cursor_f32(&heights), 0, 1);
}

/* The terrain's own axes, each one unit long, in Blitz3D's space. */
static squall_basis axes_of(const rc_terrain *terrain)
{
    squall_basis ours = squall_basis_from_rotation(rc_rotation(terrain->at.rotation));
    return (squall_basis){rc_vector(ours.x, 1), rc_vector(ours.y, 1), rc_vector(ours.z, -1)};
}

static squall_vec3 place_of(const rc_terrain *terrain, float x, float height, float z)
{
    squall_basis axes = axes_of(terrain);
    squall_vec3 scale = terrain->at.scale;
    return squall_vec3_add(
        terrain->at.position,
        squall_basis_apply(&axes, (squall_vec3){x * scale.x, height * scale.y, z * scale.z}));
}

squall_vec3 squall_rc_terrain_centre(const rc_terrain *terrain)
{
    return place_of(terrain, (float)terrain->cells / 2, 0, (float)terrain->cells / 2);
}

bool squall_rc_terrain_height(const rc_terrain *terrain, float x, float z, float *y)
{
    squall_basis axes = axes_of(terrain);
    squall_vec3 offset = {x - terrain->at.position.x, 0, z - terrain->at.position.z};
    float across = squall_vec3_dot(offset, axes.x) / terrain->at.scale.x;
    float along = squall_vec3_dot(offset, axes.z) / terrain->at.scale.z;
    if (!(across >= 0 && along >= 0 && across < (float)terrain->cells && along < (float)terrain->cells))
        return false;
    int column = (int)across;
    int row = (int)along;
    float sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = squall_mix(stored_height(terrain, column + i, row),
                              stored_height(terrain, column + i, row + 1), along - (float)row);
    *y = place_of(terrain, across, squall_mix(sides[0], sides[1], across - (float)column), along).y;
    return true;
}

/* A negative scale mirrors the terrain, which its picture then has to do. */
static const char *add_heightmap(squall_job *job, const rc_terrain *terrain, const char *name)
{
    int last = terrain->cells;
    uint8_t *levels = squall_job_alloc(job, (size_t)last + 1, (size_t)last + 1);
    for (int row = 0; row <= last; row++) {
        for (int column = 0; column <= last; column++) {
            float height = stored_height(terrain, terrain->at.scale.x < 0 ? last - column : column,
                                         terrain->at.scale.z < 0 ? row : last - row);
            levels[row * (last + 1) + column] = (uint8_t)lroundf(height * 255);
        }
    }
    return squall_media_add_png(job, name, last + 1, last + 1, 1, levels);
}

void squall_rc_convert_terrains(rc_project *project, const rc_area *area, squall_zone *zone)
{
    const float narrowest = 0.01F; /* metres */
    squall_job *job = project->job;
    zone->terrain.count = 0;
    for (size_t i = 0; i < area->zone.terrains.count; i++) {
        const rc_terrain *stored = &area->zone.terrains.items[i];
        squall_terrain_desc *terrain = squall_job_append(job, &zone->terrain, &squall_terrain_table);
        squall_vec3 cell = squall_vec3_scale(stored->at.scale, project->scale);
        terrain->heightmap.name = add_heightmap(
            job, stored, squall_job_text(job, "media/Heightmaps/%s %zu.png", area->name, i + 1));
        terrain->position = rc_point(project, squall_rc_terrain_centre(stored));
        terrain->rotation = rc_rotation(stored->at.rotation);
        terrain->size = (squall_vec3){fmaxf(fabsf(cell.x) * (float)stored->cells, narrowest), cell.y,
                                      fmaxf(fabsf(cell.z) * (float)stored->cells, narrowest)};
        terrain->has_size = true;
        terrain->texture.name = squall_rc_texture(project, stored->texture, 0);
        terrain->detail.name = squall_rc_texture(project, stored->detail, 0);
        for (size_t axis = 0; axis < 2 && terrain->detail.name; axis++)
            terrain->detail_tile[axis] = fabsf(stored->detail_cells * (axis ? cell.z : cell.x));
    }
}
