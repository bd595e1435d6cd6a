/* What the libraries above the core may ask of a world, beyond its public API. */
#pragma once

#include "content/emitter.h"
#include "content/zone.h"
#include "sim/cover/cover.h"

#include <squall/squall.h>

const squall_zone *squall_world_zone(const squall_world *world);
/* The weathers that it has loaded so far; NULL past the last. */
const squall_weather *squall_world_loaded_weather(const squall_world *world, size_t index);
/* NULL once the emitter has gone. */
const squall_emitter *squall_world_emitter_description(const squall_world *world, squall_emitter_id id);

/* As squall_cover_take_roofs(). */
squall_status squall_world_take_roofs(squall_world *world, const squall_cover_roofs *roofs);

/* For an editor: keeps a light, a sound, an emitter, a water or a river out of frames, or brings it back. */
void squall_world_hide(squall_world *world, squall_prefab_list list, size_t item, bool hidden);

/* As squall_world_carry_over_all(), and the particles go on too: for an edit that must not interrupt. */
squall_status squall_world_carry_on(squall_world *world, squall_world *old);
