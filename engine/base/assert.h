/* Invariants: what only a mistake in Squall's own code can break. Bad input is an error, never an
 * assertion. They are checked where SQUALL_CHECKED is defined, as in debug and test builds. */
#pragma once

#ifdef SQUALL_CHECKED
#undef NDEBUG
#include <assert.h>
#define SQUALL_ASSERT(condition) assert(condition)
#else
#define SQUALL_ASSERT(condition) ((void)sizeof(!(condition)))
#endif
