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
    if (!squall_starts_with(at, word))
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
    size_t digits = take_number(&text, &hour);
    if (digits == 4) { /* 0015 */
        minute = hour % 100;
        hour /= 100;
        take_word(&text, "h");
    } else if (digits == 0 || digits > 2) {
        return false;
    } else if (take_word(&text, ":") || (take_word(&text, "h") && !at_end(text))) {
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

bool squall_explain_comma(const char *text, size_t at, char *advice, size_t size)
{
    static const char digits[] = "0123456789";
    if (at == 0 || text[at] != ',' || !strspn(text + at - 1, digits) || !strspn(text + at + 1, digits))
        return false;
    while (at > 0 && strchr("0123456789,.", text[at - 1]))
        at--;
    const char *typed = text + at;
    int length = (int)strspn(typed, "0123456789,.");
    while (!strspn(typed + length - 1, digits))
        length--;
    /* Both readings: with commas between thousands, and with a decimal comma and points between thousands. */
    char grouped[32] = "";
    char decimal[32] = "";
    bool may_group = typed[0] != '0' && strspn(typed, digits) <= 3;
    for (int i = 0; i < length && i + 1 < (int)sizeof grouped; i++) {
        may_group &= typed[i] != ',' || (strspn(typed + i + 1, digits) == 3 && !strchr(grouped, '.'));
        if (typed[i] != ',')
            grouped[strlen(grouped)] = typed[i];
        if (typed[i] != '.')
            decimal[strlen(decimal)] = (char)(typed[i] == ',' ? '.' : typed[i]);
    }
    double number = 0;
    bool may_be_decimal = squall_parse_number(decimal, &number) && !(may_group && strchr(grouped, '.'));
    if (may_group && may_be_decimal)
        squall_format(advice, size, "%.*s could be %s or %.15g; write the one that you mean", length, typed,
                      grouped, number);
    else if (may_group)
        squall_format(advice, size, "%.*s has commas between its thousands; write %s", length, typed,
                      grouped);
    else if (may_be_decimal)
        squall_format(advice, size, "%.*s has a decimal comma; write %.15g", length, typed, number);
    return may_group || may_be_decimal;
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

/* "21 June 2026" or "June 21, 2026". It and the next return the number of the year's digits, or 0. */
static size_t take_worded_date(const char *text, squall_day *day)
{
    bool month_first = take_month(&text, &day->month);
    if (!take_number(&text, &day->day) || (!month_first && !take_month(&text, &day->month)))
        return 0;
    take_word(&text, ",");
    size_t year_digits = take_number(&text, &day->year);
    return at_end(text) ? year_digits : 0;
}

/* With slashes or dots, only a long first number shows that the year comes first. */
static size_t take_numbered_date(const char *text, squall_day *day)
{
    size_t year_digits = take_number(&text, &day->year);
    const char mark[] = {text[0], '\0'};
    bool whole = text[0] && strchr(year_digits > 2 ? "-/." : "-", text[0]) && take_word(&text, mark) &&
                 take_number(&text, &day->month) && take_word(&text, mark) && take_number(&text, &day->day) &&
                 day->day < 1000 && at_end(text);
    return whole ? year_digits : 0;
}

squall_status squall_parse_date(const char *text, const squall_calendar *calendar, squall_day *day,
                                squall_error *error)
{
    squall_day found = {0};
    size_t year_digits = take_numbered_date(text, &found);
    year_digits = year_digits ? year_digits : take_worded_date(text, &found);
    if (!year_digits || !found.month || !found.day)
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "\"%s\" is not a date that reads one way; write year-month-day, as in 2026-06-21",
                           text);
    /* A calendar of a zone's own starts at the year 1. On Earth's, 21-06-26 is most likely in 2021 or 2026.
     */
    if (calendar && calendar->months.count == 0 && year_digits <= 2)
        return squall_fail(
            error, SQUALL_BAD_VALUE,
            "\"%s\" is ambiguous; write year-month-day with all four digits of the year, as in 2026-06-21",
            text);
    if (calendar && !squall_calendar_has(calendar, found, error))
        return SQUALL_BAD_VALUE;
    *day = found;
    return SQUALL_OK;
}

/* Those of CSS Color Level 4. */
static const struct {
    const char *name;
    unsigned long value;
} color_names[] = {
    /* clang-format off */
    {"aliceblue", 0xf0f8ff}, {"antiquewhite", 0xfaebd7}, {"aqua", 0x00ffff}, {"aquamarine", 0x7fffd4},
    {"azure", 0xf0ffff}, {"beige", 0xf5f5dc}, {"bisque", 0xffe4c4}, {"black", 0x000000},
    {"blanchedalmond", 0xffebcd}, {"blue", 0x0000ff}, {"blueviolet", 0x8a2be2}, {"brown", 0xa52a2a},
    {"burlywood", 0xdeb887}, {"cadetblue", 0x5f9ea0}, {"chartreuse", 0x7fff00}, {"chocolate", 0xd2691e},
    {"coral", 0xff7f50}, {"cornflowerblue", 0x6495ed}, {"cornsilk", 0xfff8dc}, {"crimson", 0xdc143c},
    {"cyan", 0x00ffff}, {"darkblue", 0x00008b}, {"darkcyan", 0x008b8b}, {"darkgoldenrod", 0xb8860b},
    {"darkgray", 0xa9a9a9}, {"darkgreen", 0x006400}, {"darkgrey", 0xa9a9a9}, {"darkkhaki", 0xbdb76b},
    {"darkmagenta", 0x8b008b}, {"darkolivegreen", 0x556b2f}, {"darkorange", 0xff8c00},
    {"darkorchid", 0x9932cc}, {"darkred", 0x8b0000}, {"darksalmon", 0xe9967a}, {"darkseagreen", 0x8fbc8f},
    {"darkslateblue", 0x483d8b}, {"darkslategray", 0x2f4f4f}, {"darkslategrey", 0x2f4f4f},
    {"darkturquoise", 0x00ced1}, {"darkviolet", 0x9400d3}, {"deeppink", 0xff1493}, {"deepskyblue", 0x00bfff},
    {"dimgray", 0x696969}, {"dimgrey", 0x696969}, {"dodgerblue", 0x1e90ff}, {"firebrick", 0xb22222},
    {"floralwhite", 0xfffaf0}, {"forestgreen", 0x228b22}, {"fuchsia", 0xff00ff}, {"gainsboro", 0xdcdcdc},
    {"ghostwhite", 0xf8f8ff}, {"gold", 0xffd700}, {"goldenrod", 0xdaa520}, {"gray", 0x808080},
    {"green", 0x008000}, {"greenyellow", 0xadff2f}, {"grey", 0x808080}, {"honeydew", 0xf0fff0},
    {"hotpink", 0xff69b4}, {"indianred", 0xcd5c5c}, {"indigo", 0x4b0082}, {"ivory", 0xfffff0},
    {"khaki", 0xf0e68c}, {"lavender", 0xe6e6fa}, {"lavenderblush", 0xfff0f5}, {"lawngreen", 0x7cfc00},
    {"lemonchiffon", 0xfffacd}, {"lightblue", 0xadd8e6}, {"lightcoral", 0xf08080}, {"lightcyan", 0xe0ffff},
    {"lightgoldenrodyellow", 0xfafad2}, {"lightgray", 0xd3d3d3}, {"lightgreen", 0x90ee90},
    {"lightgrey", 0xd3d3d3}, {"lightpink", 0xffb6c1}, {"lightsalmon", 0xffa07a}, {"lightseagreen", 0x20b2aa},
    {"lightskyblue", 0x87cefa}, {"lightslategray", 0x778899}, {"lightslategrey", 0x778899},
    {"lightsteelblue", 0xb0c4de}, {"lightyellow", 0xffffe0}, {"lime", 0x00ff00}, {"limegreen", 0x32cd32},
    {"linen", 0xfaf0e6}, {"magenta", 0xff00ff}, {"maroon", 0x800000}, {"mediumaquamarine", 0x66cdaa},
    {"mediumblue", 0x0000cd}, {"mediumorchid", 0xba55d3}, {"mediumpurple", 0x9370db},
    {"mediumseagreen", 0x3cb371}, {"mediumslateblue", 0x7b68ee}, {"mediumspringgreen", 0x00fa9a},
    {"mediumturquoise", 0x48d1cc}, {"mediumvioletred", 0xc71585}, {"midnightblue", 0x191970},
    {"mintcream", 0xf5fffa}, {"mistyrose", 0xffe4e1}, {"moccasin", 0xffe4b5}, {"navajowhite", 0xffdead},
    {"navy", 0x000080}, {"oldlace", 0xfdf5e6}, {"olive", 0x808000}, {"olivedrab", 0x6b8e23},
    {"orange", 0xffa500}, {"orangered", 0xff4500}, {"orchid", 0xda70d6}, {"palegoldenrod", 0xeee8aa},
    {"palegreen", 0x98fb98}, {"paleturquoise", 0xafeeee}, {"palevioletred", 0xdb7093},
    {"papayawhip", 0xffefd5}, {"peachpuff", 0xffdab9}, {"peru", 0xcd853f}, {"pink", 0xffc0cb},
    {"plum", 0xdda0dd}, {"powderblue", 0xb0e0e6}, {"purple", 0x800080}, {"rebeccapurple", 0x663399},
    {"red", 0xff0000}, {"rosybrown", 0xbc8f8f}, {"royalblue", 0x4169e1}, {"saddlebrown", 0x8b4513},
    {"salmon", 0xfa8072}, {"sandybrown", 0xf4a460}, {"seagreen", 0x2e8b57}, {"seashell", 0xfff5ee},
    {"sienna", 0xa0522d}, {"silver", 0xc0c0c0}, {"skyblue", 0x87ceeb}, {"slateblue", 0x6a5acd},
    {"slategray", 0x708090}, {"slategrey", 0x708090}, {"snow", 0xfffafa}, {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4}, {"tan", 0xd2b48c}, {"teal", 0x008080}, {"thistle", 0xd8bfd8},
    {"tomato", 0xff6347}, {"turquoise", 0x40e0d0}, {"violet", 0xee82ee}, {"wheat", 0xf5deb3},
    {"white", 0xffffff}, {"whitesmoke", 0xf5f5f5}, {"yellow", 0xffff00}, {"yellowgreen", 0x9acd32},
    /* clang-format on */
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
    /* "Light green" is lightgreen. */
    char name[32] = "";
    for (size_t from = 0, to = 0; text[from] && to + 1 < sizeof name; from++)
        if (!strchr(" -_", text[from]))
            name[to++] = text[from];
    squall_suggestion suggestion = {.typed = name};
    unsigned long value = 0;
    bool found = take_hex_color(text, &value);
    for (size_t i = 0; !found && i < SQUALL_COUNT(color_names); i++) {
        found = squall_same_name(name, color_names[i].name);
        value = color_names[i].value;
        squall_suggestion_offer(&suggestion, color_names[i].name);
    }
    if (!found)
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "\"%s\" is not a colour such as \"#ff8800\", %s or [1, 0.5, 0]", text,
                           suggestion.best ? suggestion.best : "orange");
    *color = squall_color_from_srgb((squall_color){
        (float)(value >> 16) / 255, (float)(value >> 8 & 255) / 255, (float)(value & 255) / 255});
    return SQUALL_OK;
}
