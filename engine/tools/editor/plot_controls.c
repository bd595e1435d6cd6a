/* A value that does not vary is one control, with an icon that makes it vary. One that does has a plot, under
 * a row of exact numbers. */
#include "tools/editor/controls.h"

#include "tools/editor/key_text.h"
#include "tools/editor/number_controls.h"
#include "tools/ui/icons.h"

#define PLACE_WIDTH 3.7F /* Lines of text. */
#define FULL_INTENSITY 10.0F

static squall_ui_plot plot_for(const squall_field *field)
{
    bool limited = field->min < field->max;
    squall_ui_axis axis = field->type == SQUALL_FIELD_RAMP ? SQUALL_UI_INTENSITY
                          : field->hourly                  ? SQUALL_UI_HOURS
                                                           : SQUALL_UI_SHARES;
    return (squall_ui_plot){axis, field->type == SQUALL_FIELD_GRADIENT,
                            limited ? (float)field->min : -(float)SQUALL_WORLD_LIMIT,
                            limited ? (float)field->max : (float)SQUALL_WORLD_LIMIT};
}

/* The ruler moves the world to another hour or intensity. */
static bool show_plot(squall_form *form, const squall_ui_plot *plot, squall_ui_keys *keys)
{
    squall_world *world = *form->editor->host.world;
    const squall_viewport *seen = form->editor->host.viewport;
    float now = -1;
    if (plot->axis != SQUALL_UI_SHARES)
        now = plot->axis == SQUALL_UI_HOURS ? (float)seen->hour / 24 : seen->intensity / FULL_INTENSITY;
    bool changed = squall_ui_edit_keys(plot, keys, now);
    if (!squall_ui_ruler(plot->axis, &now))
        return changed;
    if (plot->axis == SQUALL_UI_HOURS)
        squall_world_skip_hours(world, now * 24 - seen->hour);
    else
        squall_world_set_intensity(world, now * FULL_INTENSITY, 0);
    return changed;
}

/* ---- Curves and gradients ---- */

static bool edit_key_value(const squall_field *field, squall_ui_key *key)
{
    squall_ui_leave_room(1);
    return field->type == SQUALL_FIELD_CURVE ? squall_edit_number(field, &key->value)
                                             : squall_ui_color(&key->srgb);
}

static bool edit_hour(squall_form *form, float *at)
{
    char time[16];
    int minute = (int)lroundf(*at * SQUALL_DAY_SECONDS / 60);
    squall_format(time, sizeof time, "%02d:%02d", minute / 60, minute % 60);
    const char *typed = squall_ui_text_input(time);
    int seconds = 0;
    squall_error error;
    if (!typed)
        return false;
    if (squall_parse_time(typed, &seconds, &error)) {
        squall_notify(form->editor->host.messages, "Not changed: %s", error.message);
        return false;
    }
    *at = (float)seconds / SQUALL_DAY_SECONDS;
    return true;
}

/* It cannot pass its neighbours. */
static bool edit_key_place(squall_form *form, const char *path, squall_ui_axis axis, squall_ui_keys *keys,
                           size_t index)
{
    char scope[SQUALL_EDIT_PATH_BYTES + 8];
    squall_format(scope, sizeof scope, "%s at", path);
    float at = roundf(keys->items[index].at * 1e4F) / 1e4F, gap = squall_ui_key_gap(axis);
    squall_ui_begin_scope(scope);
    squall_ui_narrow(PLACE_WIDTH);
    bool changed = axis == SQUALL_UI_HOURS
                       ? edit_hour(form, &at)
                       : squall_edit_number(&(squall_field){.type = SQUALL_FIELD_FLOAT, .max = 1}, &at);
    squall_ui_end_scope();
    squall_ui_same_line(0);
    float earliest = index ? keys->items[index - 1].at + gap : 0;
    float latest = index + 1 < keys->count ? keys->items[index + 1].at - gap : squall_ui_last_place(axis);
    if (changed && earliest <= latest)
        keys->items[index].at = squall_clamp(at, earliest, latest);
    return changed;
}

static bool edit_lone_key(const squall_field *field, squall_ui_keys *keys)
{
    bool changed = edit_key_value(field, keys->items);
    if (!squall_ui_icon_button(
            SQUALL_UI_ICON_CURVE, false,
            field->hourly
                ? "Let it change over the day."
                : "Let it change. Click the plot to add a key, drag one, or right-click one to delete it."))
        return changed;
    keys->items[keys->count++] = keys->items[0];
    keys->items[0].at = field->hourly ? 0.25F : 0;
    keys->items[1].at = field->hourly ? 0.75F : 1;
    return true;
}

static bool edit_several_keys(squall_form *form, squall_form_value shown, squall_ui_keys *keys)
{
    const squall_ui_plot plot = plot_for(shown.field);
    size_t chosen = squall_ui_chosen_key(keys->count);
    bool changed = edit_key_place(form, shown.path, plot.axis, keys, chosen);
    changed |= edit_key_value(shown.field, &keys->items[chosen]);
    bool removes =
        squall_ui_icon_button(SQUALL_UI_ICON_DELETE, false,
                              "Delete this key, as a right-click on it does. A click on the plot adds one.");
    changed |= show_plot(form, &plot, keys);
    keys->count -= removes;
    for (size_t i = chosen; removes && i < keys->count; i++)
        keys->items[i] = keys->items[i + 1];
    return changed || removes;
}

