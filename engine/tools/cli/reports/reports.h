/* The results of `squall test`: TAP on stdout as they come, and JUnit's XML and a web page at the end. */
#pragma once

#include "base/text.h"
#include "tools/common/outfile.h"
#include "tools/script/tests.h"

/* Of some tests. Start one with squall_test_results_none(). */
typedef struct squall_test_results {
    size_t count, failed, skipped;
    squall_buffer xml;                    /* Each test's element. */
    squall_buffer html_failed, html_rest; /* Likewise. */
} squall_test_results;

/* results.c */
squall_test_results squall_test_results_none(const squall_host *host);
void squall_test_results_add(squall_test_results *results, const squall_test_result *result, bool with_html);
void squall_test_results_merge(squall_test_results *all, const squall_test_results *some);
void squall_test_results_free(squall_test_results *results);

/* Adds what stands for a character and returns true, if a format cannot hold it as it is. */
typedef bool squall_escaper(squall_buffer *out, int32_t letter);
/* Adds `markup` as it is, and then `text` as text. */
void squall_report_add_text(squall_buffer *out, const char *markup, const char *text, squall_escaper *escape);
/* The same, for XML and HTML. */
void squall_report_add_markup(squall_buffer *out, const char *markup, const char *text);

/* tap.c */
void squall_tap_begin(void);
void squall_tap_print(const squall_host *host, size_t number, const squall_test_result *result);
void squall_tap_end(const squall_test_results *results);

/* junit.c */
extern const squall_output_kind squall_junit_output;
void squall_junit_add(squall_buffer *xml, const squall_test_result *result);
squall_status squall_junit_write(const squall_test_results *results, const char *path, squall_error *error);

/* html.c */
extern const squall_output_kind squall_html_report_output;
void squall_html_report_add(squall_buffer *html, const squall_test_result *result);
squall_status squall_html_report_write(const squall_test_results *results, const char *path,
                                       squall_error *error);
