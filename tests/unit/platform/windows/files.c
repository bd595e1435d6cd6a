/* Drives, servers, files that another program holds, and child processes. */
#include "base/files.h"
#include "platform/process.h"
#include "platform/writing.h"
#include "support/check.h"

#include <fcntl.h>
#include <windows.h>

static void assert_joins(const char *folder, const char *name, const char *expected, const char *parent)
{
    char path[SQUALL_PATH_BYTES], above[SQUALL_PATH_BYTES];
    assert_true(squall_path_join(path, folder, name));
    assert_string_equal(path, expected);
    squall_path_folder(above, path);
    assert_string_equal(above, parent);
}

static void a_drive_or_a_server_starts_a_path(void **state)
{
    (void)state;
    assert_joins("zones", "D:\\My Game\\.\\a.yaml", "D:/My Game/a.yaml", "D:/My Game");
    assert_joins("/", "b/a.yaml", "/b/a.yaml", "/b");
    assert_joins("C:\\", "a.yaml", "C:/a.yaml", "C:/");
    assert_joins("zones", "\\\\server\\share\\a.yaml", "//server/share/a.yaml", "//server/share/");
    assert_joins("\\\\?\\C:\\b", "a.yaml", "//?/C:/b/a.yaml", "//?/C:/b");
    assert_int_equal(squall_file_stat("C:\\").type, SQUALL_IS_FOLDER);
    assert_int_equal(squall_file_stat("//?/C:/windows").type, SQUALL_IS_FOLDER);
    assert_int_equal(squall_file_stat("NUL").type, SQUALL_IS_DEVICE);
}

static void a_name_that_windows_forbids_is_refused_with_the_reason(void **state)
{
    (void)state;
    squall_draft_file draft;
    assert_false(squall_draft_file_open(&draft, scratch_path("at 18:30.png")));
    assert_contains(squall_write_failure(), "in a name");
}

static bool replace(squall_draft_file *draft, const char *place)
{
    assert_true(squall_draft_file_open(draft, place));
    fputs("longer", draft->stream);
    return squall_draft_file_commit(draft, place, true);
}

static DWORD WINAPI close_soon(void *file)
{
    Sleep(100);
    return (DWORD)fclose(file);
}

/* The C library, as most programs do, opens a file so that nobody can rename or remove it. */
static void a_file_that_another_holds_is_waited_for_or_left_whole(void **state)
{
    (void)state;
    const char *place = scratch_text("held/a", "old");
    FILE *holder = fopen(place, "rb");
    squall_draft_file draft;
    assert_false(replace(&draft, place));
    assert_string_equal(squall_write_failure(), "another program has it open");
    assert_int_equal(squall_file_stat(place).size, 3);
    assert_int_equal(squall_file_stat(draft.path).type, SQUALL_IS_MISSING);

    CloseHandle(CreateThread(NULL, 0, close_soon, holder, 0, NULL));
    assert_true(replace(&draft, place));
    assert_int_equal(squall_file_stat(place).size, 6);
}

/* As ffmpeg does, it opens files by name: it copies one, its input and a word into another. */
static int act_as_child(char **words)
{
    FILE *out = fopen(words[1] + strlen("file:"), "wb"), *sources[] = {fopen(words[2], "rb"), stdin};
    _setmode(_fileno(stdin), _O_BINARY);
    for (size_t i = 0; out && sources[0] && i < 2; i++)
        for (int letter; (letter = fgetc(sources[i])) != EOF;)
            fputc(letter, out);
    return !out || fputs(words[3], out) < 0 || fclose(out);
}

static void a_child_gets_its_words_its_input_and_our_open_files(void **state)
{
    (void)state;
    char self[SQUALL_PATH_BYTES], target[64], text[64] = "";
    GetModuleFileNameA(NULL, self, sizeof self);
    snprintf(target, sizeof target, "file:%s", squall_stdout_path);
    squall_temporary_file given = squall_temporary_file_open(), errors = squall_temporary_file_open();
    assert_true(given.stream && errors.stream && fputs("one ", given.stream) >= 0 && !fflush(given.stream));
    const char *place = scratch_path("a folder/film");
    squall_draft_file draft;
    squall_process child;
    assert_true(squall_draft_file_open(&draft, place));
    assert_false(
        squall_process_start(&child, (char *[]){"no_such_program", NULL}, draft.stream, errors.stream));
    assert_int_equal(errno, ENOENT);
    assert_true(squall_process_start(&child, (char *[]){self, target, given.path, "a \\\"b\" c\\", NULL},
                                     draft.stream, errors.stream));
    fputs("two\n", child.input);
    assert_true(squall_process_wait(&child) && squall_draft_file_commit(&draft, place, true));
    squall_temporary_file_close(&given);
    squall_temporary_file_close(&errors);
    FILE *film = squall_file_open(place, "r");
    assert_true(film && fread(text, 1, sizeof text - 1, film) && !fclose(film));
    assert_string_equal(text, "one two\na \\\"b\" c\\");
}

int main(int count, char **words)
{
    if (count == 4)
        return act_as_child(words);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drive_or_a_server_starts_a_path),
        cmocka_unit_test(a_name_that_windows_forbids_is_refused_with_the_reason),
        cmocka_unit_test(a_file_that_another_holds_is_waited_for_or_left_whole),
        cmocka_unit_test(a_child_gets_its_words_its_input_and_our_open_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
