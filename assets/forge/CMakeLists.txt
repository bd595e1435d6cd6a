# The forge makes every shipped picture, sound and mesh. Each subfolder is a group of them, and
# defines forge_<folder>_makers. `cmake --build build --target forge` remakes them all.
pkg_check_modules(FORGE REQUIRED IMPORTED_TARGET stb vorbisenc vorbis ogg)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */makers.c)
list(TRANSFORM lists REPLACE "(.*)/makers.c" "GROUP(\\1)")
list(JOIN lists " " groups)

add_executable(squall_forge ${sources})
target_include_directories(squall_forge PRIVATE .)
set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS "GROUPS=${groups}")
target_link_libraries(squall_forge PRIVATE squall PkgConfig::FORGE)

add_custom_target(forge COMMAND squall_forge ${PROJECT_SOURCE_DIR}/assets VERBATIM)
