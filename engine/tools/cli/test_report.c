#include "tools/cli/test_report.h"

#include "tools/common/outfile.h"

#include <inttypes.h>
#include <string.h>

/* ---- TAP ---- */

/* A line break would end the result, and a bare # could turn it into a skip. */
static void print_tap_text(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '#' || *at == '\\')
            putchar('\\');
        putchar(*at < ' ' ? ' ' : *at);
    }
}

static void add_entry(squall_buffer *yaml, const char *start, const char *text)
{
    if (!*text)
        return;
    squall_buffer_add(yaml, start);
    squall_buffer_add_quoted(yaml, text);
    squall_buffer_add(yaml, "\n");
}

static void print_diagnosis(const squall_host *host, const squall_test_result *result)
{
    const squall_failure *failure = result->failure;
    squall_buffer yaml = {.host = host};
    char line[sizeof failure->file + 16] = "";
    add_entry(&yaml, "  message: ", failure->message);
    add_entry(&yaml, "  expected: ", failure->expected);
    add_entry(&yaml, "  actual: ", failure->actual);
    if (failure->line)
        squall_format(line, sizeof line, "%s:%d", failure->file, failure->line);
    add_entry(&yaml, "  at: ", line);
    if (result->name)
        squall_buffer_format(&yaml, "  seed: %" PRId64 "\n", result->seed);
    if (*failure->traceback)
        squall_buffer_add(&yaml, "  traceback:\n");
    for (const char *call = failure->traceback, *end = NULL; (end = strchr(call, '\n')); call = end + 1) {
        squall_format(line, sizeof line, "%.*s", (int)(end - call), call);
        add_entry(&yaml, "    - ", line);
    }
    printf("  ---\n%s  ...\n", yaml.failed || !yaml.text ? "" : yaml.text);
    squall_buffer_free(&yaml);
}

static void print_result(const squall_test_report *report, const squall_test_result *result)
{
    printf("%s %zu - ", result->failure ? "not ok" : "ok", report->count);
    print_tap_text(result->path);
    if (result->name) {
        fputs(": ", stdout);
        print_tap_text(result->name);
    }
    if (result->skipped) {
        fputs(" # SKIP ", stdout);
        print_tap_text(result->skipped);
    }
    putchar('\n');
    if (result->failure)
        print_diagnosis(report->cases.host, result);
    fflush(stdout);
}

/* ---- JUnit ---- */

/* The length of the UTF-8 character at `at`, or 0 when XML cannot hold what is there. */
static size_t xml_character_length(const char *at)
{
    wchar_t letter = 0;
    size_t length = squall_read_letter(at, &letter);
    return letter < ' ' || letter == 0xfffe || letter == 0xffff || letter > 0x10ffff ? 0 : length;
}

static void add_xml(squall_buffer *xml, const char *markup, const char *text)
{
    squall_buffer_add(xml, markup);
    for (const char *at = text; *at;) {
        size_t length = xml_character_length(at);
        if (strchr("<>&\"\t\n\r", *at))
            squall_buffer_format(xml, "&#%d;", *at);
        else if (length)
            squall_buffer_add_bytes(xml, at, length);
        else
            squall_buffer_add(xml, "&#xfffd;");
        at += length ? length : 1;
    }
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
    if (squall_outfile_open(&file, path, error) != SQUALL_OK)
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
