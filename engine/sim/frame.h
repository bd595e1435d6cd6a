/* What the files that build a frame share. */
#pragma once

#include "sim/cover/surroundings.h"
#include "sim/journal.h"
#include "sim/time/daytime.h"
#include "sim/weather/conditions.h"
#include "sim/weather/field.h"
#include "sim/weather/surface_weather.h"

typedef struct squall_sun_store {
    squall_sun sun;
    squall_flare_element elements[SQUALL_MAX_FLARE_ELEMENTS];
    const squall_flare_element *element_list[SQUALL_MAX_FLARE_ELEMENTS];
} squall_sun_store;

typedef struct squall_frame_store {
    squall_frame frame;
    squall_look look;
    squall_ground_store ground;
    squall_field_store field;
    squall_sun_store *suns;
    const squall_sun *sun_list[SQUALL_MAX_SUNS];
    squall_light *lights;
    const squall_light **light_list;
    squall_loop *loops;
    const squall_loop **loop_list;
    squall_water *waters;
    const squall_water **water_list;
    size_t water_capacity, water_list_capacity;
    const squall_effect *effect_list[2 * SQUALL_MAX_EFFECTS];
    const squall_event *event_list[SQUALL_JOURNAL_EVENTS];
} squall_frame_store;

/* The instant that the frame shows, and to whom. */
typedef struct squall_instant {
    struct squall_world_camera *camera;
    double tick, seconds;
    int64_t ms;
    float day_share;
    squall_conditions conditions;
    squall_daylight light;
    squall_shown_hour shown;
    squall_color dimming; /* What the weather multiplies every light by. */
} squall_instant;

/* Fills in the frame's sky, field, layers, fog, suns, ambient light and lightning. */
void squall_world_show_sky(squall_world *world, const squall_instant *at, squall_frame *frame);
squall_fog_hour squall_world_fog_hour(squall_world *world);
/* NULL while nothing grades the picture. */
const squall_look *squall_world_show_look(squall_world *world, const squall_instant *at);
