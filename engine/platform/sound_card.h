/* For squall::audio alone. */
#pragma once

#include <stdbool.h>

/* Whether the default device, which OpenAL gives this name, is known not to open. It prints nothing. */
bool squall_sound_card_is_absent(const char *device_name);
