# shellcheck shell=bash
# Sourced by each script in tests/cli. It starts in an empty folder, with the program in $SQUALL.
set -euo pipefail
rm -rf "${SQUALL_SCRATCH:?}"
mkdir -p "$SQUALL_SCRATCH"
cd "$SQUALL_SCRATCH"

fail() {
    echo "${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# expect_status STATUS COMMAND... leaves the command's output in ./out and ./err.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [[ $status == "$expected" ]] || fail "exit status $status, not $expected, from: $* $(cat err)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "\"$2\" is not in $1: $(head -c 2000 "$1")"
}

# expect_json FILE FILTER checks a jq filter against the file's JSON values, as one array.
expect_json() {
    jq -es "$2" "$1" >/dev/null || fail "$2 does not hold for $1: $(head -c 2000 "$1")"
}

# Nothing is ever written to this, so a read from it is a nap that starts no process.
exec {silence}<> <(:)

# await WHAT COMMAND... repeats the command until it succeeds, or the process in $viewer ends.
await() {
    local deadline=$((SECONDS + ${SQUALL_PATIENCE:-120}))
    until "${@:2}"; do
        [[ -z ${viewer:-} ]] || kill -0 "$viewer" 2>/dev/null || fail "the viewer ended before $1: $(cat log)"
        ((SECONDS < deadline)) || fail "gave up waiting for $1: $(cat state controls log 2>/dev/null)"
        read -rt 0.02 -u "$silence" || true
    done
}

need_samples() {
    [[ -n ${SQUALL_SAMPLES:-} ]] || exit 77
}

# A build under the sanitizers installs nothing.
need_install_rules() {
    [[ -d $SQUALL_BUILD/engine/packaging ]] || exit 77
}
