#!/usr/bin/env bash
# CPack makes a Debian package that names what it needs.
source "$(dirname "$0")/../support/cli.sh"
need_install_rules
hash dpkg-shlibdeps || exit 77

expect_status 0 cpack -D CPACK_DEBIAN_COMPRESSION_TYPE=none --config "$SQUALL_BUILD/CPackConfig.cmake" -B .
dpkg-deb --field squall_*.deb Depends | tr -d ' ' | tr , '\n' | sed 's/(.*//' >depends
for package in libyaml-0-2 liberfa1 libglfw3 libegl1 libopenal1 liblua5.4-0 libassimp5 fonts-dejavu-core; do
    expect_text depends "$package"
done
! grep -E -- '^squall|-dev$|cmocka' depends || fail "it does not need those"

dpkg-deb --extract squall_*.deb root
expect_status 0 root/usr/bin/squall check village
for file in include/squall/gl.h share/man/man1/squall.1 share/squall/zones/village.yaml; do
    [[ -s root/usr/$file ]] || fail "the package lacks $file"
done
rm -rf root _CPack_Packages
