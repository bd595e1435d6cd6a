/* A number and a range, of which the larger controls are made. */
#pragma once

#include "content/library.h"

/* How far a pixel of dragging changes a lone number. */
double squall_drag_step(const squall_field *field, double number);
bool squall_edit_number(const squall_field *field, float *number);
bool squall_edit_range(const squall_field *field, squall_range *range, bool as_pair);
/* The icon that makes one number of two, or two of one. */
bool squall_flip_range(squall_range *range, bool *is_pair);
void squall_add_range(squall_buffer *text, squall_range range, bool as_pair);
