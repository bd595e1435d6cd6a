# The program. Each file in cli/commands/ defines squall_command_NAME, and is listed here by its name.
enable_language(CXX)
squall_sources(sources tools/walks)
add_library(squall_walks STATIC ${sources})
target_link_libraries(squall_walks PUBLIC squall)
foreach(part script import authoring)
    add_subdirectory(${part})
endforeach()
squall_sources(sources tools/common tools/ui tools/editor tools/viewer tools/cli)
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli/commands cli/commands/*.c)
list(TRANSFORM commands REPLACE "(.*)\\.c$" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT command_list.inc CONTENT "${commands}\n")

if(CMAKE_C_BYTE_ORDER STREQUAL BIG_ENDIAN)
    message(FATAL_ERROR "The program writes WAV files as they lie in memory, so needs a little-endian processor.")
endif()
add_executable(squall_program ${sources})
set_target_properties(squall_program PROPERTIES OUTPUT_NAME squall RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_include_directories(squall_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(RELATIVE_PATH source_from_program ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
file(RELATIVE_PATH media_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/squall)
set_property(SOURCE common/host.c PROPERTY COMPILE_DEFINITIONS SOURCE_FROM_PROGRAM="${source_from_program}"
                                                        MEDIA_FROM_PROGRAM="${media_from_program}")

find_path(SQUALL_FONT_FOLDER DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF share/fonts/TTF
          CMAKE_FIND_ROOT_PATH_BOTH)
set(font_folder ${SQUALL_FONT_FOLDER})
if(WIN32) # It has none of its own, so they go with the program.
    set(font_folder fonts)
    set(fonts DejaVuSans DejaVuSans-Bold DejaVuSansMono)
    list(TRANSFORM fonts REPLACE ".+" "${SQUALL_FONT_FOLDER}/\\0.ttf")
    file(COPY ${fonts} DESTINATION ${PROJECT_BINARY_DIR}/fonts)
    add_custom_command(TARGET squall_program POST_BUILD COMMAND_EXPAND_LISTS COMMAND ${CMAKE_COMMAND} -E
                       copy_if_different $<TARGET_FILE:squall_program> $<TARGET_RUNTIME_DLLS:squall_program>
                       $<TARGET_FILE_DIR:squall_program>)
endif()
target_compile_definitions(squall_program PRIVATE FONT_FOLDER="${font_folder}")

file(GLOB starters CONFIGURE_DEPENDS cli/starters/*)
squall_embed(squall_program HEADER content/library.h TABLE "squall_shipped_file squall_starters"
             ROOT ${CMAKE_CURRENT_SOURCE_DIR}/cli/starters FILES ${starters})
squall_embed(squall_program HEADER content/library.h TABLE "squall_shipped_file squall_completion_files"
             ROOT ${CMAKE_CURRENT_SOURCE_DIR}/cli FILES ${CMAKE_CURRENT_SOURCE_DIR}/cli/manual/completion.sh)

target_link_libraries(squall_program PRIVATE squall_import squall_script squall_audio squall_renderer
                                             squall_headless squall_authoring)
squall_needs(squall_program PRIVATE imgui glfw stb)

find_path(SQUALL_IMGUI_BACKENDS imgui_impl_glfw.h REQUIRED HINTS ${SQUALL_imgui_INCLUDE_DIRS} PATH_SUFFIXES backends imgui)
target_include_directories(squall_program SYSTEM PRIVATE ${SQUALL_IMGUI_BACKENDS})

# Where GLFW can open a Wayland window, the viewer asks the compositor whether that window is seen.
if(SQUALL_glfw_VERSION VERSION_GREATER_EQUAL 3.4)
    include(CheckLibraryExists)
    check_library_exists(glfw glfwGetWaylandWindow "${SQUALL_glfw_LIBDIR}" SQUALL_GLFW_HAS_WAYLAND)
endif()
if(SQUALL_GLFW_HAS_WAYLAND)
    pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET wayland-client)
    target_link_libraries(squall_program PRIVATE PkgConfig::WAYLAND)
    set_property(SOURCE viewer/window.c PROPERTY COMPILE_DEFINITIONS SQUALL_WAYLAND)
endif()

# Building the program leaves everything ready for `cmake --install`.
if(SQUALL_INSTALL)
    add_dependencies(squall_program squall_renderer_shared squall_audio_shared)
    install(TARGETS squall_program)
endif()
if(SQUALL_INSTALL AND WIN32)
    install(FILES $<TARGET_RUNTIME_DLLS:squall_program> TYPE BIN)
    install(FILES ${fonts} DESTINATION ${CMAKE_INSTALL_BINDIR}/fonts)
elseif(SQUALL_INSTALL)
    add_custom_command(TARGET squall_program POST_BUILD
                       COMMAND squall_program help --man > squall.1
                       COMMAND squall_program help --bash > squall.bash
                       BYPRODUCTS squall.1 squall.bash)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/squall.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/squall.bash RENAME squall
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
