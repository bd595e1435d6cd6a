/* Pictures of zones, drawn by the renderer. */
#pragma once

#include "support/pictures.h"
#include "tools/common/shot.h"

/* A zone on the program's one renderer, which lasts so that its shaders are compiled only once. */
typedef struct test_zone {
    test_host *host; /* The same for every zone; its log is emptied on opening one. */
    squall_renderer *renderer;
    squall_world *world;
    squall_scene *scene;
    squall_shot shot; /* Small and of low quality, unless a test changes it. */
} test_zone;

/* `text` is a zone file's contents, whose paths start in the scratch folder. `time` and `weather` may
 * be NULL. Only one zone may be open at a time. */
test_zone open_zone(const char *text, const char *time, const char *weather);
void close_zone(test_zone *zone);

/* Of the world as it stands, or of a frame that a test has changed. */
test_picture shoot(const test_zone *zone);
test_picture shoot_frame(const test_zone *zone, const squall_frame *frame);

/* Opens, shoots and closes. */
test_picture picture_of_zone(const char *text, const char *time, const char *weather);

/* The few pixels around where a place in the world shows. */
test_region region_at(const test_zone *zone, double x, double y, double z);
