#include "tools/cli/test_report.h"

#include <inttypes.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* Adds what stands for a character and returns true, if a format cannot hold it as it is. */
typedef bool escaper(squall_buffer *out, wchar_t letter);

/* A script's text may be any bytes, and a long one is cut anywhere. A report is always UTF-8. */
static void add_text(squall_buffer *out, const char *markup, const char *text, escaper *escape)
{
    squall_buffer_add(out, markup);
    for (const char *at = text; *at;) {
        wchar_t letter = 0;
        size_t length = squall_utf8_decode(at, &letter);
        if (!length || letter == 0xfffe || letter == 0xffff)
            squall_buffer_add(out, REPLACEMENT_CHARACTER);
        else if (!escape(out, letter))
            squall_buffer_add_bytes(out, at, length);
        at += length ? length : 1;
    }
}

/* ---- TAP ---- */

/* A line break would end the result, and a bare # could turn it into a skip. */
static bool escape_for_tap(squall_buffer *out, wchar_t letter)
{
    if (letter == '#' || letter == '\\')
        squall_buffer_add(out, "\\");
    if (letter < ' ')
        squall_buffer_add(out, " ");
    return letter < ' ';
}

/* Only in ways that both YAML and the smaller language of TAP's own parser read back. */
static bool escape_for_yaml(squall_buffer *out, wchar_t letter)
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
static bool escape_for_yaml_item(squall_buffer *out, wchar_t letter)
{
    if (letter != ' ' || out->failed || out->text[out->length - 1] != ':')
        return escape_for_yaml(out, letter);
    squall_buffer_add(out, "\\x20");
    return true;
}

static void add_entry(squall_buffer *out, const char *start, const char *text, escaper *escape)
{
    if (!*text)
        return;
    squall_buffer_add(out, start);
    add_text(out, "\"", text, escape);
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

static void print_result(const squall_test_report *report, const squall_test_result *result)
{
    squall_buffer out = {.host = report->cases.host};
    add_text(&out, " - ", result->path, escape_for_tap);
    if (result->name)
        add_text(&out, ": ", result->name, escape_for_tap);
    if (result->skipped)
        add_text(&out, " # SKIP ", result->skipped, escape_for_tap);
    squall_buffer_add(&out, "\n");
    if (result->failure)
        add_diagnosis(&out, result);
    printf("%s %zu%s", result->failure ? "not ok" : "ok", report->count, out.failed ? "\n" : out.text);
    fflush(stdout);
    squall_buffer_free(&out);
}

/* ---- JUnit ---- */

/* Much else is called .xml, so only what a file holds counts. */
const squall_output_kind squall_junit_output = {"JUnit report", NULL, "<testsuite"};

static bool escape_for_xml(squall_buffer *out, wchar_t letter)
{
    bool is_markup = letter < 0x80 && strchr("<>&\"\t\n\r", letter);
    if (is_markup)
        squall_buffer_format(out, "&#%d;", (int)letter);
    else if (letter < ' ')
        squall_buffer_add(out, REPLACEMENT_CHARACTER);
    return is_markup || letter < ' ';
}

static void add_xml(squall_buffer *xml, const char *markup, const char *text)
{
    add_text(xml, markup, text, escape_for_xml);
}

static void add_case(squall_buffer *xml, const squall_test_result *result)
{
    const squall_failure *failure = result->failure;
    add_xml(xml, "    <testcase classname=\"", result->path);
    add_xml(xml, "\" name=\"", result->name ? result->name : result->path);
    if (failure) {
        squall_error whole;
        squall_failure_report(failure, &whole);
        add_xml(xml, "\"><failure message=\"", failure->message);
        add_xml(xml, "\">", whole.message);
        squall_buffer_format(xml, "\nseed: %" PRId64 "</failure></testcase>\n", result->seed);
    } else if (result->skipped) {
        add_xml(xml, "\"><skipped message=\"", result->skipped);
        squall_buffer_add(xml, "\"/></testcase>\n");
    } else {
        squall_buffer_add(xml, "\"/>\n");
    }
}

static squall_status write_junit(const squall_test_report *report, const char *path, squall_error *error)
{
    if (report->cases.failed)
        return squall_fail_memory(error);
    squall_outfile file;
    if (squall_outfile_open(&file, &squall_junit_output, path, error) != SQUALL_OK)
        return error->status;
    fprintf(file.stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"squall\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n"
            "%s  </testsuite>\n</testsuites>\n",
            report->count, report->failed, report->skipped, report->count ? report->cases.text : "");
    return squall_outfile_commit(&file, error);
}

/* ---- Both ---- */

void squall_test_report_begin(squall_test_report *report, const squall_host *host)
{
    *report = (squall_test_report){.cases.host = host};
    puts("TAP version 13");
    fflush(stdout);
}

void squall_test_report_add(void *user, const squall_test_result *result)
{
    squall_test_report *report = user;
    report->count++;
    report->failed += result->failure != NULL;
    report->skipped += result->skipped != NULL;
    print_result(report, result);
    add_case(&report->cases, result);
}

squall_status squall_test_report_end(squall_test_report *report, const char *junit_path, squall_error *error)
{
    printf("1..%zu\n# %zu passed, %zu failed, %zu skipped\n", report->count,
           report->count - report->failed - report->skipped, report->failed, report->skipped);
    fflush(stdout);
    squall_status status = junit_path ? write_junit(report, junit_path, error) : SQUALL_OK;
    squall_buffer_free(&report->cases);
    return status;
}
