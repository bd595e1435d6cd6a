#!/usr/bin/env bash
# The command line teaches, and refuses what it cannot mean with status 2.
source "$(dirname "$0")/../support/cli.sh"
echo 'name: Empty' >empty.yaml

# refused MESSAGE ARGUMENT...
refused() {
    expect_status 2 "$SQUALL" "${@:2}"
    expect_text err "$1"
    expect_text err '--help'
    [[ ! -s out ]] || fail "wrong usage wrote to stdout: ${*:2}"
}

every_command_has_help_with_examples() {
    expect_status 0 "$SQUALL" --help
    mapfile -t commands < <(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' out)
    [[ ${commands[*]} == *render*trace* ]] || fail "the commands are: ${commands[*]}"
    for command in "${commands[@]}"; do
        expect_status 0 "$SQUALL" "$command" --help
        expect_text out "Usage: squall $command"
        expect_text out 'Examples:'
        "$SQUALL" help "$command" | cmp - out
    done
}

the_version_is_the_librarys() {
    expect_status 0 "$SQUALL" --version
    expect_text "$SQUALL_SOURCE/engine/include/squall/host.h" "\"$(cut -d' ' -f2 out)\""
}

typos_get_suggestions() {
    refused 'did you mean render?' rendr
    refused 'did you mean --weather?' trace empty.yaml --wether rain
    refused 'one argument too many' trace empty.yaml rain
    refused '--seconds needs a value' trace empty.yaml --seconds
    refused '--seconds needs a value' trace empty.yaml --seconds --mute
    refused '--mute takes no value' trace empty.yaml --mute=no
    refused 'with a point for decimals' trace empty.yaml --seconds 1,5
}

impossible_values_are_refused() {
    for flag in --seconds={nan,inf,-1,1e99,,0x10} --every=0 --fps=0 --intensity={11,-1} --seed={1.5,-2} \
        --time={25:00,noonish} --date={2026-6,soon} --quality=ultra --size={0x0,9000x10,8192x8192,12,1.5x2} \
        --camera={1\,2,0\,0\,0\,0\,91,1e9\,0\,0,nan\,0\,0,0\,0\,0\,0\,0\,0}; do
        refused "${flag%%=*} takes" trace empty.yaml "$flag"
    done
    refused 'not "%s%n"' trace empty.yaml --seconds '%s%n'
}

bad_input_is_status_1_and_said_once() {
    expect_status 1 "$SQUALL" trace missing.yaml
    expect_text err missing.yaml
    expect_status 1 "$SQUALL" trace empty.yaml --weather drizzlez
    expect_text err drizzlez
    printf 'name: Bad\nfog: {far: soon}\n' >bad.yaml
    expect_status 1 "$SQUALL" trace bad.yaml
    [[ $(grep -c 'bad.yaml:2:12: error' err) == 1 ]] || fail "not said once: $(cat err)"
}

names_are_found_along_squall_path() {
    mkdir -p mine/zones
    echo 'clock: {time: "03:00"}' >mine/zones/secret.yaml
    SQUALL_PATH=nowhere::mine expect_status 0 "$SQUALL" trace secret --seconds 0
    expect_json out '.[0].clock.hour == 3'
    expect_status 1 "$SQUALL" trace secret
}

every_command_has_help_with_examples
the_version_is_the_librarys
typos_get_suggestions
impossible_values_are_refused
bad_input_is_status_1_and_said_once
names_are_found_along_squall_path
