#include "base/text.h"
#include "content/node.h"

/* A file of the wrong kind can have a problem on every line; past this many they are only counted. */
enum { MOST_KEPT = 200 };

void squall_problem_add(squall_problems *problems, squall_status status, const squall_node *at,
                        const char *format, ...)
{
    size_t *count = status ? &problems->error_count : &problems->warning_count;
    if (++*count > MOST_KEPT)
        return;
    char message[768];
    SQUALL_FORMAT_ARGUMENTS(message, format);

    squall_arena *arena = problems->scratch ? problems->scratch : problems->arena;
    squall_problem *problem = squall_arena_alloc(arena, 1, sizeof *problem);
    const char *kept =
        squall_arena_format(arena, "%s%s", message, *count == MOST_KEPT ? " (any more are not listed)" : "");
    problems->arena->failed |= !problem || !kept;
    if (!problem || !kept)
        return;
    *problem =
        (squall_problem){status, kept, at ? at->source : NULL, at ? at->start : 0, at ? at->end : 0, NULL};
    *(problems->last ? &problems->last->next : &problems->first) = problem;
    problems->last = problem;
}

squall_line_column squall_source_locate(const squall_source *source, size_t offset)
{
    squall_line_column place = {1, 1};
    for (size_t i = 0; i < offset && i < source->length; i++) {
        char letter = source->text[i];
        if (letter == '\n' || (letter == '\r' && source->text[i + 1] != '\n'))
            place = (squall_line_column){place.line + 1, 1};
        else if ((letter & 0xc0) != 0x80)
            place.column++;
    }
    return place;
}

void squall_problem_describe(const squall_problem *problem, char *text, size_t size)
{
    const char *severity = problem->status ? "error" : "warning";
    if (!problem->source) {
        squall_format(text, size, "%s: %s", severity, problem->message);
        return;
    }
    squall_line_column place = squall_source_locate(problem->source, problem->start);
    squall_format(text, size, "%s:%zu:%zu: %s: %s", problem->source->path, place.line, place.column, severity,
                  problem->message);
}

squall_status squall_problems_report(const squall_problems *problems, squall_error *error)
{
    const squall_host *host = problems->arena->host;
    if (problems->arena->failed) {
        squall_error lack;
        if (problems->arena->full)
            squall_error_set(&lack, SQUALL_TOO_BIG, "the files describe more than the limit of %zu MB",
                             problems->arena->limit >> 20);
        else
            (void)squall_fail_memory(&lack);
        squall_log(host, SQUALL_LOG_ERROR, "error: %s", lack.message);
        return squall_fail(error, lack.status, "%s", lack.message);
    }
    squall_status first = SQUALL_OK;
    for (const squall_problem *problem = problems->first; problem; problem = problem->next) {
        char line[sizeof error->message];
        squall_problem_describe(problem, line, sizeof line);
        squall_log(host, problem->status ? SQUALL_LOG_ERROR : SQUALL_LOG_WARNING, "%s", line);
        if (problem->status && !first)
            first = squall_fail(error, problem->status, "%s", problem->source ? line : problem->message);
    }
    return first;
}

void squall_node_warn(const squall_host *host, const squall_node *at, const char *format, ...)
{
    char message[768];
    SQUALL_FORMAT_ARGUMENTS(message, format);

    char line[1024];
    squall_problem problem = {
        .message = message, .source = at ? at->source : NULL, .start = at ? at->start : 0};
    squall_problem_describe(&problem, line, sizeof line);
    squall_log(host, SQUALL_LOG_WARNING, "%s", line);
}
