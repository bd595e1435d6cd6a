/* Times, dates and colours, in the spellings that people use. What could mean two things is refused. */
#include "base/text.h"
#include "content/climate.h"
#include "content/values.h"

#include <stdlib.h>
#include <string.h>

/* Each take_ function moves past what it matches, and past any spaces before it. */
static bool take_word(const char **text, const char *word)
{
    const char *at = *text + strspn(*text, " ");
    if (strncasecmp(at, word, strlen(word)) != 0)
        return false;
    *text = at + strlen(word);
    return true;
}

/* Returns how many digits it took, or 0. */
static size_t take_number(const char **text, int *number)
{
    const char *at = *text + strspn(*text, " ");
    size_t digits = strspn(at, "0123456789");
    if (digits == 0 || digits > 6)
        return 0;
    *number = (int)strtol(at, NULL, 10);
    *text = at + digits;
    return digits;
}

static bool at_end(const char *text)
{
    return text[strspn(text, " ")] == '\0';
}

static bool take_clock_time(const char *text, int *seconds)
{
    int hour = 0;
    int minute = 0;
    int second = 0;
    if (!take_number(&text, &hour))
        return false;
    if (take_word(&text, ":") || (take_word(&text, "h") && !at_end(text))) {
        if (take_number(&text, &minute) != 2 || (take_word(&text, ":") && take_number(&text, &second) != 2))
            return false;
    }
    bool morning = take_word(&text, "am") || take_word(&text, "a.m.");
    bool evening = !morning && (take_word(&text, "pm") || take_word(&text, "p.m."));
    if ((morning || evening) && (hour < 1 || hour > 12))
        return false;
    if (morning || evening)
        hour = hour % 12 + (evening ? 12 : 0);
    if (!at_end(text) || minute > 59 || second > 59 || hour * 3600LL + minute * 60 + second > 86400)
        return false;
    *seconds = (hour * 3600 + minute * 60 + second) % 86400;
    return true;
}

squall_status squall_parse_time(const char *text, int *seconds, squall_error *error)
{
    if (squall_same_name(text, "noon") || squall_same_name(text, "midnight"))
        *seconds = squall_same_name(text, "noon") ? 12 * 3600 : 0;
    else if (!take_clock_time(text, seconds))
        return squall_fail(error, SQUALL_BAD_VALUE, "\"%s\" is not a time of day such as 18:30 or 6:30 pm",
                           text);
    return SQUALL_OK;
}

static bool take_month(const char **text, int *month)
{
    for (int number = 1; number <= 12; number++) {
        const char *name = squall_calendar_month_name(&(squall_calendar){0}, number);
        char brief[4];
        squall_format(brief, sizeof brief, "%.3s", name);
        if (take_word(text, name) || take_word(text, brief)) {
            *month = number;
            return true;
        }
    }
    return false;
}

/* "21 June 2026" or "June 21, 2026". */
static bool take_worded_date(const char *text, squall_day *day)
{
    bool month_first = take_month(&text, &day->month);
    if (!take_number(&text, &day->day) || (!month_first && !take_month(&text, &day->month)))
        return false;
    take_word(&text, ",");
    return take_number(&text, &day->year) && at_end(text);
}

/* With slashes or dots, only a long first number shows that the year comes first. */
static bool take_numbered_date(const char *text, squall_day *day)
{
    size_t year_digits = take_number(&text, &day->year);
    const char mark[] = {text[0], '\0'};
    if (!year_digits || !text[0] || !strchr(year_digits > 2 ? "-/." : "-", text[0]))
        return false;
    return take_word(&text, mark) && take_number(&text, &day->month) && take_word(&text, mark) &&
           take_number(&text, &day->day) && day->day < 1000 && at_end(text);
}

squall_status squall_parse_date(const char *text, squall_day *day, squall_error *error)
{
    squall_day found = {0};
    if (!(take_numbered_date(text, &found) || take_worded_date(text, &found)) || !found.month || !found.day)
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "\"%s\" is not a date that reads one way; write year-month-day, as in 2026-06-21",
                           text);
    *day = found;
    return SQUALL_OK;
}

/* As in CSS. */
static const struct {
    const char *name;
    unsigned long value;
} color_names[] = {
    {"aqua", 0x00ffff},      {"beige", 0xf5f5dc},    {"black", 0x000000},     {"blue", 0x0000ff},
    {"brown", 0xa52a2a},     {"coral", 0xff7f50},    {"crimson", 0xdc143c},   {"cyan", 0x00ffff},
    {"darkblue", 0x00008b},  {"darkgray", 0xa9a9a9}, {"darkgreen", 0x006400}, {"darkgrey", 0xa9a9a9},
    {"darkred", 0x8b0000},   {"fuchsia", 0xff00ff},  {"gold", 0xffd700},      {"gray", 0x808080},
    {"green", 0x008000},     {"grey", 0x808080},     {"indigo", 0x4b0082},    {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c},     {"lavender", 0xe6e6fa}, {"lightblue", 0xadd8e6}, {"lightgray", 0xd3d3d3},
    {"lightgrey", 0xd3d3d3}, {"lime", 0x00ff00},     {"magenta", 0xff00ff},   {"maroon", 0x800000},
    {"navy", 0x000080},      {"olive", 0x808000},    {"orange", 0xffa500},    {"pink", 0xffc0cb},
    {"purple", 0x800080},    {"red", 0xff0000},      {"salmon", 0xfa8072},    {"silver", 0xc0c0c0},
    {"skyblue", 0x87ceeb},   {"tan", 0xd2b48c},      {"teal", 0x008080},      {"turquoise", 0x40e0d0},
    {"violet", 0xee82ee},    {"white", 0xffffff},    {"yellow", 0xffff00},
};

static bool take_hex_color(const char *text, unsigned long *value)
{
    bool marked = take_word(&text, "#") || take_word(&text, "0x");
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (!at_end(text + digits) || (digits != 6 && !(digits == 3 && marked)))
        return false;
    *value = strtoul(text, NULL, 16);
    if (digits == 3)
        *value = ((*value & 0xf00) << 8 | (*value & 0xf0) << 4 | (*value & 0xf)) * 0x11;
    return true;
}

squall_status squall_parse_color(const char *text, squall_color *color, squall_error *error)
{
    unsigned long value = 0;
    bool found = take_hex_color(text, &value);
    for (size_t i = 0; !found && i < SQUALL_COUNT(color_names); i++) {
        found = squall_same_name(text, color_names[i].name);
        value = color_names[i].value;
    }
    if (!found)
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "\"%s\" is not a colour such as \"#ff8800\", orange or [1, 0.5, 0]", text);
    *color = squall_color_from_srgb((squall_color){
        (float)(value >> 16) / 255, (float)(value >> 8 & 255) / 255, (float)(value & 255) / 255});
    return SQUALL_OK;
}
