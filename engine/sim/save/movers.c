/* Added cover in a save: every slot, so that ids hold, and the triangles themselves. */
#include "sim/world.h"

static void archive_pose(squall_archive *archive, squall_point *position, squall_vec3 *rotation)
{
    squall_archive_point(archive, "position", position);
    squall_archive_vec3(archive, "rotation", rotation);
}

static void write_mover(squall_mover *mover, squall_archive *archive)
{
    squall_archive_begin_list(archive, "corners", 3 * mover->triangle_count, 0);
    for (squall_triangle *triangle = mover->triangles; triangle < mover->triangles + mover->triangle_count;
         triangle++) {
        squall_archive_vec3(archive, NULL, &triangle->a);
        squall_archive_vec3(archive, NULL, &triangle->b);
        squall_archive_vec3(archive, NULL, &triangle->c);
    }
    squall_archive_end(archive);
    archive_pose(archive, &mover->position, &mover->rotation);
}

static void read_mover(squall_movers *movers, size_t slot, squall_archive *archive)
{
    size_t count = squall_archive_begin_list(archive, "corners", 0, (size_t)3 * SQUALL_MAX_MOVER_TRIANGLES);
    squall_vec3 *corners = count ? squall_alloc(movers->host, count, sizeof *corners) : NULL;
    if (count && !corners)
        archive->status = squall_fail_memory(archive->error);
    for (size_t i = 0; corners && i < count; i++)
        squall_archive_vec3(archive, NULL, &corners[i]);
    squall_archive_end(archive);
    squall_point position = {0};
    squall_vec3 rotation = {0};
    archive_pose(archive, &position, &rotation);
    if (count && !archive->status)
        archive->status = squall_movers_fill(movers, slot, corners, count / 3, archive->error);
    if (count && !archive->status)
        squall_movers_place(movers, slot, position, rotation);
    squall_free(movers->host, corners);
}

void squall_movers_archive(squall_movers *movers, squall_archive *archive)
{
    size_t count = squall_archive_begin_list(archive, "cover", movers->slot_count, SQUALL_MAX_MOVERS);
    if (!squall_movers_reserve(movers, count))
        archive->status = squall_fail_memory(archive->error);
    for (size_t i = 0; squall_archive_next_record(archive); i++) {
        squall_archive_int(archive, "generation", &movers->slots[i].generation, 0, INT32_MAX);
        if (!archive->json)
            read_mover(movers, i, archive);
        else if (movers->slots[i].mover)
            write_mover(movers->slots[i].mover, archive);
    }
}
