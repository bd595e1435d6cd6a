# shellcheck shell=bash
# What `squall import` says and refuses.
source "$(dirname "$0")/../support/cli.sh"

expect_status 2 "$SQUALL" import somewhere
expect_text err "-o FOLDER"
expect_status 2 "$SQUALL" import somewhere -o result --scale 0
expect_status 1 "$SQUALL" import somewhere -o result
expect_text err "somewhere: no such folder"
mkdir empty
expect_status 1 "$SQUALL" import empty -o result
expect_text err "neither a RealmCrafter project"

# The smallest zone is a header and six empty lists. This one names no pictures.
mkdir -p "My Game/Data/Areas"
{
    printf '\377%.0s' {1..12}
    head -c 41 /dev/zero
} >"My Game/Data/Areas/Bob's %s.dat"
echo damaged >"My Game/Data/Areas/Ruin.dat"
expect_status 1 "$SQUALL" import "My Game" -o result --code-page 7
expect_text err "7 is not a Windows code page"
[[ ! -e result ]] || fail "a failed import left files"

expect_status 0 "$SQUALL" import "My Game/" -o result
expect_text err "[1/1] Bob's %s"
expect_text err "My Game/Data/Areas/Ruin.dat: warning:"
expect_text out "converted: 1 zone"
expect_text out "left out:  1 zone"
expect_text out "squall view 'result/Bob'\\''s %s.yaml'"
expect_status 0 "$SQUALL" check result/*.yaml

echo "# edited" >>"result/Bob's %s.yaml"
expect_status 1 "$SQUALL" import "My Game/Data" -o result
expect_text err "--force"
expect_text "result/Bob's %s.yaml" "# edited"
expect_status 0 "$SQUALL" import "My Game/Data" -o result --force
! grep -q edited result/*.yaml || fail "--force did not replace the zone"
