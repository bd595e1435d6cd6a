# shellcheck shell=bash
# Sourced in place of window.sh by tests of the Windows program, which $SQUALL then runs under wine.
source "$(dirname "${BASH_SOURCE[0]}")/window.sh"
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$SQUALL" >squall.sh
chmod +x squall.sh
SQUALL=$PWD/squall.sh

# Wine keeps the display that it started with.
wineserver --kill || true
wineserver --wait
wineserver --persistent </dev/null >/dev/null 2>&1
wineboot </dev/null >/dev/null 2>&1

# A path as a Windows user types it.
typed() {
    local path
    path=Z:$(realpath -m "$1")
    echo "${path//\//\\}"
}
