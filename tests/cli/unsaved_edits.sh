#!/usr/bin/env bash
# Edits outlast a signal and a crash.
source "$(dirname "$0")/../support/window.sh"

printf 'name: Yard\nsky: {day: none, clouds: none, stars: none}\nterrain: none\n' >yard.yaml
cp yard.yaml original.yaml
# A job in the background would otherwise ignore Ctrl+C.
printf '#!/usr/bin/env bash\nexec env --default-signal %q "$@"\n' "$SQUALL" >foreground
chmod +x foreground
SQUALL=$PWD/foreground

open_yard() {
    open_window Yard yard.yaml --size 480x270 --render-scale 0.25 --fps 20 --mute
    read_state
}

open_and_edit() {
    open_yard
    await_log reloaded xdotool key ctrl+Home
}

# end_with SIGNAL...
end_with() {
    local status=0 signal
    for signal; do kill "-$signal" "$viewer"; done
    wait "$viewer" 2>/dev/null || status=$?
    viewer=
    ((status == 128 + $(kill -l "$1"))) || fail "the status is $status after $1: $(cat log)"
}

has_copy() {
    compgen -G "$XDG_STATE_HOME/squall/yard-*" >/dev/null
}

crash_with_edits() {
    open_and_edit
    await 'the recovery copy' has_copy
    end_with KILL
}

each_signal_keeps_the_edits_in_a_file_of_their_own() {
    open_and_edit
    end_with INT
    expect_text log 'unsaved edits are in yard-edited.yaml'
    expect_text yard-edited.yaml 'start:'
    open_and_edit
    xdotool windowunmap --sync "$window"
    end_with HUP
    expect_text yard-edited-2.yaml 'start:'
    open_yard
    xdotool key e
    click name
    xdotool key End type s
    read_state
    end_with TERM TERM # As `timeout` does.
    expect_text yard-edited-3.yaml 'name: Yards'
    cmp yard.yaml original.yaml || fail 'the zone has changed'
    ! has_copy || fail 'a recovery copy is left'
}

with_no_edits_a_signal_writes_nothing() {
    open_yard
    end_with TERM
    [[ ! -e yard-edited-4.yaml ]] || fail 'there is a copy'
}

a_crash_is_recovered_from_even_after_being_put_off() {
    crash_with_edits
    open_yard
    click 'Later (Esc)'
    close_window
    open_yard
    await_log reloaded xdotool key Return
    cmp yard.yaml original.yaml || fail 'the zone has changed unasked'
    await_log 'saved yard.yaml' xdotool key ctrl+s
    expect_text yard.yaml 'start:'
    close_window
    ! has_copy || fail 'a recovery copy is left'
}

recovered_edits_do_not_replace_a_later_change() {
    cp original.yaml yard.yaml
    crash_with_edits
    echo 'fog: {far: 300}' >>yard.yaml
    open_yard
    await_log 'changed on disk' xdotool key Return
    await_log 'saved yard-edited-4.yaml' xdotool key Return
    close_window
    expect_text yard-edited-4.yaml 'start:'
    expect_text yard.yaml 'far: 300'
}

each_signal_keeps_the_edits_in_a_file_of_their_own
with_no_edits_a_signal_writes_nothing
a_crash_is_recovered_from_even_after_being_put_off
recovered_edits_do_not_replace_a_later_change
