/* For squall::audio alone. */
#ifndef SQUALL_PLATFORM_SOUND_CARD_H
#define SQUALL_PLATFORM_SOUND_CARD_H

#include <stdbool.h>

/* Whether the default device, which OpenAL gives this name, is known not to open. It prints nothing. */
bool squall_sound_card_is_absent(const char *device_name);

#endif
