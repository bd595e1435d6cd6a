/* The frame as one line of JSON, for traces and scripts. */
#include "sim/world.h"

#include <string.h>

/* Each add_ function starts with the comma or bracket that comes before its key. */
static void add_key(squall_buffer *text, const char *key)
{
    if (text->length && !strchr("{[", text->text[text->length - 1]))
        squall_buffer_add(text, ", ");
    if (!key)
        return;
    squall_buffer_add_quoted(text, key);
    squall_buffer_add(text, ": ");
}

static void add_raw(squall_buffer *text, const char *key, const char *raw)
{
    add_key(text, key);
    squall_buffer_add(text, raw);
}

static void add_number(squall_buffer *text, const char *key, float number)
{
    add_key(text, key);
    squall_buffer_format(text, "%.6g", number + 0.0);
}

static void add_precise(squall_buffer *text, const char *key, double number)
{
    add_key(text, key);
    squall_buffer_add_double(text, round(number * 1e6) / 1e6);
}

static void add_bool(squall_buffer *text, const char *key, bool value)
{
    add_raw(text, key, value ? "true" : "false");
}

static void add_name(squall_buffer *text, const char *key, const char *name)
{
    if (!name)
        return;
    add_key(text, key);
    squall_buffer_add_quoted(text, name);
}

static void add_color(squall_buffer *text, const char *key, squall_color color)
{
    add_key(text, key);
    squall_buffer_format(text, "[%.6g, %.6g, %.6g]", color.r + 0.0, color.g + 0.0, color.b + 0.0);
}

static void add_point(squall_buffer *text, const char *key, squall_point point)
{
    add_raw(text, key, "[");
    add_precise(text, NULL, point.x);
    add_precise(text, NULL, point.y);
    add_precise(text, NULL, point.z);
    squall_buffer_add(text, "]");
}

static void add_hour(squall_buffer *text, const squall_frame *frame)
{
    add_precise(text, "t", frame->seconds);
    add_key(text, "clock");
    squall_buffer_format(text, "{\"year\": %d, \"month\": %d, \"day\": %d, \"hour\": %.9g}",
                         frame->clock.year, frame->clock.month, frame->clock.day, frame->clock.hour);
    add_number(text, "daylight", frame->daylight);
    add_number(text, "dusk", frame->dusk);
}

static void add_air(squall_buffer *text, const squall_frame *frame)
{
    add_name(text, "weather", frame->weather);
    add_number(text, "intensity", frame->intensity);
    add_number(text, "temperature", frame->temperature);
    add_point(text, "wind", squall_point_add((squall_point){0}, frame->wind));
    add_number(text, "wetness", frame->wetness);
    add_number(text, "snow_cover", frame->snow_cover);
    add_raw(text, "sky", "{");
    add_number(text, "day", frame->sky.day);
    add_number(text, "stars", frame->sky.stars);
    add_number(text, "clouds", frame->sky.clouds);
    add_number(text, "storm", frame->sky.storm);
    squall_buffer_add(text, "}");
    add_raw(text, "layers", "{");
    for (size_t i = 0; squall_sky_layer_names[i]; i++)
        if (frame->layers[i] > 0)
            add_number(text, squall_sky_layer_names[i], frame->layers[i]);
    squall_buffer_add(text, "}");
    add_raw(text, "fog", "{");
    add_number(text, "near", frame->fog.near);
    add_number(text, "far", frame->fog.far);
    add_color(text, "color", squall_color_to_srgb(frame->fog.color));
    squall_buffer_add(text, "}");
}

