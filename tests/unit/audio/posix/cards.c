/* A sound card that is missing, or goes away. OpenAL reads its settings once, so each case runs in a
 * process of its own, whose standard error collects the log and anything else that is printed. */
#include "base/files.h"
#include "base/text.h"
#include "support/check.h"

#include <squall/audio.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int lines_logged;

static void print_line(void *user, squall_log_level level, const char *line)
{
    (void)user, (void)level;
    fprintf(stderr, "%s\n", line);
    lines_logged++;
}

/* Plays wind until the log has had two lines, or for ten seconds. */
static void play(void)
{
    squall_host host = squall_host_default();
    host.log = print_line;
    squall_audio_desc desc = squall_audio_desc_default();
    desc.host = &host;
    squall_error error;
    squall_audio *audio = squall_audio_create(&desc, &error);
    if (!audio && error.status == SQUALL_UNAVAILABLE)
        fprintf(stderr, "%s\n", error.message);
    const squall_loop wind = {.id = 1, .sound = {"wind", source_path("assets/sounds/wind.ogg")}, .gain = 1};
    squall_frame frame = {.loops = (const squall_loop *[]){&wind}, .loop_count = 1};
    for (int i = 0; i < (audio ? 1000 : 1) && lines_logged < 2; i++) {
        frame.seconds += 0.5;
        squall_audio_set_volume(audio, 1);
        squall_audio_update(audio, &frame);
        usleep(10000);
    }
    squall_audio_destroy(audio);
}

static void play_with_settings(const char *settings, char *printed, size_t size)
{
    const char *log = scratch_path("stderr");
    setenv("ALSOFT_CONF", scratch_text("alsoft.conf", settings), true);
    setenv("ALSA_CONFIG_PATH", scratch_text("asound.conf", "# No devices.\n"), true);
    unsetenv("ALSOFT_DRIVERS");
    unsetenv("ALSOFT_LOGLEVEL");
    pid_t child = fork();
    if (child == 0) {
        if (!freopen(log, "w", stderr))
            _exit(1);
        setbuf(stderr, NULL);
        play();
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    squall_host host = squall_host_default();
    squall_bytes bytes;
    assert_int_equal(squall_file_read(&host, log, 1 << 20, &bytes, NULL), SQUALL_OK);
    squall_format(printed, size, "%s", (const char *)bytes.data);
    squall_free(&host, bytes.data);
}

static void no_card_is_unavailable_and_nothing_else_is_printed(void **state)
{
    (void)state;
    char printed[4096];
    play_with_settings("drivers = alsa\n", printed, sizeof printed);
    assert_string_equal(printed, "there is no sound card\n");
}

/* OpenAL's file writer counts as a card, which is lost when the disk is full. */
static void a_card_that_goes_away_is_survived_and_taken_up_again(void **state)
{
    (void)state;
    char printed[4096];
    play_with_settings("drivers = wave\n[wave]\nfile = /dev/full\n", printed, sizeof printed);
    assert_contains(printed, "the sound card has gone; going on silently\n");
    assert_contains(printed, "the sound card is back\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_card_is_unavailable_and_nothing_else_is_printed),
        cmocka_unit_test(a_card_that_goes_away_is_survived_and_taken_up_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
