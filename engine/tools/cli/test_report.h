/* The results of `squall test`: TAP on stdout as they come, and JUnit's XML at the end. */
#pragma once

#include "base/text.h"
#include "tools/common/outfile.h"
#include "tools/script/tests.h"

typedef struct squall_test_report {
    size_t count, failed, skipped;
    squall_buffer cases; /* The XML of each test. */
} squall_test_report;

extern const squall_output_kind squall_junit_output;

void squall_test_report_begin(squall_test_report *report, const squall_host *host);
/* Fits squall_test_run.report, with the report as `user`. */
void squall_test_report_add(void *user, const squall_test_result *result);
/* Prints the plan and the totals, writes the XML if there is a path for it, and frees the report. */
squall_status squall_test_report_end(squall_test_report *report, const char *junit_path, squall_error *error);
