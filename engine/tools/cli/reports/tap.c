#include "tools/cli/reports/reports.h"

#include <inttypes.h>
#include <string.h>

/* A line break would end the result, and a bare # could turn it into a skip. */
static bool escape_for_tap(squall_buffer *out, int32_t letter)
{
    if (letter == '#' || letter == '\\')
        squall_buffer_add(out, "\\");
    if (letter < ' ')
        squall_buffer_add(out, " ");
    return letter < ' ';
}

/* Only in ways that both YAML and the smaller language of TAP's own parser read back. */
static bool escape_for_yaml(squall_buffer *out, int32_t letter)
{
    bool is_control = letter < ' ' || (letter >= 0x7f && letter < 0xa0);
    if (letter == '"' || letter == '\\')
        squall_buffer_add(out, "\\");
    else if (letter == '\n')
        squall_buffer_add(out, "\\n");
    else if (is_control)
        squall_buffer_format(out, "\\x%02x", (unsigned)letter);
    return is_control;
}

/* That parser takes an item of a list for a map if a space follows a colon, even within quotes. */
static bool escape_for_yaml_item(squall_buffer *out, int32_t letter)
{
    if (letter != ' ' || out->failed || out->text[out->length - 1] != ':')
        return escape_for_yaml(out, letter);
    squall_buffer_add(out, "\\x20");
    return true;
}

static void add_entry(squall_buffer *out, const char *start, const char *text, squall_escaper *escape)
{
    if (!*text)
        return;
    squall_buffer_add(out, start);
    squall_report_add_text(out, "\"", text, escape);
    squall_buffer_add(out, "\"\n");
}

static void add_diagnosis(squall_buffer *out, const squall_test_result *result)
{
    const squall_failure *failure = result->failure;
    char line[sizeof failure->file + 16] = "";
    squall_buffer_add(out, "  ---\n");
    add_entry(out, "  message: ", *failure->message ? failure->message : "failed", escape_for_yaml);
    add_entry(out, "  expected: ", failure->expected, escape_for_yaml);
    add_entry(out, "  actual: ", failure->actual, escape_for_yaml);
    if (failure->line)
        squall_format(line, sizeof line, "%s:%d", failure->file, failure->line);
    add_entry(out, "  at: ", line, escape_for_yaml);
    if (result->name)
        squall_buffer_format(out, "  seed: %" PRId64 "\n", result->seed);
    if (strchr(failure->traceback, '\n'))
        squall_buffer_add(out, "  traceback:\n");
    for (const char *call = failure->traceback, *end = NULL; (end = strchr(call, '\n')); call = end + 1) {
        /* Without the colon after its line number, it seldom needs escaping. */
        const char *colon = end;
        while (colon > call && strncmp(colon, ": ", 2) != 0)
            colon--;
        squall_format(line, sizeof line, "%.*s%.*s", (int)(colon - call), call, (int)(end - colon - 1),
                      colon + 1);
        add_entry(out, "    - ", line, escape_for_yaml_item);
    }
    squall_buffer_add(out, "  ...\n");
}

void squall_tap_begin(void)
{
    puts("TAP version 13");
    fflush(stdout);
}

void squall_tap_print(const squall_host *host, size_t number, const squall_test_result *result)
{
    squall_buffer out = {.host = host};
    squall_report_add_text(&out, " - ", result->path, escape_for_tap);
    if (result->name)
        squall_report_add_text(&out, ": ", result->name, escape_for_tap);
    if (result->skipped)
        squall_report_add_text(&out, " # SKIP ", result->skipped, escape_for_tap);
    squall_buffer_add(&out, "\n");
    if (result->failure)
        add_diagnosis(&out, result);
    printf("%s %zu%s", result->failure ? "not ok" : "ok", number, out.failed ? "\n" : out.text);
    fflush(stdout);
    squall_buffer_free(&out);
}

void squall_tap_end(const squall_test_results *results)
{
    printf("1..%zu\n# %zu passed, %zu failed, %zu skipped\n", results->count,
           results->count - results->failed - results->skipped, results->failed, results->skipped);
    fflush(stdout);
}
