/* The Terrain tool's part of the editor. Start it as zeros. */
#pragma once

#include "tools/authoring/brush.h"

typedef struct squall_terrain_tool_state {
    size_t terrain;
    squall_brush_kind kind;
    bool paints_scatter;
    size_t painted; /* A material's place in the terrain's list, or a rule's in the zone's. */
    bool clears;    /* Paint is taken off. */
    float radius, strength;
    bool fine; /* A new heightmap has twice the pixels to a side. */
    uint64_t hills_made;

    squall_stroke stroke; /* It has levels while the button is down. */
    double moved_at;      /* Wall seconds. */
} squall_terrain_tool_state;

struct squall_editor;

extern const struct squall_tool squall_terrain_tool;

/* Adds one that shows only where it is painted, and puts it on the brush. */
void squall_editor_add_material(struct squall_editor *editor, const char *texture);

/* Once its drag has ended, frees a stroke, and has the scene made again from what the document holds. */
void squall_editor_drop_stroke(struct squall_editor *editor);
