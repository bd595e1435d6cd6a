/* A pattern is the user's text: it is searched for the number's place, and never used as a format. */
#include "tools/cli/capture/capture.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_DIGITS = 4 };

typedef struct number_place {
    const char *start, *end; /* What the number replaces. */
    int digits;
} number_place;

/* A lone # is left alone: it is more often part of a name. */
static number_place find_place(const char *pattern)
{
    for (const char *at = squall_path_name(pattern); *at; at++) {
        size_t hashes = strspn(at, "#");
        if (hashes > 1)
            return (number_place){at, at + hashes, (int)hashes};
        if (strncmp(at, "%d", 2) == 0)
            return (number_place){at, at + 2, 1};
        if (strncmp(at, "%0", 2) == 0 && at[2] >= '1' && at[2] <= '9' && at[3] == 'd')
            return (number_place){at, at + 4, at[2] - '0'};
    }
    return (number_place){0};
}

bool squall_is_numbered(const char *pattern)
{
    return !*squall_path_name(pattern) || find_place(pattern).start;
}

bool squall_number_frame(char path[SQUALL_PATH_BYTES], const char *pattern, int64_t frame)
{
    number_place place = find_place(pattern);
    const char *joint = "";
    if (!place.start) {
        const char *name = squall_path_name(pattern);
        const char *dot = strrchr(name, '.');
        place = (number_place){dot ? dot : name + strlen(name), dot ? dot : ".png", USUAL_DIGITS};
        joint = dot ? "_" : *name ? "/" : "";
    }
    return squall_format(path, SQUALL_PATH_BYTES, "%.*s%s%0*" PRId64 "%s", (int)(place.start - pattern),
                         pattern, joint, place.digits, frame, place.end) < SQUALL_PATH_BYTES;
}
