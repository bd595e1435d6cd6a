#!/usr/bin/env bash
# compare.sh OURS THEIRS... checks that another build of same_weather, which the remaining words run, prints what
# ours does, and that each goes on from the other's saves.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
ours=$(realpath "$1")
theirs=("${@:2}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir ours theirs

expect_same() {
    (($(grep -c '^[1-9][0-9]* particles' "ours.$1") >= 12)) || { echo "Too little happened in $1." >&2 && exit 1; }
    cmp -s {ours,theirs}."$1" && return
    echo "The weather differs in $1:" >&2
    diff <(tr , '\n' <"ours.$1") <(tr , '\n' <"theirs.$1") | head -n 40 >&2
    exit 1
}

"$ours" "$root" run ours >ours.run
"${theirs[@]}" "$root" run theirs | tr -d '\r' >theirs.run
expect_same run
"$ours" "$root" resume theirs >ours.resume
"${theirs[@]}" "$root" resume ours | tr -d '\r' >theirs.resume
expect_same resume
echo "The weather is the same, in all $(cat ours.{run,resume} | wc -c) bytes."
