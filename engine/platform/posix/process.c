#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

const char squall_stdout_path[] = "/dev/stdout";

bool squall_process_start(squall_process *process, char *const *words, FILE *output, FILE *errors)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    signal(SIGPIPE, SIG_IGN);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(errors), STDERR_FILENO);
    pid_t child = 0;
    FILE *input = fdopen(ends[1], "w");
    int failure = input ? posix_spawnp(&child, words[0], &files, NULL, words, environ) : errno;
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    if (!failure)
        *process = (squall_process){child, input};
    else if (input)
        fclose(input);
    else
        close(ends[1]);
    errno = failure;
    return !failure;
}

bool squall_process_wait(squall_process *process)
{
    int outcome = -1;
    if (process->input) {
        fclose(process->input);
        waitpid((pid_t)process->handle, &outcome, 0);
    }
    *process = (squall_process){0};
    return outcome == 0;
}

void squall_process_kill(squall_process *process)
{
    if (process->input)
        kill((pid_t)process->handle, SIGKILL);
    squall_process_wait(process);
}

squall_temporary_file squall_temporary_file_open(void)
{
    squall_temporary_file file = {.stream = tmpfile()};
    if (file.stream)
        snprintf(file.path, sizeof file.path, "/dev/fd/%d", fileno(file.stream));
    return file;
}

void squall_temporary_file_close(squall_temporary_file *file)
{
    if (file->stream)
        fclose(file->stream);
    *file = (squall_temporary_file){0};
}
