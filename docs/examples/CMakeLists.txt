# A project of its own: cmake -S docs/examples -B examples -DCMAKE_PREFIX_PATH=WHERE_SQUALL_IS
cmake_minimum_required(VERSION 3.25)
project(squall_examples LANGUAGES C)

if(NOT TARGET squall::squall)
    find_package(squall 0.1 REQUIRED COMPONENTS gl renderer audio)
endif()
add_compile_definitions(MEDIA_DIR="${squall_MEDIA_DIR}")

add_executable(server server.c)
target_link_libraries(server PRIVATE squall::squall)

add_executable(sound sound.c)
target_link_libraries(sound PRIVATE squall::audio)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GAME REQUIRED IMPORTED_TARGET glfw3 egl gl cglm)
add_executable(storm storm.c game.c pavilion.c)
target_link_libraries(storm PRIVATE squall::gl PkgConfig::GAME m)

pkg_check_modules(SDL_GAME IMPORTED_TARGET sdl2 gl cglm)
if(SDL_GAME_FOUND)
    add_executable(sdl sdl.c pavilion.c)
    target_link_libraries(sdl PRIVATE squall::gl PkgConfig::SDL_GAME m)
endif()

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE squall::renderer PkgConfig::GAME)
