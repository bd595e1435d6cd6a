/* Opens scenes from zone text, makes the pictures that they name, and walks through them. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"
#include "base/random.h"
#include "support/check.h"

#include <squall/scene.h>

typedef struct scene_rig {
    test_host host;
    squall_world *world;
    squall_scene *scene;
    const squall_contents *contents;
    squall_walker *walker; /* At the zone's start. */
    squall_error error;
} scene_rig;

/* For cmocka: the state is a scene_rig, and the teardown fails a test that leaks. */
int scene_rig_setup(void **state);
int scene_rig_teardown(void **state);
#define scene_test(test) cmocka_unit_test_setup_teardown(test, scene_rig_setup, scene_rig_teardown)

/* Each replaces what the rig had open. Text finds its files in the scratch folder. Only the first may fail,
 * and only in making the scene; rig->error then says why. */
bool try_scene(scene_rig *rig, const char *format, ...) SQUALL_PRINTF(2);
void open_scene_file(scene_rig *rig, const char *path);
#define open_scene(rig, ...)                      \
    do {                                          \
        if (!try_scene(rig, __VA_ARGS__))         \
            fail_msg("%s", (rig)->error.message); \
    } while (0)

/* Both write a square PNG in the scratch folder. The functions take 0..1 east and south across it. */
void scratch_heightmap(const char *name, int side, int bits, float (*level)(float east, float south));
void scratch_paint(const char *name, int side, uint32_t (*rgba)(float east, float south));

double ground_at(const scene_rig *rig, double x, double z);
bool is_sheltered(const scene_rig *rig, squall_point place);

/* One frame. Fails the test if the walker's chest passes through anything solid. */
const squall_stance *walk_frame(scene_rig *rig, const squall_controls *controls, double seconds);
/* At 60 frames a second. */
const squall_stance *walk_for(scene_rig *rig, const squall_controls *controls, double seconds);
/* Controls that go forward along a heading. */
squall_controls going(float heading);
/* Runs and jumps about near the start for a number of seconds. Fails the test if the walker falls into
 * nothing, or is held in one place. */
void wander(scene_rig *rig, uint64_t seed, int seconds);
