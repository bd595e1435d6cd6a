/* A character at a time, by way of UTF-16. */
#include "platform/encoding.h"

#include "platform/windows/win32.h"

#include <stdlib.h>
#include <string.h>

enum { UNKNOWN, UTF16_LITTLE = 1200, UTF16_BIG, ISO_8859 = 28590, LONGEST_CHARACTER = 4 };

static UINT code_page(const char *name)
{
    static const struct {
        const char *name;
        UINT page;
    } named[] = {{"UTF-8", CP_UTF8},      {"UTF-16", UTF16_LITTLE}, {"UTF-16LE", UTF16_LITTLE},
                 {"UTF-16BE", UTF16_BIG}, {"KOI8-R", 20866},        {"KOI8-U", 21866}},
      numbered[] = {{"CP", 0}, {"windows-", 0}, {"ISO-8859-", ISO_8859}};
    for (size_t i = 0; i < ARRAYSIZE(named); i++)
        if (_stricmp(name, named[i].name) == 0)
            return named[i].page;
    for (size_t i = 0; i < ARRAYSIZE(numbered); i++) {
        size_t length = strlen(numbered[i].name);
        if (_strnicmp(name, numbered[i].name, length) == 0) {
            UINT page = numbered[i].page + strtoul(name + length, NULL, 10);
            return page > CP_SYMBOL && IsValidCodePage(page) ? page : UNKNOWN;
        }
    }
    return UNKNOWN;
}

typedef struct character {
    wchar_t units[2];
    int unit_count;
    size_t size; /* In the text that it came from. */
} character;

static const character meaningless = {{'?'}, 1, 1};

static wchar_t unit_at(const unsigned char *bytes, UINT page)
{
    return (wchar_t)(page == UTF16_BIG ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0]);
}

static character read_utf16(UINT page, const unsigned char *bytes, size_t size)
{
    character read = {
        {size >= 2 ? unit_at(bytes, page) : '?', size >= 4 ? unit_at(bytes + 2, page) : 0}, 1, 2};
    if (IS_SURROGATE_PAIR(read.units[0], read.units[1]))
        return (character){{read.units[0], read.units[1]}, 2, 4};
    if (IS_HIGH_SURROGATE(read.units[0]) || IS_LOW_SURROGATE(read.units[0]))
        read.units[0] = '?';
    return size >= 2 ? read : meaningless;
}

static character read_character(UINT page, const unsigned char *bytes, size_t size)
{
    if (page == UTF16_LITTLE || page == UTF16_BIG)
        return read_utf16(page, bytes, size);
    for (character read = {.size = 1}; read.size <= size && read.size <= LONGEST_CHARACTER; read.size++) {
        read.unit_count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)bytes, (int)read.size,
                                              read.units, 2);
        /* Windows fills the gaps in its own code pages with control characters. */
        bool is_gap = page < ISO_8859 && read.units[0] >= 0x80 && read.units[0] < 0xa0;
        if (read.unit_count)
            return is_gap ? meaningless : read;
    }
    return meaningless;
}

static size_t write_character(UINT page, character from, char bytes[LONGEST_CHARACTER])
{
    if (page != UTF16_LITTLE && page != UTF16_BIG)
        return (size_t)WideCharToMultiByte(page, 0, from.units, from.unit_count, bytes, LONGEST_CHARACTER,
                                           NULL, NULL);
    for (int i = 0; i < 2 * from.unit_count; i++)
        bytes[i] = (char)(from.units[i / 2] >> (i % 2 == (page == UTF16_LITTLE) ? 8 : 0));
    return 2 * (size_t)from.unit_count;
}

size_t squall_transcode(const char *from, const void *bytes, size_t size, const char *to, char *out,
                        size_t room)
{
    *out = '\0';
    UINT from_page = code_page(from), to_page = code_page(to);
    if (from_page == UNKNOWN || to_page == UNKNOWN)
        return SIZE_MAX;
    size_t at = 0, length = 0;
    if (_stricmp(from, "UTF-16") == 0 && size >= 2) {
        from_page = unit_at(bytes, UTF16_BIG) == 0xfeff ? UTF16_BIG : UTF16_LITTLE;
        at = unit_at(bytes, from_page) == 0xfeff ? 2 : 0;
    }
    while (at < size) {
        character read = read_character(from_page, (const unsigned char *)bytes + at, size - at);
        char written[LONGEST_CHARACTER];
        size_t count = write_character(to_page, read, written);
        if (length + count >= room)
            return SIZE_MAX;
        memcpy(out + length, written, count);
        out[length += count] = '\0';
        at += read.size;
    }
    return length;
}
