/* Windows has no path for a file that is already open. So callers get a stand-in such as <3>, which no path
 * can hold, and that is exchanged for the file's real path when a child is started. */
#include "platform/process.h"

#include "platform/windows/win32.h"
#include "platform/writing.h"

#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 32767, PIPE_BYTES = 1 << 20 };

const char squall_stdout_path[] = "<out>";

typedef struct command_line {
    char text[LONGEST_LINE];
    size_t length;
} command_line;

static void add_letters(command_line *line, char letter, size_t count)
{
    for (; count && line->length + 1 < sizeof line->text; count--)
        line->text[line->length++] = letter;
}

/* As the child's C library reads it: backslashes count double before a quotation mark. */
static void add_quoted(command_line *line, const char *word)
{
    add_letters(line, ' ', line->length > 0);
    add_letters(line, '"', 1);
    for (size_t backslashes = 0;; backslashes = *word++ == '\\' ? backslashes + 1 : 0) {
        add_letters(line, '\\', *word == '"' ? backslashes + 1 : *word ? 0 : backslashes);
        add_letters(line, *word ? *word : '"', 1);
        if (!*word)
            return;
    }
}

static bool add_word(command_line *line, const char *word, FILE *output)
{
    const char *mark = strchr(word, '<');
    char path[SQUALL_PATH_BYTES], whole[2 * SQUALL_PATH_BYTES];
    if (mark) {
        HANDLE file = strcmp(mark, squall_stdout_path) == 0
                          ? squall_win32_handle(output)
                          : (HANDLE)_get_osfhandle((int)strtol(mark + 1, NULL, 10));
        if (!squall_win32_path_of(file, path))
            return false;
        snprintf(whole, sizeof whole, "%.*s%s", (int)(mark - word), word, path);
    }
    add_quoted(line, mark ? whole : word);
    return true;
}

static HANDLE inheritable(HANDLE handle)
{
    HANDLE copy = NULL, self = GetCurrentProcess();
    DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

/* The child has no console, so it neither shows a window nor hears Ctrl+C: it ends with its input. */
static HANDLE launch(const command_line *line, HANDLE input, FILE *output, FILE *errors)
{
    wchar_t wide[LONGEST_LINE];
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(input),
                          .hStdOutput = inheritable(squall_win32_handle(output)),
                          .hStdError = inheritable(squall_win32_handle(errors))};
    PROCESS_INFORMATION child = {0};
    /* Otherwise Windows would run a program of that name in the current folder, whoever put it there. */
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
    if (MultiByteToWideChar(CP_UTF8, 0, line->text, -1, wide, LONGEST_LINE) &&
        CreateProcessW(NULL, wide, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &child))
        CloseHandle(child.hThread);
    else
        squall_win32_fail();
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);
    return child.hProcess;
}

bool squall_process_start(squall_process *process, char *const *words, FILE *output, FILE *errors)
{
    command_line line = {0};
    for (; *words; words++)
        if (!add_word(&line, *words, output))
            return false;
    HANDLE reading = NULL, writing = NULL;
    if (!CreatePipe(&reading, &writing, NULL, PIPE_BYTES))
        return squall_win32_fail();
    FILE *input = squall_win32_stream(writing, "wb");
    HANDLE child = input ? launch(&line, reading, output, errors) : NULL;
    int cause = errno;
    CloseHandle(reading);
    if (child)
        *process = (squall_process){(intptr_t)child, input};
    else if (input)
        fclose(input);
    errno = cause;
    return child;
}

bool squall_process_wait(squall_process *process)
{
    DWORD outcome = 1;
    if (process->input) {
        HANDLE child = (HANDLE)process->handle;
        fclose(process->input);
        WaitForSingleObject(child, INFINITE);
        GetExitCodeProcess(child, &outcome);
        CloseHandle(child);
    }
    *process = (squall_process){0};
    return outcome == 0;
}

void squall_process_kill(squall_process *process)
{
    if (process->input)
        TerminateProcess((HANDLE)process->handle, 1);
    squall_process_wait(process);
}

/* It is a draft that never takes its place. Few programs can open a file that Windows is to delete itself. */
squall_temporary_file squall_temporary_file_open(void)
{
    squall_wide_path wide;
    char folder[SQUALL_PATH_BYTES];
    squall_draft_file *draft = malloc(sizeof *draft);
    if (!draft || !GetTempPathW(ARRAYSIZE(wide), wide) || !squall_win32_narrow(wide, folder) ||
        !squall_draft_file_open(draft, folder)) {
        free(draft);
        return (squall_temporary_file){0};
    }
    squall_temporary_file file = {draft->stream, .keeper = draft};
    snprintf(file.path, sizeof file.path, "<%d>", _fileno(file.stream));
    return file;
}

void squall_temporary_file_close(squall_temporary_file *file)
{
    if (file->keeper)
        squall_draft_file_discard(file->keeper);
    free(file->keeper);
    *file = (squall_temporary_file){0};
}
