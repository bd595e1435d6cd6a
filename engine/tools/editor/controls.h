/* The control for one value. It only ever offers YAML, so whatever is typed or dragged is read and checked
 * exactly as it would be in the file. */
#pragma once

#include "tools/editor/state.h"

/* What the controls of one page share. */
typedef struct squall_form {
    squall_editor *editor;
    squall_library library;
    squall_buffer text; /* A value on its way to a control, or back. */
} squall_form;

typedef struct squall_form_value {
    const squall_field *field;
    const void *value;
    const char *path;
    const squall_node *node; /* Where it is spelt out; NULL for a default. */
} squall_form_value;

/* Each follows squall_ui_field(), and returns true with the new value in the form's text. */
bool squall_edit_value(squall_form *form, squall_form_value shown);
/* A curve or a gradient; a ramp (plot_controls.c). */
bool squall_edit_keys(squall_form *form, squall_form_value shown);
bool squall_edit_ramp(squall_form *form, squall_form_value shown);
