#!/usr/bin/env bash
# Follows docs/emitter-tutorial.md, with the files and the output that it shows.
source "$(dirname "$0")/../support/cli.sh"

blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SQUALL_SOURCE/docs/emitter-tutorial.md"
}

expect_status 0 "$SQUALL" new emitter jet.yaml
blocks yaml >jet.yaml
expect_status 0 "$SQUALL" check jet.yaml
blocks lua | sed '/it looks as it did/,$d' >jet.lua
expect_status 0 "$SQUALL" test jet.lua
blocks console | tail -n +2 | diff - out || fail "the passing run differs from the tutorial's"

sed -i 's/\[0, 7, 0\]/[0, 6, 0]/' jet.yaml
expect_status 1 "$SQUALL" test jet.lua
while read -r line; do
    expect_text out "${line%%...*}"
done < <(blocks text)

blocks yaml >jet.yaml
blocks lua >jet.lua
expect_status 0 "$SQUALL" test jet.lua --update
expect_status 0 "$SQUALL" test . --junit results.xml
expect_text out "3 passed"
