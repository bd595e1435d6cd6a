/* Edits to a terrain's heightmap and paint. A picture is changed where it lies only if it is the zone's own:
 * a PNG in the zone's folder that does not ship, and that nothing else in the zone uses. Any other is copied
 * beside the zone, and the same step names the copy in the text. */
#pragma once

#include "content/zone.h"
#include "tools/authoring/brush.h"
#include "tools/authoring/document.h"

/* One of a document's terrains. `zone` is what its present text loads as. */
typedef struct squall_edited_terrain {
    squall_document *document;
    const squall_zone *zone;
    size_t index;
} squall_edited_terrain;

/* Gives a heightmap of `side` by `side` pixels to flat ground, or with the next free index adds a terrain.
 * With a `seed` of 0 it is level, and otherwise hilly. */
squall_status squall_terrain_start(squall_edited_terrain terrain, int side, uint64_t seed,
                                   squall_error *error);

/* Opens the picture that the brush works on. Free the stroke even when this fails. */
squall_status squall_terrain_begin_stroke(squall_edited_terrain terrain, squall_brush brush,
                                          squall_stroke *stroke, squall_error *error);
/* Makes it one step to undo. Where heights have passed black or white, the terrain's `position` and `size`
 * make room for them. */
squall_status squall_terrain_end_stroke(squall_edited_terrain terrain, squall_stroke *stroke,
                                        squall_error *error);

/* The bit that stands for a channel in a brush; 0 for none. */
unsigned squall_paint_bit(squall_paint_channel channel);
/* Lays a material on, and takes off those that would hide it. */
squall_brush squall_material_brush(const squall_terrain_desc *terrain, size_t material);

/* Each of these gives something the next free channel of the paint. A new material or scatter shows nowhere
 * until it is painted, and a rule that exists stays where it is until it is cleared. */
squall_status squall_terrain_add_material(squall_edited_terrain terrain, const char *texture,
                                          squall_error *error);
squall_status squall_terrain_add_scatter(squall_edited_terrain terrain, const char *mesh,
                                         squall_error *error);
squall_status squall_terrain_paint_scatter(squall_edited_terrain terrain, size_t rule, squall_error *error);