static void add_lights(squall_buffer *text, const squall_frame *frame)
{
    add_raw(text, "suns", "[");
    for (size_t i = 0; i < frame->sun_count; i++) {
        const squall_sun *sun = frame->suns[i];
        add_raw(text, NULL, "{");
        add_name(text, "name", sun->name);
        add_bool(text, "visible", sun->visible);
        add_number(text, "azimuth", sun->azimuth);
        add_number(text, "elevation", sun->elevation);
        add_color(text, "light", sun->light);
        if (sun->moon)
            add_number(text, "phase", sun->phase);
        squall_buffer_add(text, "}");
    }
    squall_buffer_add(text, "]");
    add_color(text, "default_light", frame->default_light);
    add_color(text, "ambient", frame->ambient);
    add_number(text, "brightness", frame->brightness);
    add_bool(text, "lamps_lit", frame->lamps_lit);
    add_number(text, "flash", frame->flash);
}

static void add_camera(squall_buffer *text, const squall_camera *camera)
{
    add_raw(text, "camera", "{");
    add_point(text, "position", camera->position);
    add_number(text, "heading", camera->heading);
    add_number(text, "pitch", camera->pitch);
    add_bool(text, "underwater", camera->underwater);
    add_bool(text, "sheltered", camera->sheltered);
    squall_buffer_add(text, "}");
}

static bool is_counted_as(const squall_particle_batch *batch, const char *name)
{
    return batch->count && batch->name && strcmp(batch->name, name) == 0;
}

/* Several emitters may share a name, and are counted together at the first of them. */
static void add_particles(squall_buffer *text, const squall_frame *frame)
{
    add_raw(text, "particles", "{");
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
        add_precise(text, name, (double)count);
    }
    squall_buffer_add(text, "}");
}

/* Of several loops with one name, the loudest is given. */
static void add_sounds(squall_buffer *text, const squall_frame *frame)
{
    add_raw(text, "sounds", "{");
    for (size_t i = 0; i < frame->loop_count; i++) {
        const squall_loop *loop = frame->loops[i];
        bool loudest = true;
        for (size_t j = 0; loudest && j < frame->loop_count; j++)
            loudest = strcmp(frame->loops[j]->sound.name, loop->sound.name) != 0 ||
                      (j < i ? frame->loops[j]->gain < loop->gain : frame->loops[j]->gain <= loop->gain);
        if (loudest)
            add_number(text, loop->sound.name, loop->gain);
    }
    squall_buffer_add(text, "}");
}

static void add_gameplay(squall_buffer *text, const squall_frame *frame)
{
    if (frame->event) {
        add_raw(text, "event", "{");
        add_name(text, "name", frame->event);
        add_number(text, "severity", frame->event_severity);
        squall_buffer_add(text, "}");
    }
    add_raw(text, "effects", "{");
    for (size_t i = 0; i < frame->effect_count; i++)
        add_number(text, frame->effects[i]->name, frame->effects[i]->value);
    squall_buffer_add(text, "}");
}

static void add_event(squall_buffer *text, const squall_event *event)
{
    add_raw(text, NULL, "{");
    add_precise(text, "t", event->seconds);
    add_name(text, "type", event->type);
    add_name(text, "name", event->name);
    if (event->flashes)
        add_number(text, "flashes", (float)event->flashes);
    if (event->distance > 0)
        add_number(text, "distance", event->distance);
    add_name(text, "sound", event->sound.name);
    if (event->value != 0)
        add_number(text, "value", event->value);
    squall_buffer_add(text, "}");
}

const char *squall_world_state_since(squall_world *world, uint64_t *serial)
{
    const squall_frame *frame = squall_world_frame(world);
    squall_buffer *text = &world->state_text;
    squall_buffer_clear(text);
    squall_buffer_add(text, "{");
    add_hour(text, frame);
    add_air(text, frame);
    add_lights(text, frame);
    add_camera(text, &frame->camera);
    add_particles(text, frame);
    add_sounds(text, frame);
    add_gameplay(text, frame);
    add_raw(text, "events", "[");
    uint64_t seen = *serial;
    for (const squall_event *event; (event = squall_journal_next(&world->journal, &seen));)
        add_event(text, event);
    squall_buffer_add(text, "]}");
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
