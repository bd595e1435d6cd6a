/* Tells the edits to a zone that need a new scene from those that do not. */
#pragma once

#include "content/zone.h"

typedef enum squall_scene_edit {
    SQUALL_SCENE_SAME,  /* A scene made from one would do for the other. */
    SQUALL_SCENE_MOVED, /* It would look right once its scenery was posed anew. */
    SQUALL_SCENE_CHANGED,
} squall_scene_edit;

/* Provided that no mesh or picture has changed. */
squall_scene_edit squall_compare_scenes(const squall_zone *a, const squall_zone *b);
