#!/usr/bin/env bash
# The Lua suite in tests/scripts.
source "$(dirname "$0")/../support/cli.sh"

"$SQUALL" test "$SQUALL_SOURCE/tests/scripts"
