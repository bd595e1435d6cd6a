# The forge makes every shipped picture, sound and mesh. Each subfolder is a group of them, and
# defines forge_<folder>_makers. `cmake --build build --target forge` remakes them all.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */makers.c)
list(TRANSFORM lists REPLACE "(.*)/makers.c" "GROUP(\\1)")
list(JOIN lists " " groups)

add_executable(squall_forge ${sources})
target_include_directories(squall_forge PRIVATE .)
set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS "GROUPS=${groups}")
target_link_libraries(squall_forge PRIVATE squall)
squall_needs(squall_forge PRIVATE stb vorbisenc vorbis ogg)

add_custom_target(forge COMMAND squall_forge ${PROJECT_SOURCE_DIR}/assets VERBATIM)
