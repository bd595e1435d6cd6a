/* One page that needs no other file, runs no script and fetches nothing. */
#include "tools/cli/reports/reports.h"

#include <inttypes.h>

enum { MAX_PICTURE_BYTES = 64 << 20 };

/* A site's own pages end in .html too, so only what a file holds counts. */
#define GENERATOR "<meta name=\"generator\" content=\"squall test\">"
const squall_output_kind squall_html_report_output = {"test report", NULL, GENERATOR};

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" GENERATOR "\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
    "'unsafe-inline'\">\n"
    "<style>\n"
    ":root { color-scheme: light dark; --failed: #e5484d; --passed: #30a46c; --skipped: #d9900d; --rule: "
    "#8884 }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 76em; margin: 2.5em auto; padding: 0 1.2em }\n"
    "* { overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6em; margin: 0 } h2 { font-size: 1.1em; margin: 0 }\n"
    "small, dt, figcaption { opacity: .7; font-size: .9em }\n"
    "section { border: 1px solid var(--rule); border-left: 4px solid var(--failed); border-radius: 6px;\n"
    "  padding: 1em 1.2em; margin: 1.4em 0 }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: .3em 1.2em; align-items: baseline }\n"
    "dd { margin: 0; font: .9em ui-monospace, monospace; white-space: pre-wrap }\n"
    ".pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(16em, 1fr)); gap: .8em }\n"
    "figure { margin: 0; max-width: 40em } img { width: 100%; display: block; image-rendering: pixelated }\n"
    "ul { list-style: none; padding: 0 } li { border-top: 1px solid var(--rule); padding: .35em 0 }\n"
    "li b { display: inline-block; width: 5.5em }\n"
    ".failed { color: var(--failed) } .passed { color: var(--passed) } .skipped { color: var(--skipped) }\n"
    "</style>\n";

static void add_base64(squall_buffer *out, squall_bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes.size; at += 3) {
        uint32_t bits = 0;
        char group[] = "====";
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < bytes.size ? bytes.data[i] : 0);
        for (size_t i = 0; i < 4 && at + i <= bytes.size; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        squall_buffer_add(out, group);
    }
}

/* Through a plain host, since these files are the run's own output. */
static void add_picture(squall_buffer *html, const char *caption, const char *path)
{
    const squall_host host = squall_host_default();
    squall_bytes png;
    if (!*path || squall_file_read(&host, path, MAX_PICTURE_BYTES, &png, NULL))
        return;
    squall_buffer_format(html,
                         "<figure><figcaption>%s</figcaption><img alt=\"%s\" src=\"data:image/png;base64,",
                         caption, caption);
    add_base64(html, png);
    squall_buffer_add(html, "\"></figure>\n");
    squall_free(&host, png.data);
}

static void add_row(squall_buffer *html, const char *label, const char *text)
{
    if (!*text)
        return;
    squall_buffer_format(html, "<dt>%s", label);
    squall_report_add_markup(html, "<dd>", text);
}

static void add_failure(squall_buffer *html, const squall_test_result *result)
{
    const squall_failure *failure = result->failure;
    squall_report_add_markup(html, "<section><h2>", result->name ? result->name : result->path);
    squall_report_add_markup(html, "</h2><small>", failure->file);
    if (failure->line)
        squall_buffer_format(html, ":%d", failure->line);
    if (result->name)
        squall_buffer_format(html, ", seed %" PRId64, result->seed);
    squall_buffer_add(html, "</small>\n<dl>");
    add_row(html, "Message", *failure->pictures[SQUALL_ACTUAL_PICTURE] ? "" : failure->message);
    add_row(html, "Expected", failure->expected);
    add_row(html, "Actual", failure->actual);
    add_row(html, "Calls", failure->traceback);
    squall_buffer_add(html, "</dl>\n<div class=\"pictures\">");
    add_picture(html, "Expected", failure->pictures[SQUALL_EXPECTED_PICTURE]);
    add_picture(html, "Actual", failure->pictures[SQUALL_ACTUAL_PICTURE]);
    add_picture(html, "Difference", failure->pictures[SQUALL_DIFFERENCE_PICTURE]);
    squall_buffer_add(html, "</div></section>\n");
}

void squall_html_report_add(squall_buffer *html, const squall_test_result *result)
{
    if (result->failure) {
        add_failure(html, result);
        return;
    }
    const char *outcome = result->skipped ? "skipped" : "passed";
    squall_buffer_format(html, "<li><b class=\"%s\">%s</b>", outcome, outcome);
    squall_report_add_markup(html, "", result->name);
    squall_report_add_markup(html, " <small>", result->path);
    if (result->skipped)
        squall_report_add_markup(html, ": ", result->skipped);
    squall_buffer_add(html, "</small>\n");
}

squall_status squall_html_report_write(const squall_test_results *results, const char *path,
                                       squall_error *error)
{
    if (results->html_failed.failed || results->html_rest.failed)
        return squall_fail_memory(error);
    squall_outfile file;
    if (squall_outfile_open(&file, &squall_html_report_output, path, error))
        return error->status;
    char totals[128];
    squall_format(totals, sizeof totals, "%zu passed, %zu failed, %zu skipped",
                  results->count - results->failed - results->skipped, results->failed, results->skipped);
    fprintf(file.stream,
            "%s<title>%s</title>\n<small>Squall tests</small><h1 "
            "class=\"%s\">%s</h1>\n%s<ul>\n%s</ul>\n</html>\n",
            head, totals, results->failed || !results->count ? "failed" : "passed", totals,
            results->html_failed.length ? results->html_failed.text : "",
            results->html_rest.length ? results->html_rest.text : "");
    return squall_outfile_commit(&file, error);
}
