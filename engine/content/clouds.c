#include "content/clouds.h"

static const char *const type_names[] = {"cumulus",       "cumulonimbus", "stratus", "nimbostratus",
                                         "stratocumulus", "altocumulus",  "cirrus",  NULL};

static const struct cloud_type {
    squall_cloud_family family;
    float form;
    float base, thickness, cover; /* Unless the file says. */
    float opacity;                /* How far it counts toward the sky's whole cover. */
} types[] = {
    [SQUALL_CUMULUS] = {SQUALL_CLOUDS_CONVECTIVE, 0, 1000, 1300, 0.35F, 1},
    [SQUALL_CUMULONIMBUS] = {SQUALL_CLOUDS_CONVECTIVE, 1, 800, 8200, 0.25F, 1},
    [SQUALL_STRATUS] = {SQUALL_CLOUDS_LOW, 0, 300, 400, 1, 1},
    [SQUALL_NIMBOSTRATUS] = {SQUALL_CLOUDS_LOW, 0, 500, 2500, 1, 1},
    [SQUALL_STRATOCUMULUS] = {SQUALL_CLOUDS_LOW, 1, 900, 600, 0.7F, 1},
    [SQUALL_ALTOCUMULUS] = {SQUALL_CLOUDS_MIDDLE, 1, 4000, 220, 0.5F, 0.7F},
    [SQUALL_CIRRUS] = {SQUALL_CLOUDS_HIGH, 0, 8000, 600, 0.4F, 0.2F},
};

static const squall_field layer_fields[] = {
    FIELD(CHOICE, squall_cloud_layer_desc, type, .choices = type_names, .required = true,
          .help = "Its kind of cloud."),
    FIELD(FLOAT, squall_cloud_layer_desc, base, GIVEN(squall_cloud_layer_desc, has_base),
          .min = -SQUALL_HIGHEST_CLOUD, .max = SQUALL_HIGHEST_CLOUD,
          .help =
              "Metres from the zone's ground_level up to its underside; by default, what suits its type."),
    FIELD(FLOAT, squall_cloud_layer_desc, top, GIVEN(squall_cloud_layer_desc, has_top),
          .min = -SQUALL_HIGHEST_CLOUD, .max = SQUALL_HIGHEST_CLOUD,
          .help = "Metres up to its top; by default it is as thick as its type usually is."),
    FIELD(RAMP, squall_cloud_layer_desc, cover, GIVEN(squall_cloud_layer_desc, has_cover), .max = 1,
          .help = "The share of the ground that it lies over; by default, what suits its type."),
};

static void finish_layer(void *value, const squall_node *node, squall_problems *problems)
{
    squall_cloud_layer_desc *layer = value;
    const struct cloud_type *type = &types[layer->type];
    layer->family = type->family;
    layer->form = type->form;
    if (!layer->has_base)
        layer->base = type->base;
    if (!layer->has_top)
        layer->top = layer->base + type->thickness;
    if (!layer->has_cover)
        layer->cover = (squall_ramp){.from = {type->cover, type->cover}, .to = {type->cover, type->cover}};
    if (layer->top < layer->base + 1)
        squall_problem_error(problems, squall_node_of_key(node, "top"),
                             "the top of this %s (%g) must be at least a metre above its base (%g)",
                             type_names[layer->type], layer->top, layer->base);
}

static const squall_table layer_table = {TABLE("cloud layer", squall_cloud_layer_desc, layer_fields),
                                         NODE(squall_cloud_layer_desc), .shorthand = "type",
                                         .finish = finish_layer};

static const squall_field cloud_fields[] = {
    FIELD(RAMP, squall_weather_clouds, cover, GIVEN(squall_weather_clouds, has_cover), .max = 1,
          .help = "0 is clear, 0.5 scattered and 1 overcast; by default, what the layers come to."),
    FIELD(RAMP, squall_weather_clouds, storm, .max = 1, .help = "How far they have turned to storm clouds."),
    FIELD(LIST, squall_weather_clouds, layers, .table = &layer_table, .max = SQUALL_CLOUD_FAMILIES,
          .help = "The clouds themselves. Without these, cover and storm pick fitting ones."),
};

/* Of two low sheets, the higher takes the middle layer's place. */
static void give_family(squall_weather_clouds *clouds, const squall_cloud_layer_desc *layer,
                        squall_problems *problems)
{
    const squall_cloud_layer_desc **place = &clouds->families[layer->family];
    if (*place && layer->family == SQUALL_CLOUDS_LOW && !clouds->families[SQUALL_CLOUDS_MIDDLE]) {
        bool higher = layer->base >= (*place)->base;
        clouds->families[SQUALL_CLOUDS_MIDDLE] = higher ? layer : *place;
        *place = higher ? *place : layer;
    } else if (*place) {
        squall_problem_error(problems, layer->node,
                             "there is no room for this %s beside the %s: a sky holds one cumulus or "
                             "cumulonimbus, one cirrus, and either two low sheets or one and an altocumulus",
                             type_names[layer->type], type_names[(*place)->type]);
    } else {
        *place = layer;
    }
}

static squall_range whole_cover(const squall_weather_clouds *clouds, float strength)
{
    float open = 1;
    for (size_t i = 0; i < clouds->layers.count; i++) {
        const squall_cloud_layer_desc *layer = &clouds->layers.items[i];
        open *= 1 - types[layer->type].opacity * squall_ramp_value(&layer->cover, strength);
    }
    return (squall_range){1 - open, 1 - open};
}

static void finish_clouds(void *value, const squall_node *node, squall_problems *problems)
{
    (void)node;
    squall_weather_clouds *clouds = value;
    for (size_t i = 0; i < clouds->layers.count; i++)
        give_family(clouds, &clouds->layers.items[i], problems);
    if (!clouds->has_cover)
        clouds->cover = (squall_ramp){.from = whole_cover(clouds, 0), .to = whole_cover(clouds, 1)};
}

const squall_table squall_clouds_table = {TABLE("clouds", squall_weather_clouds, cloud_fields),
                                          .shorthand = "cover", .finish = finish_clouds};
