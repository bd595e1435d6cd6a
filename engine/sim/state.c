/* The frame as one line of JSON, for traces and scripts. */
#include "base/json.h"
#include "sim/world.h"

#include <string.h>

enum { FLOAT_DIGITS = 6 };

static void add_number(squall_json *json, const char *key, float number)
{
    squall_json_rounded(json, key, number, FLOAT_DIGITS);
}

/* To a millionth, however large it is. */
static void add_precise(squall_json *json, const char *key, double number)
{
    squall_json_double(json, key, round(number * 1e6) / 1e6);
}

static void add_name(squall_json *json, const char *key, const char *name)
{
    if (name)
        squall_json_text(json, key, name);
}

static void add_color(squall_json *json, const char *key, squall_color color)
{
    squall_json_begin_array(json, key);
    add_number(json, NULL, color.r);
    add_number(json, NULL, color.g);
    add_number(json, NULL, color.b);
    squall_json_end(json);
}

static void add_point(squall_json *json, const char *key, squall_point point)
{
    squall_json_begin_array(json, key);
    add_precise(json, NULL, point.x);
    add_precise(json, NULL, point.y);
    add_precise(json, NULL, point.z);
    squall_json_end(json);
}

static void add_hour(squall_json *json, const squall_frame *frame)
{
    add_precise(json, "t", frame->seconds);
    squall_json_begin_object(json, "clock");
    squall_json_double(json, "year", frame->clock.year);
    squall_json_double(json, "month", frame->clock.month);
    squall_json_double(json, "day", frame->clock.day);
    squall_json_rounded(json, "hour", frame->clock.hour, 9);
    squall_json_end(json);
    add_number(json, "daylight", frame->daylight);
    add_number(json, "dusk", frame->dusk);
}

static void add_air(squall_json *json, const squall_frame *frame)
{
    add_name(json, "weather", frame->weather);
    add_number(json, "intensity", frame->intensity);
    add_number(json, "temperature", frame->temperature);
    add_point(json, "wind", squall_point_add((squall_point){0}, frame->wind));
    add_number(json, "wetness", frame->wetness);
    add_number(json, "snow_cover", frame->snow_cover);
    squall_json_begin_object(json, "sky");
    add_number(json, "day", frame->sky.day);
    add_number(json, "stars", frame->sky.stars);
    add_number(json, "clouds", frame->sky.clouds);
    add_number(json, "storm", frame->sky.storm);
    squall_json_end(json);
    squall_json_begin_object(json, "layers");
    for (size_t i = 0; squall_sky_layer_names[i]; i++)
        if (frame->layers[i] > 0)
            add_number(json, squall_sky_layer_names[i], frame->layers[i]);
    squall_json_end(json);
    squall_json_begin_object(json, "fog");
    add_number(json, "near", frame->fog.near);
    add_number(json, "far", frame->fog.far);
    add_color(json, "color", squall_color_to_srgb(frame->fog.color));
    squall_json_end(json);
}

static void add_lights(squall_json *json, const squall_frame *frame)
{
    squall_json_begin_array(json, "suns");
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        squall_json_begin_object(json, NULL);
        add_name(json, "name", sun->name);
        squall_json_bool(json, "visible", sun->visible);
        add_number(json, "azimuth", sun->azimuth);
        add_number(json, "elevation", sun->elevation);
        add_color(json, "light", sun->light);
        if (sun->moon)
            add_number(json, "phase", sun->phase);
        if (sun->eclipse.share > 0)
            add_number(json, "eclipse", sun->eclipse.share);
        squall_json_end(json);
    }
    squall_json_end(json);
    add_color(json, "default_light", frame->default_light);
    add_color(json, "ambient", frame->ambient);
    add_number(json, "brightness", frame->brightness);
    squall_json_bool(json, "lamps_lit", frame->lamps_lit);
    add_number(json, "flash", frame->flash);
}

