#include "platform/encoding.h"

#include <errno.h>
#include <iconv.h>

size_t squall_transcode(const char *from, const void *bytes, size_t size, const char *to, char *out,
                        size_t room)
{
    *out = '\0';
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return SIZE_MAX;
    char *in = (char *)bytes;
    char *end = out;
    room--;
    while (size && iconv(converter, &in, &size, &end, &room) == (size_t)-1 && errno != E2BIG && room) {
        *end++ = '?';
        room--;
        in++;
        size--;
    }
    iconv(converter, NULL, NULL, &end, &room); /* Some code pages hold a letter back for its accent. */
    iconv_close(converter);
    *end = '\0';
    return size ? SIZE_MAX : (size_t)(end - out);
}
