/* What a weather file says about its clouds. */
#pragma once

#include "content/fields.h"

#include <squall/field.h>

#define SQUALL_HIGHEST_CLOUD 20000 /* Metres above ground level. */

typedef enum squall_cloud_type {
    SQUALL_CUMULUS,
    SQUALL_CUMULONIMBUS,
    SQUALL_STRATUS,
    SQUALL_NIMBOSTRATUS,
    SQUALL_STRATOCUMULUS,
    SQUALL_ALTOCUMULUS,
    SQUALL_CIRRUS,
} squall_cloud_type;

typedef struct squall_cloud_layer_desc {
    const squall_node *node;
    squall_cloud_type type;
    float base, top;
    squall_ramp cover;
    bool has_base, has_top, has_cover;
    float form; /* From its type, as is the family that it would have. */
    squall_cloud_family family;
} squall_cloud_layer_desc;

typedef struct squall_weather_clouds {
    squall_ramp cover, storm;
    bool has_cover;
    SQUALL_LIST_OF(squall_cloud_layer_desc) layers;
    const squall_cloud_layer_desc *families[SQUALL_CLOUD_FAMILIES]; /* Which of them each holds, if any. */
} squall_weather_clouds;

extern const squall_table squall_clouds_table;
