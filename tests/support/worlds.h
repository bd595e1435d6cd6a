/* Worlds for tests. Each lasts until its test ends, which then fails if anything has leaked. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "support/check.h"

#include <squall/squall.h>

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, begin_worlds, end_worlds)
#define assert_ok(call) check_ok(call, __FILE__, __LINE__)

extern test_host world_host;

int begin_worlds(void **state);
int end_worlds(void **state);
void check_ok(squall_status status, const char *file, int line);

/* Until the test ends, only what is compiled in can be found, which spares thousands of looks at the disk. */
void hide_the_disk(void);

squall_world *open_world_as(squall_world_desc desc);
/* From a zone's text, with the camera at its start. */
squall_world *open_world(const char *format, ...) SQUALL_PRINTF(1);
/* The same with no camera, and so with no rain particles to pay for. */
squall_world *open_blind_world(const char *format, ...) SQUALL_PRINTF(1);

const squall_frame *run_for(squall_world *world, double seconds);
const squall_frame *move_to(squall_world *world, double x, double y, double z);
const squall_frame *switch_to(squall_world *world, const char *weather);

size_t count_of(squall_world *world, const char *emitter);
size_t count_within(squall_world *world, const char *emitter, squall_point min, squall_point max);
float gain_of(const squall_frame *frame, const char *sound);
/* NaN when the frame has no such value. */
float effect_of(const squall_frame *frame, const char *name);
size_t count_events(const squall_frame *frame, const char *type);
/* The state's JSON without its particle counts, which depend on how it was reached. */
const char *state_but_particles(squall_world *world);

/* A save with one piece of text replaced, and its check made good. */
const char *edited_save(const char *saved, const char *from, const char *to);
