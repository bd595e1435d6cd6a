#!/usr/bin/env bash
# A game for Windows finds the installed libraries, includes their headers after <windows.h>, and runs.
source "$(dirname "$0")/../support/cli.sh"

expect_status 0 cmake --install "$SQUALL_BUILD" --prefix first
mv first moved
mapfile -t dlls < <(find "$PWD/moved" -name 'libsquall*.dll')

x86_64-w64-mingw32-objdump -p "${dlls[@]}" >described
grep -oP '^\t\[ *\d+\] \K[a-zA-Z_]\w+$' described | sort >exported
grep -ohP '^SQUALL_API .*?\Ksquall_\w+(?=\()' moved/include/squall/*.h | sort >declared
[[ -z $(comm -13 exported declared) ]] || fail "no DLL exports $(comm -13 exported declared)"
(($(comm -23 exported declared | wc -l) <= 4)) || fail "no header declares $(comm -23 exported declared)"
! grep -E 'DLL Name: lib(gcc|stdc|winpthread)' described || fail "a DLL needs the compiler's"

mkdir game
{
    echo '#include <windows.h>'
    find moved/include/squall -name '*.h' -printf '#include <squall/%f>\n'
    cat <<'END'
int main(int count, const char **words)
{
    squall_host host = squall_host_default();
    host.search_paths = words + 1;
    host.search_path_count = (size_t)count - 1;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host;
    desc.zone_text = "{fog: {near: 5, far: 80}, scenery: barrel}";
    squall_world *world = squall_world_create(&desc, NULL);
    squall_audio_destroy(NULL);
    squall_renderer_destroy(NULL);
    return !world || !squall_scene_create(world, NULL) || !squall_gl_snippet() ||
           !(squall_world_frame(world)->fog.start < squall_world_frame(world)->fog.end);
}
END
} | tee game/game.c >game/game.cpp
cat >game/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C CXX)
find_package(squall 0.1 REQUIRED COMPONENTS renderer audio)
add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-main)
link_libraries(squall::renderer squall::audio)
add_executable(in_c game.c)
add_executable(in_cpp game.cpp)
END
expect_status 0 cmake -S game -B built -G Ninja --toolchain "$SQUALL_SOURCE/engine/packaging/windows/mingw.cmake" \
    -DCMAKE_FIND_ROOT_PATH="$PWD/moved"
cmake --build built
for game in built/in_{c,cpp}.exe; do
    WINEPATH=Z:${dlls[0]%/*} expect_status 0 wine "$game" moved/share/squall
done
