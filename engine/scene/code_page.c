#include "scene/code_page.h"

#include "base/text.h"

#include <errno.h>

bool squall_code_page_open(int number, iconv_t *code_page)
{
    char name[16];
    squall_format(name, sizeof name, "CP%d", number);
    *code_page = iconv_open("UTF-8", name);
    return (intptr_t)*code_page != -1;
}

bool squall_code_page_decode(iconv_t code_page, const void *bytes, size_t size, char name[SQUALL_PATH_BYTES])
{
    char *from = (char *)bytes;
    size_t room = SQUALL_PATH_BYTES - 1;
    while (size && iconv(code_page, &from, &size, &name, &room) == (size_t)-1 && errno != E2BIG && room) {
        *name++ = '?';
        room--;
        from++;
        size--;
    }
    iconv(code_page, NULL, NULL, &name, &room); /* Some code pages hold a letter back for its accent. */
    *name = '\0';
    return size == 0;
}
