/* From a curve or a gradient to the keys of its plot, and from those to YAML. */
#pragma once

#include "content/library.h"
#include "tools/ui/plots.h"

squall_ui_keys squall_keys_of(const squall_field *field, const void *value);

/* Writes the keys that `value` has been changed to. `node` is where that is spelt out, or NULL: each place
 * and each value that was there before keeps its spelling, and so all of its digits. */
void squall_add_keys(squall_buffer *text, const squall_field *field, const void *value,
                     const squall_node *node, const squall_ui_keys *keys);

/* As "#rrggbb". */
void squall_add_hex_color(squall_buffer *text, squall_color srgb);
