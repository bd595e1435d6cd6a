#!/usr/bin/env bash
# An installation works outside the checkout, after it has been moved.
source "$(dirname "$0")/../support/cli.sh"
need_install_rules
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
unset SQUALL_PATH

expect_status 0 cmake --install "$SQUALL_BUILD" --prefix first
mv first moved
prefix=$outside/moved
lib=$(dirname "$(find "$prefix" -name libsquall.a)")
examples=$prefix/share/doc/squall/docs/examples
export PKG_CONFIG_PATH=$lib/pkgconfig

no_installed_file_knows_where_it_came_from() {
    ! grep -rIlF -e "$SQUALL_SOURCE/" -e "$SQUALL_BUILD/" -e "$outside" "$lib" || fail "those files name a path"
    ! readelf -d "$prefix/bin/squall" "$lib"/*.so | grep -F "$SQUALL_BUILD" || fail "that is the build's path"
    [[ -s $prefix/share/man/man1/squall.1 && -s $prefix/share/bash-completion/completions/squall ]] ||
        fail "the man page or the completion is missing"
}

the_program_renders_the_village_from_anywhere_through_a_link() {
    ln -s "$prefix/bin/squall" link
    expect_status 0 ./link render village -o village.png --size 160x90 --quality low
    ! grep -i warning err || fail "something is missing"
    (($(identify -format %k village.png) > 1000)) || fail "the picture is nearly blank"
}

only_squall_symbols_are_exported() {
    nm -g --defined-only "$lib"/*.a | awk 'NF == 3 { print $3 }' >static
    expect_text static squall_world_create
    ! grep -v '^squall_' static || fail "the static libraries export those"
    nm -D --defined-only "$lib"/*.so | awk 'NF == 3 && $2 != "A" { print $3 }' >shared
    ! grep -v '^squall_' shared || fail "the shared libraries export those"
    diff <(grep -v @SQUALL_PRIVATE shared | sed 's/@.*//' | sort) \
        <(cat "$prefix"/include/squall/*.h | grep -oP '^SQUALL_API .*?\Ksquall_\w+(?=\()' | sort) ||
        fail "the shared libraries do not export what the headers declare"
    diff <(grep @SQUALL_PRIVATE shared | sed 's/@.*//' | sort) \
        <(nm -Du "$lib"/*.so | grep -oP '\w+(?=@SQUALL_PRIVATE)' | sort -u) ||
        fail "a private name is exported that no other library of ours calls"
    (($(nm -D --defined-only "$lib/libsquall.so" | grep -c '@SQUALL_PRIVATE') <= 4)) ||
        fail "the core exports more private names than it did"
}

the_libraries_never_print_or_exit_and_link_only_their_own_needs() {
    local banned='_?exit|abort|stdout|stderr|(__)?printf(_chk)?|puts|perror'
    # Only a build that asks for assertions may stop at one.
    grep -qE '^(SQUALL_CHECKED:BOOL=ON|CMAKE_BUILD_TYPE:STRING=Debug)' "$SQUALL_BUILD/CMakeCache.txt" ||
        banned+='|__assert_fail'
    ! nm -Du "$lib"/*.so | grep -wE "$banned" || fail "a library uses those"
    ! readelf -d "$lib"/libsquall{,-gl}.so | grep NEEDED | grep -iE 'GL|assimp|openal|lua|c\+\+' ||
        fail "the core or squall-gl links those"
    ! readelf -d "$lib/libsquall-renderer.so" | grep NEEDED | grep -E 'GL|assimp|openal|lua|c\+\+' ||
        fail "squall-renderer links those"
}

the_examples_build_by_find_package() {
    expect_status 0 cmake -S "$examples" -B built -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    expect_status 0 cmake --build built
    ldd built/storm >linked
    expect_text linked "$lib/libsquall-gl.so"
    ldd built/walk >linked
    expect_text linked "$lib/libsquall-renderer.so"
    # With no display it gets as far as asking for a context.
    DISPLAY='' WAYLAND_DISPLAY='' expect_status 1 built/walk hall
    expect_text err OpenGL
    expect_status 0 built/sound storm.raw
    expect_text out "$prefix/share/squall/sounds/thunder"

    expect_status 0 cmake built -Dsquall_USE_STATIC_LIBS=ON
    expect_status 0 cmake --build built
    ! ldd built/{server,sound,storm,walk} | grep libsquall || fail "that is not static"
    expect_status 0 built/server
}

an_example_builds_by_pkg_config() {
    read -ra flags < <(pkg-config --cflags --libs squall)
    expect_status 0 cc "$examples/server.c" -o server "${flags[@]}"
    LD_LIBRARY_PATH=$lib expect_status 0 ./server
    expect_text out 'The meadow is wet'
}

# From C++, shared and then static.
every_part_links_by_pkg_config() {
    cat >parts.cpp <<'END'
#include <squall/audio.h>
#include <squall/renderer.h>
int main(int, char **arguments)
{
    squall_host host = squall_host_default();
    host.search_paths = arguments + 1;
    host.search_path_count = 1;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host;
    desc.zone = "hall";
    squall_world *world = squall_world_create(&desc, nullptr);
    squall_audio_destroy(nullptr);
    squall_renderer_destroy(nullptr);
    return !world || !squall_scene_create(world, nullptr) || !squall_gl_snippet();
}
END
    local parts=(squall-renderer squall-audio) media
    media=$(pkg-config --variable=mediadir squall)
    read -ra flags < <(pkg-config --cflags --libs "${parts[@]}")
    expect_status 0 c++ parts.cpp -o parts "${flags[@]}"
    LD_LIBRARY_PATH=$lib expect_status 0 ./parts "$media"
    rm "$lib"/*.so*
    read -ra flags < <(pkg-config --static --cflags --libs "${parts[@]}")
    expect_status 0 c++ parts.cpp -o parts "${flags[@]}"
    expect_status 0 ./parts "$media"
}

no_installed_file_knows_where_it_came_from
the_program_renders_the_village_from_anywhere_through_a_link
only_squall_symbols_are_exported
the_libraries_never_print_or_exit_and_link_only_their_own_needs
the_examples_build_by_find_package
an_example_builds_by_pkg_config
every_part_links_by_pkg_config
