#!/usr/bin/env bash
# The manual is true: its reference is current, its examples load, and its links lead somewhere.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

"$SQUALL" schema --markdown | diff - "$SQUALL_SOURCE/docs/reference.md" ||
    fail "remake the reference: build/squall schema --markdown > docs/reference.md"

anchors() {
    sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

pages=("$SQUALL_SOURCE"/README.md "$SQUALL_SOURCE"/docs/*.md)
for page in "${pages[@]}"; do
    # An example that opens with a file's name is saved under it, so that others can name it.
    awk -v stem="$(basename "$page" .md)" '/^```/ { file = /^```yaml/ ? stem "-" NR ".yaml" : ""; top = NR + 1; next }
        file && NR == top && /^# [a-z_]+\.yaml$/ { file = $2 }
        file { print > file }' "$page"
    while read -r target; do
        [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target, which does not exist"
    done < <(grep -oP '\]\(\K(?!https?:|#)[^)#]+' "$page")
    while IFS='#' read -r target anchor; do
        grep -qxF -- "$anchor" < <(anchors "$(dirname "$page")/${target:-$(basename "$page")}") ||
            fail "$page links to $target#$anchor, which is no heading"
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]*#[^)]+' "$page")
done

# An example may name pictures, meshes and sounds that its reader is to supply.
"$SQUALL" check --json ./*.yaml >out || true
expect_json out '.[0] | map(select(.message | test("there is no file") | not)) == []'
examples=(./*.yaml)
((${#examples[@]} > 10)) || fail "only ${#examples[@]} examples were found"
