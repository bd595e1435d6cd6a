/* A lamp has a slot of six maps, the faces of a cube. It keeps the slot while it stays among the nearest,
 * so one that stands still is drawn once. */
#include "renderer/lamp_shadows.h"

enum { FACES = 6, SIDE = 512 };

/* These two mirror lamps.glsl. Nothing nearer casts a shadow, so a lantern does not hide its own light;
 * and the faces overlap, to leave room for filtering. */
static const float NEAR_METRES = 0.3F;
static const float SPREAD = 1.06F;

static const double STEP_METRES = 1.0 / 64;
/* A lamp's shadows fade out as the first lamp without any comes within this of being as near. */
static const float HANDOVER_METRES = 4;

static squall_lens lens_of(const squall_light *light, int face)
{
    static const squall_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int axis = face / 2;
    squall_basis basis = {axes[(axis + 1) % 3], axes[(axis + 2) % 3],
                          squall_vec3_scale(axes[axis], face % 2 ? 1 : -1)};
    squall_lens lens =
        squall_lens_perspective(SQUALL_LENS_LAMP, squall_lens_snap(light->position, STEP_METRES), &basis,
                                (const float[]){SPREAD, SPREAD}, NEAR_METRES);
    lens.farthest = ceilf(light->range);
    return lens;
}

static uint64_t key_of(const squall_take *take, const squall_light *light)
{
    squall_lens lens = lens_of(light, 0);
    return squall_take_key(take, &lens);
}

/* @return `count` when it is not there. */
static size_t find(const uint64_t *keys, size_t count, uint64_t key)
{
    size_t index = 0;
    while (index < count && keys[index] != key)
        index++;
    return index;
}

void squall_lamp_shadows_update(squall_lamp_shadows *shadows, squall_take *take, squall_set *set,
                                squall_lamps *lamps)
{
    size_t slots = (size_t)take->quality->shadowed_lamps;
    size_t count = lamps->count < slots ? lamps->count : slots;
    if (!count)
        return;
    if (squall_depth_maps_bind(&shadows->maps, take->device, SQUALL_UNIT_LAMP_SHADOW, SIDE,
                               FACES * (int)slots))
        *shadows = (squall_lamp_shadows){.maps = shadows->maps};
    uint64_t wanted[SQUALL_MAX_SHADOWED_LAMPS];
    for (size_t i = 0; i < count; i++)
        wanted[i] = key_of(take, lamps->items[i].light);

    for (size_t i = 0; i < count; i++) {
        struct squall_lamp_in_view *item = &lamps->items[i];
        size_t slot = find(shadows->keys, slots, wanted[i]);
        if (slot == slots) {
            slot = 0;
            while (find(wanted, count, shadows->keys[slot]) < count)
                slot++;
            for (int face = 0; face < FACES; face++) {
                squall_lens lens = lens_of(item->light, face);
                squall_depth_maps_draw(&shadows->maps, take, set, FACES * (int)slot + face, &lens);
            }
            shadows->keys[slot] = take->error.status ? 0 : wanted[i];
        }
        float lead = lamps->count > count ? lamps->items[count].distance - item->distance : INFINITY;
        item->lamp.first_map = (float)(FACES * slot);
        item->lamp.shadowing = squall_smoothstep(0, HANDOVER_METRES, lead);
    }
}
