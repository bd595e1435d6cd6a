#!/usr/bin/env bash
# Each public header stands alone, and the reference names every function.
source "$(dirname "$0")/../support/cli.sh"
include=$SQUALL_SOURCE/engine/include
strict=(-I "$include" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fsyntax-only)

for header in "$include"/squall/*.h; do
    echo "#include <squall/${header##*/}>" >alone
    expect_status 0 cc "${strict[@]}" -x c -std=c99 -Wstrict-prototypes alone
    expect_status 0 c++ "${strict[@]}" -x c++ -std=c++11 -Wold-style-cast alone
done

mapfile -t functions < <(grep -ohP '^SQUALL_API .*?\Ksquall_\w+(?=\()|^SQUALL_DEFAULT\(\w+, \K\w+' "$include"/squall/*.h)
((${#functions[@]} > 60)) || fail "only ${#functions[@]} functions were found"
for function in "${functions[@]}"; do
    [[ $function == *_init ]] || grep -qw "$function" "$SQUALL_SOURCE/docs/api.md" || fail "docs/api.md lacks $function"
done
while read -r name; do
    grep -qrw "$name" "$include" || fail "the manual names $name, which no public header has"
done < <(grep -ohP '\bsquall_[a-z_]+(?=\()' "$SQUALL_SOURCE"/docs/{api,embedding}.md | sort -u)
