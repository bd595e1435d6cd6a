#include "tools/cli/reports/reports.h"

#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* A script's text may be any bytes, and a long one is cut anywhere. A report is always UTF-8. */
void squall_report_add_text(squall_buffer *out, const char *markup, const char *text, squall_escaper *escape)
{
    squall_buffer_add(out, markup);
    for (const char *at = text; *at;) {
        int32_t letter = 0;
        size_t length = squall_utf8_decode(at, &letter);
        if (!length || letter == 0xfffe || letter == 0xffff)
            squall_buffer_add(out, REPLACEMENT_CHARACTER);
        else if (!escape(out, letter))
            squall_buffer_add_bytes(out, at, length);
        at += length ? length : 1;
    }
}

static bool escape_for_xml(squall_buffer *out, int32_t letter)
{
    bool is_markup = letter < 0x80 && strchr("<>&\"\t\n\r", letter);
    if (is_markup)
        squall_buffer_format(out, "&#%d;", (int)letter);
    else if (letter < ' ')
        squall_buffer_add(out, REPLACEMENT_CHARACTER);
    return is_markup || letter < ' ';
}

void squall_report_add_markup(squall_buffer *out, const char *markup, const char *text)
{
    squall_report_add_text(out, markup, text, escape_for_xml);
}

squall_test_results squall_test_results_none(const squall_host *host)
{
    return (squall_test_results){.xml.host = host, .html_failed.host = host, .html_rest.host = host};
}

void squall_test_results_add(squall_test_results *results, const squall_test_result *result, bool with_html)
{
    results->count++;
    results->failed += result->failure != NULL;
    results->skipped += result->skipped != NULL;
    squall_junit_add(&results->xml, result);
    if (with_html)
        squall_html_report_add(result->failure ? &results->html_failed : &results->html_rest, result);
}

static void append(squall_buffer *to, const squall_buffer *from)
{
    squall_buffer_add(to, from->length ? from->text : "");
    to->failed |= from->failed;
}

void squall_test_results_merge(squall_test_results *all, const squall_test_results *some)
{
    all->count += some->count;
    all->failed += some->failed;
    all->skipped += some->skipped;
    append(&all->xml, &some->xml);
    append(&all->html_failed, &some->html_failed);
    append(&all->html_rest, &some->html_rest);
}

void squall_test_results_free(squall_test_results *results)
{
    squall_buffer_free(&results->xml);
    squall_buffer_free(&results->html_failed);
    squall_buffer_free(&results->html_rest);
}
