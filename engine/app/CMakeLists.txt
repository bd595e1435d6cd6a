# The program. Each file in commands/ defines squall_command_NAME, and is listed here by its name.
enable_language(CXX)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.c)
list(TRANSFORM commands REPLACE "(.*)\\.c$" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT command_list.inc CONTENT "${commands}\n")

add_executable(squall_program ${sources})
set_target_properties(squall_program PROPERTIES OUTPUT_NAME squall RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(squall_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(RELATIVE_PATH source_from_program ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
set_property(SOURCE host.c PROPERTY COMPILE_DEFINITIONS SOURCE_FROM_PROGRAM="${source_from_program}")

find_path(SQUALL_FONT_FOLDER DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
target_compile_definitions(squall_program PRIVATE FONT_FOLDER="${SQUALL_FONT_FOLDER}")

file(GLOB starters CONFIGURE_DEPENDS authoring/starters/*)
squall_embed(squall_program HEADER content/library.h TABLE "squall_shipped_file squall_starters"
             ROOT ${CMAKE_CURRENT_SOURCE_DIR}/authoring/starters FILES ${starters})

pkg_check_modules(PROGRAM_PACKAGES REQUIRED IMPORTED_TARGET imgui glfw3 stb)
target_link_libraries(squall_program PRIVATE squall_import squall_script squall_audio squall_stage
                                             PkgConfig::PROGRAM_PACKAGES)
