/* Warnings of what loads, but is unlikely to be meant. They read no media, so the viewer can afford them
 * at every reload, as `squall check` does once. */
#pragma once

#include "content/zone.h"

#include <squall/scene.h>

/* A mesh in the wrong units, and a start point or water under the terrain. */
void squall_lint_scene(const squall_scene *scene, const squall_zone *zone, squall_problems *problems);
/* A portal whose `to` is not in the zone that it leads to. */
void squall_lint_portals(const squall_host *host, const squall_zone *zone, squall_problems *problems);
