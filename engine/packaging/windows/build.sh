#!/usr/bin/env bash
# Squall for Windows, built on Debian and run under wine. ./dev installs the tools, and calls this.
#   package          makes build/squall-windows.zip
#   test [PATTERN]   runs the unit tests, and those of tests/windows
#   check            builds the core and squall::gl, and compares their weather with that of build/same_weather
set -euo pipefail
here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../../..")
work=$root/build-windows
for_gl=(yaml erfa utf8proc cglm stb zlib webp openexr)
for_program=("${for_gl[@]}" png jansson meshoptimizer draco assimp vorbis sndfile openal glfw imgui lua expat)

# compile FOLDER TARGETS [CMAKE OPTION...]
compile() {
    local targets
    read -ra targets <<<"$2"
    cmake -S "$root" -B "$work/$1" -G Ninja --log-level=WARNING --toolchain "$here/mingw.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$work/prefix" ${CI:+-DSQUALL_WARNINGS_AS_ERRORS=ON} "${@:3}"
    cmake --build "$work/$1" --target "${targets[@]}"
}

# A Windows of our own, which is closed when we end. Its services are started first, or they would hold on to
# the output of whichever program came first.
start_wine() {
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export WINEPATH=Z:$work/prefix/bin LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    trap 'wineserver --kill' EXIT
    wineserver --persistent </dev/null >/dev/null 2>&1 || true
    wineboot </dev/null >/dev/null 2>&1
}

# The program lies at the top, where people look for it.
package() {
    "$here/dependencies.sh" "$work" "${for_program[@]}"
    compile package all -DSQUALL_TESTS=OFF -DCMAKE_INSTALL_BINDIR=. -DCMAKE_INSTALL_DOCDIR=. -DSQUALL_INSTALL_STATIC=OFF
    local folder=$work/zip/squall zip=$root/build/squall-windows.zip
    rm -rf "$work/zip" "$zip"
    cmake --install "$work/package" --prefix "$folder" --strip >/dev/null
    cp -r "$work/prefix/licenses" "$folder"
    rm -f "$folder/licenses/cmocka.txt"
    cp "$here/licenses.txt" "$folder/licenses/README.txt"
    local name
    for name in fonts-dejavu-core python3-glad mingw-w64-common gcc-mingw-w64-base; do
        cp "/usr/share/doc/$name/copyright" "$folder/licenses/$name.txt"
    done
    cp -L /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2,LGPL-2.1} "$folder/licenses"
    mkdir -p "$root/build"
    (cd "$work/zip" && cmake -E tar cf "$zip" --format=zip squall)
    echo "Made $zip"
}

run_tests() {
    "$here/dependencies.sh" "$work" "${for_program[@]}" cmocka
    compile test all -DSQUALL_CHECKED=ON
    start_wine
    ctest --test-dir "$work/test" --output-on-failure --no-tests=error -j "${CTEST_PARALLEL_LEVEL:-$(nproc)}" -R "$1"
}

check() {
    "$here/dependencies.sh" "$work" "${for_gl[@]}"
    compile check 'squall_gl_shared same_weather' -DSQUALL_SCENE=OFF -DSQUALL_AUDIO=OFF
    start_wine
    "$root/tests/same_weather/compare.sh" "$root/build/same_weather" wine "$work/check/same_weather.exe"
}

case ${1:-} in
package) package ;;
test) run_tests "${2:-.}" ;;
check) check ;;
*) exit 2 ;;
esac
