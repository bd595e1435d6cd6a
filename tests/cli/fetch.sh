#!/usr/bin/env bash
# FetchContent builds only the parts that are asked for, and leaves the project that asks as it was.
source "$(dirname "$0")/../support/cli.sh"
need_install_rules

# A repository of the working tree, without the weight of the media.
mkdir -p squall/assets game packages
cp -r "$SQUALL_SOURCE"/{CMakeLists.txt,engine,shaders} squall
cp -r "$SQUALL_SOURCE"/assets/{weather,emitters,climates} squall/assets
export GIT_CONFIG_GLOBAL=/dev/null
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
git -C squall init -q -b main
git -C squall add .
git -C squall -c user.name=Test -c user.email=test@example.invalid commit -qm 'Add the sources'

cp "$SQUALL_SOURCE/docs/examples/server.c" game
cat >game/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)
enable_testing()
include(FetchContent)
FetchContent_Declare(squall GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(squall)
add_executable(server server.c)
target_link_libraries(server PRIVATE squall::squall $<TARGET_NAME_IF_EXISTS:squall::gl>
                                     $<TARGET_NAME_IF_EXISTS:squall::renderer>)
message(STATUS "Media: ${squall_MEDIA_DIR}")
END

# offer PACKAGE... lets the game find those, and what they require.
offer() (
    unset PKG_CONFIG_LIBDIR
    for package; do
        cp "$(pkg-config --variable=pcfiledir "$package")/$package.pc" packages
        mapfile -t required < <(pkg-config --print-requires --print-requires-private "$package" | cut -d ' ' -f 1)
        offer "${required[@]}"
    done
)

# It is as if the machine had no C++ compiler, and only the core's three packages.
offer yaml-0.1 erfa libutf8proc
export PKG_CONFIG_LIBDIR=$PWD/packages CXX=false
unset CFLAGS

# The game's own file is compiled with the folder of our headers, and nothing else.
expect_no_flag_of_ours() {
    local flags
    flags=$(ninja -C build -t commands server | grep 'server\.c$' | grep -oP ' \K-(?!M|[oc] )\S+')
    [[ $flags == -I*/engine/include && $flags != *$'\n'* ]] || fail "the game is compiled with: $flags"
}

the_core_alone_builds_and_runs() {
    expect_status 0 cmake -S game -B build -G Ninja -DURL="file://$PWD/squall"
    [[ -f $(sed -n 's/^-- Media: //p' out)/weather/storm.yaml ]] || fail "squall_MEDIA_DIR is not the media"
    expect_status 0 cmake --build build
    expect_status 0 build/server
    expect_text out 'The meadow is wet'
    [[ $(find build -name 'libsquall*' -printf '%f\n' | LC_ALL=C sort | xargs) == 'libsquall.a libsquall_base.a' ]] ||
        fail "more than the core was built"
    ! grep -iE '^[^/#]*(webp|assimp|openal|stb)[^/]*=' build/CMakeCache.txt || fail "more than its needs were sought"
}

the_game_gets_no_flag_test_or_install_rule() {
    expect_no_flag_of_ours
    grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt || fail "the build type was changed"
    expect_status 0 ctest --test-dir build -N
    expect_text out 'Total Tests: 0'
    expect_status 0 cmake --install build --prefix installed
    [[ ! -e installed ]] || fail "something was installed"
}

drawing_needs_only_picture_formats_and_keeps_its_loader_to_itself() {
    offer libwebp OpenEXR
    expect_status 0 cmake build -DSQUALL_GL=ON
    ninja -C build -t commands server >steps
    expect_text steps libsquall-gl.a
    expect_no_flag_of_ours
    ! grep -q libsquall-renderer.a steps || fail "the renderer is built without a scene to draw"
}

a_scene_and_drawing_together_give_the_renderer() {
    unset PKG_CONFIG_LIBDIR CXX
    expect_status 0 cmake build -DSQUALL_SCENE=ON
    ninja -C build -t commands server >steps
    expect_text steps libsquall-renderer.a
    expect_no_flag_of_ours
}

the_core_alone_builds_and_runs
the_game_gets_no_flag_test_or_install_rule
drawing_needs_only_picture_formats_and_keeps_its_loader_to_itself
a_scene_and_drawing_together_give_the_renderer
