#include "tools/cli/reports/reports.h"

#include <inttypes.h>

/* Much else is called .xml, so only what a file holds counts. */
const squall_output_kind squall_junit_output = {"JUnit report", NULL, "<testsuite"};

void squall_junit_add(squall_buffer *xml, const squall_test_result *result)
{
    const squall_failure *failure = result->failure;
    squall_report_add_markup(xml, "    <testcase classname=\"", result->path);
    squall_report_add_markup(xml, "\" name=\"", result->name ? result->name : result->path);
    if (failure) {
        squall_error whole;
        squall_failure_report(failure, &whole);
        squall_report_add_markup(xml, "\"><failure message=\"", failure->message);
        squall_report_add_markup(xml, "\">", whole.message);
        squall_buffer_format(xml, "\nseed: %" PRId64 "</failure></testcase>\n", result->seed);
    } else if (result->skipped) {
        squall_report_add_markup(xml, "\"><skipped message=\"", result->skipped);
        squall_buffer_add(xml, "\"/></testcase>\n");
    } else {
        squall_buffer_add(xml, "\"/>\n");
    }
}

squall_status squall_junit_write(const squall_test_results *results, const char *path, squall_error *error)
{
    if (results->xml.failed)
        return squall_fail_memory(error);
    squall_outfile file;
    if (squall_outfile_open(&file, &squall_junit_output, path, error) != SQUALL_OK)
        return error->status;
    fprintf(file.stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"squall\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n"
            "%s  </testsuite>\n</testsuites>\n",
            results->count, results->failed, results->skipped, results->count ? results->xml.text : "");
    return squall_outfile_commit(&file, error);
}
