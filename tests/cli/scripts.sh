#!/usr/bin/env bash
# The Lua suite in tests/scripts, and that the language server's definitions name every function.
source "$(dirname "$0")/../support/cli.sh"

"$SQUALL" test "$SQUALL_SOURCE/tests/scripts"

{
    cat "$SQUALL_SOURCE"/engine/tools/script/*.c | grep -oP '\{"\K\w+(?=", \w+\})'
    grep -oP '^function (checks|_G)\.\K\w+' "$SQUALL_SOURCE/engine/tools/script/expect.lua"
    echo load
} | sort >bound
grep -oP '^function (\w+[:.])?\K\w+' "$SQUALL_SOURCE/docs/squall.d.lua" | sort >defined
diff bound defined || fail "docs/squall.d.lua and the bindings differ"
