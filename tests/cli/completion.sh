#!/usr/bin/env bash
# The man page and the bash completion know all that the help does.
source "$(dirname "$0")/../support/cli.sh"
mapfile -t commands < <("$SQUALL" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
"$SQUALL" help --bash >completion
# shellcheck disable=SC1091
source ./completion

# offered WORD... prints what Tab offers for the last word.
offered() {
    COMP_WORDS=("$SQUALL" "$@")
    COMP_CWORD=$#
    _squall "$SQUALL"
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -sd ,
}

# expect_offer OFFERS WORD...
expect_offer() {
    [[ $(offered "${@:2}") == "$1" ]] || fail "\"${*:2}\" offers \"$(offered "${@:2}")\", not \"$1\""
}

both_have_every_command_and_flag() {
    "$SQUALL" help --man | groff -man -ww -Tascii -P-cbou -rLL=200n >page 2>err
    [[ ! -s err ]] || fail "groff says: $(cat err)"
    expect_text page 'squall new zone meadow.yaml && squall view meadow.yaml'
    for command in "${commands[@]}"; do
        expect_text page "squall $command"
        [[ ,$(offered ''), == *,$command,* ]] || fail "$command is not offered"
        local flags
        flags=,$(offered "$command" -),
        while read -r flag; do
            expect_text page "$flag"
            [[ $flags == *,$flag,* ]] || fail "$command $flag is not offered"
        done < <("$SQUALL" "$command" --help | grep -oP '^  (-\w, )?\K--[a-z-]+')
    done
}

values_and_arguments_are_completed() {
    touch 'twin peaks.yaml'
    expect_offer render ren
    expect_offer --quality --qua
    expect_offer high,low,medium render --quality ''
    expect_offer high,low,medium render --quality =
    expect_offer low render --quality = l
    expect_offer blizzard view --weather bli
    expect_offer 'twin peaks.yaml,twin_suns' render --mute tw
    expect_offer 'twin peaks.yaml' render -o tw
    expect_offer campfire emitter camp
    expect_offer weather new w
    expect_offer '' render --seconds ''
}

both_have_every_command_and_flag
values_and_arguments_are_completed
