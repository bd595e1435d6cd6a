#include "platform/sound_card.h"

/* Here a device that is missing just fails to open. */
bool squall_sound_card_is_absent(const char *device_name)
{
    (void)device_name;
    return false;
}
