#!/usr/bin/env bash
# When the machine lets a command down, it ends with a plain message and damages nothing.
source "$(dirname "$0")/../support/cli.sh"
unset DISPLAY WAYLAND_DISPLAY
echo 'name: Empty' >empty.yaml
echo 'test("nothing", function() end)' >quick.lua

without_a_display_or_opengl_it_says_what_is_missing() {
    echo precious >old.png
    expect_status 1 "$SQUALL" view empty.yaml
    expect_text err 'no display'
    __EGL_VENDOR_LIBRARY_FILENAMES=absent expect_status 1 "$SQUALL" render empty.yaml -o old.png
    expect_text err 'OpenGL 3.3'
    expect_text old.png precious
    __EGL_VENDOR_LIBRARY_FILENAMES=absent expect_status 0 "$SQUALL" trace empty.yaml --seconds 0
}

every_command_notices_a_full_disk() {
    local words status
    for words in 'forecast empty.yaml' 'check empty.yaml --json' 'test quick.lua' list schema --help; do
        status=0
        # shellcheck disable=SC2086 # each is several words
        "$SQUALL" $words >/dev/full 2>err || status=$?
        [[ $status == 1 ]] || fail "status $status from $words"
        expect_text err 'No space left'
    done
    expect_status 1 "$SQUALL" test quick.lua --junit /dev/full
    expect_text err 'No space left'
}

a_file_that_cannot_be_finished_replaces_nothing() {
    echo precious >old.png
    (
        ulimit -f 1
        expect_status 1 "$SQUALL" forecast empty.yaml --chart old.png --hours 1
        expect_text err 'cannot write'
    )
    expect_text old.png precious
}

# Permissions do not stop root, but a file where a folder should be stops anyone.
an_unwritable_folder_is_named() {
    expect_status 1 "$SQUALL" new zone empty.yaml/new.yaml
    expect_text err empty.yaml
    expect_status 1 "$SQUALL" forecast empty.yaml --chart empty.yaml/chart.png
    expect_text err 'cannot write empty.yaml/chart.png'
    expect_text empty.yaml 'name: Empty'
}

a_closed_pipe_ends_a_long_forecast_quietly() {
    { "$SQUALL" forecast empty.yaml --days 300000 --format csv 2>err || true; } | head -n 1 >out
    [[ -s out && ! -s err ]] || fail "it said: $(cat err)"
}

ctrl_c_leaves_only_whole_frames() {
    env --default-signal=INT "$SQUALL" render empty.yaml --size 32x18 --quality low --frames 100000 -o shot/ 2>err &
    until [[ -e shot/0002.png ]]; do
        kill -0 $! || fail "it ended by itself: $(cat err)"
        sleep 0.02
    done
    kill -INT $!
    wait $! && fail 'it claimed success'
    identify -regard-warnings shot/* >out
}

without_a_display_or_opengl_it_says_what_is_missing
every_command_notices_a_full_disk
a_file_that_cannot_be_finished_replaces_nothing
an_unwritable_folder_is_named
a_closed_pipe_ends_a_long_forecast_quietly
ctrl_c_leaves_only_whole_frames
[[ -z $(find . -name '.squall-*') ]] || fail "unfinished files were left: $(find . -name '.squall-*')"