bool squall_edit_keys(squall_form *form, squall_form_value shown)
{
    squall_ui_keys keys = squall_keys_of(shown.field, shown.value);
    bool changed = keys.count > 1 ? edit_several_keys(form, shown, &keys) : edit_lone_key(shown.field, &keys);
    if (changed)
        squall_add_keys(&form->text, shown.field, shown.value, shown.node, &keys);
    return changed;
}

/* ---- Ramps ---- */

/* How it is written decides its controls, so that they stay when a drag brings two numbers together. */
typedef struct ramp_form {
    squall_ramp ramp;
    bool varies, has_pairs;
} ramp_form;

static ramp_form ramp_form_of(squall_form_value shown)
{
    const squall_ramp *ramp = shown.value;
    const squall_node *from = squall_node_find(shown.node, "from");
    const squall_node *first = from ? from : shown.node;
    return (ramp_form){*ramp, from || ramp->from.min != ramp->to.min || ramp->from.max != ramp->to.max,
                       (first && first->type == SQUALL_NODE_LIST) || ramp->from.min != ramp->from.max ||
                           ramp->to.min != ramp->to.max};
}

static void write_ramp(squall_buffer *text, const ramp_form *edited)
{
    squall_buffer_add(text, edited->varies ? "{from: " : "");
    squall_add_range(text, edited->ramp.from, edited->has_pairs);
    if (!edited->varies)
        return;
    squall_buffer_add(text, ", to: ");
    squall_add_range(text, edited->ramp.to, edited->has_pairs);
    if (edited->ramp.stepped) {
        squall_buffer_add(text, ", above: ");
        squall_buffer_add_float(text, edited->ramp.above);
    }
    squall_buffer_add(text, "}");
}

static squall_ui_key end_key(float at, squall_range range)
{
    return (squall_ui_key){at, squall_range_middle(range), .spread = (range.max - range.min) / 2};
}

static void follow_end_key(squall_range *range, squall_ui_key key)
{
    if (key.value != squall_range_middle(*range))
        *range = (squall_range){roundf((key.value - key.spread) * 1e3F) / 1e3F,
                                roundf((key.value + key.spread) * 1e3F) / 1e3F};
}

static bool plot_ramp(squall_form *form, const squall_field *field, squall_ramp *ramp)
{
    const squall_ui_plot plot = plot_for(field);
    squall_ui_keys keys = {{end_key(0, ramp->from), end_key(1, ramp->to), {.at = ramp->above}},
                           2U + ramp->stepped};
    if (!show_plot(form, &plot, &keys))
        return false;
    follow_end_key(&ramp->from, keys.items[0]);
    follow_end_key(&ramp->to, keys.items[1]);
    ramp->stepped = keys.count > 2;
    ramp->above = keys.items[2].at;
    return true;
}

/* Pairs take a line each. */
static bool edit_ends(squall_form_value shown, ramp_form *edited)
{
    char scope[SQUALL_EDIT_PATH_BYTES + 8];
    squall_range *ends[] = {&edited->ramp.from, &edited->ramp.to};
    double numbers[] = {ends[0]->min, ends[1]->min};
    squall_ui_leave_room(2);
    if (!edited->has_pairs) {
        bool changed = squall_ui_numbers(
            numbers, 2, squall_drag_step(shown.field, fmax(fabs(numbers[0]), fabs(numbers[1]))),
            shown.field->min, shown.field->max);
        for (size_t i = 0; i < SQUALL_COUNT(ends); i++)
            ends[i]->min = ends[i]->max = (float)numbers[i];
        return changed;
    }
    bool changed = squall_edit_range(shown.field, ends[0], true);
    squall_format(scope, sizeof scope, "%s to", shown.path);
    squall_ui_begin_scope(scope);
    squall_ui_field("    at 10", "Its range at full intensity; the one above is that at 0.", false, false);
    squall_ui_leave_room(2);
    changed |= squall_edit_range(shown.field, ends[1], true);
    squall_ui_end_scope();
    return changed;
}

bool squall_edit_ramp(squall_form *form, squall_form_value shown)
{
    ramp_form edited = ramp_form_of(shown);
    squall_ramp *ramp = &edited.ramp;
    const bool varied = edited.varies;
    /* Only spans of time are drawn at random, and only they cannot be 0. */
    const bool offers_pair = !varied && (edited.has_pairs || shown.field->min > 0);
    squall_ui_leave_room(1 + offers_pair);
    bool changed =
        varied ? edit_ends(shown, &edited) : squall_edit_range(shown.field, &ramp->from, edited.has_pairs);
    changed |= offers_pair && squall_flip_range(&ramp->from, &edited.has_pairs);
    if (varied && squall_ui_icon_button(SQUALL_UI_ICON_STEP, ramp->stepped,
                                        "Jump from one to the other at some intensity.")) {
        ramp->stepped = !ramp->stepped;
        ramp->above = 0.5F;
        changed = true;
    }
    if (squall_ui_icon_button(SQUALL_UI_ICON_CURVE, varied,
                              "One value, or one that follows the weather's intensity.")) {
        ramp->from = ramp->to;
        edited.varies = !varied;
        changed = true;
    }
    changed |= varied && plot_ramp(form, shown.field, ramp);
    write_ramp(&form->text, &edited);
    return changed;
}
