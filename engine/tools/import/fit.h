/* Makes converted numbers fit to be written. */
#pragma once

#include "content/fields.h"

/* Brings every number in a struct within its field's limits, and drops the digits that are only the
 * noise of arithmetic. */
void squall_fit_to_table(const squall_table *table, void *value);
