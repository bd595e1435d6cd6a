#include "tools/editor/number_controls.h"

#include "tools/authoring/transcribe.h"
#include "tools/ui/icons.h"

double squall_drag_step(const squall_field *field, double number)
{
    if (field->type == SQUALL_FIELD_INT)
        return fmax(0.1, fabs(number) / 100);
    return field->max == 1 ? 0.005
                           : fmax(number != 0 && fabs(number) < 0.2 ? 0.002 : 0.01, fabs(number) / 100);
}

bool squall_edit_number(const squall_field *field, float *number)
{
    double value = *number;
    bool changed = squall_ui_numbers(&value, 1, squall_drag_step(field, value), field->min, field->max);
    *number = (float)value;
    return changed;
}

/* One end pushes the other along. */
bool squall_edit_range(const squall_field *field, squall_range *range, bool as_pair)
{
    double ends[] = {range->min, range->max};
    if (!squall_ui_numbers(ends, 1U + as_pair, squall_drag_step(field, fmax(-ends[0], ends[1])), field->min,
                           field->max))
        return false;
    float min = (float)ends[0], max = as_pair ? (float)ends[1] : min;
    *range = min != range->min ? (squall_range){min, fmaxf(min, max)} : (squall_range){fminf(min, max), max};
    return true;
}

void squall_add_range(squall_buffer *text, squall_range range, bool as_pair)
{
    squall_add_numbers(text, (double[]){range.min, range.max}, 1U + as_pair, false);
}

bool squall_flip_range(squall_range *range, bool *is_pair)
{
    if (!squall_ui_icon_button(SQUALL_UI_ICON_RANGE, *is_pair, "One number, or drawn at random between two."))
        return false;
    range->min = range->max = (float)(round(squall_range_middle(*range) * 1e4) / 1e4);
    *is_pair = !*is_pair;
    return true;
}