static void add_camera(squall_json *json, const squall_camera *camera)
{
    squall_json_begin_object(json, "camera");
    add_point(json, "position", camera->position);
    add_number(json, "heading", camera->heading);
    add_number(json, "pitch", camera->pitch);
    squall_json_bool(json, "underwater", camera->underwater);
    squall_json_bool(json, "sheltered", camera->sheltered);
    squall_json_end(json);
}

static bool is_counted_as(const squall_particle_batch *batch, const char *name)
{
    return batch->count && batch->name && strcmp(batch->name, name) == 0;
}

/* Several emitters may share a name, and are counted together at the first of them. */
static void add_particles(squall_json *json, const squall_frame *frame)
{
    squall_json_begin_object(json, "particles");
    for (size_t i = 0; i < frame->batch_count; i++) {
        const char *name = frame->batches[i]->name;
        size_t first = 0;
        while (name && first <= i && !is_counted_as(frame->batches[first], name))
            first++;
        if (!name || first != i)
            continue;
        size_t count = 0;
        for (size_t j = i; j < frame->batch_count; j++)
            count += is_counted_as(frame->batches[j], name) ? frame->batches[j]->count : 0;
        add_precise(json, name, (double)count);
    }
    squall_json_end(json);
}

/* Of several loops with one name, the loudest is given. */
static void add_sounds(squall_json *json, const squall_frame *frame)
{
    squall_json_begin_object(json, "sounds");
    for (size_t i = 0; i < frame->loop_count; i++) {
        const squall_loop *loop = frame->loops[i];
        bool loudest = true;
        for (size_t j = 0; loudest && j < frame->loop_count; j++)
            loudest = strcmp(frame->loops[j]->sound.name, loop->sound.name) != 0 ||
                      (j < i ? frame->loops[j]->gain < loop->gain : frame->loops[j]->gain <= loop->gain);
        if (loudest)
            add_number(json, loop->sound.name, loop->gain);
    }
    squall_json_end(json);
}

static void add_gameplay(squall_json *json, const squall_frame *frame)
{
    if (frame->event) {
        squall_json_begin_object(json, "event");
        add_name(json, "name", frame->event);
        add_number(json, "severity", frame->event_severity);
        squall_json_end(json);
    }
    squall_json_begin_object(json, "effects");
    for (size_t i = 0; i < frame->effect_count; i++)
        add_number(json, frame->effects[i]->name, frame->effects[i]->value);
    squall_json_end(json);
}

static void add_event(squall_json *json, const squall_event *event)
{
    squall_json_begin_object(json, NULL);
    add_precise(json, "t", event->seconds);
    add_name(json, "type", event->type);
    add_name(json, "name", event->name);
    if (event->flashes)
        add_number(json, "flashes", (float)event->flashes);
    if (event->distance > 0)
        add_number(json, "distance", event->distance);
    add_name(json, "sound", event->sound.name);
    if (event->value != 0)
        add_number(json, "value", event->value);
    squall_json_end(json);
}

const char *squall_world_state_since(squall_world *world, uint64_t *serial)
{
    const squall_frame *frame = squall_world_frame(world);
    squall_buffer *text = &world->state_text;
    squall_buffer_clear(text);
    squall_json *json = &(squall_json){.text = text};
    squall_json_begin_object(json, NULL);
    add_hour(json, frame);
    add_air(json, frame);
    add_lights(json, frame);
    add_camera(json, &frame->camera);
    add_particles(json, frame);
    add_sounds(json, frame);
    add_gameplay(json, frame);
    squall_json_begin_array(json, "events");
    uint64_t seen = *serial;
    for (const squall_event *event; (event = squall_journal_next(&world->journal, &seen));)
        add_event(json, event);
    squall_json_end(json);
    squall_json_end(json);
    if (text->failed) {
        (void)squall_fail_memory(&world->error);
        return NULL;
    }
    *serial = seen;
    return text->text;
}

const char *squall_world_state(squall_world *world)
{
    return squall_world_state_since(world, &world->state_serial);
}
