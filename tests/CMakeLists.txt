# Every C file under unit/ and render/ is a cmocka program, and every script under cli/ drives the
# built program. Exit status 77 reports a skip. What lies in a folder called posix or windows is for that system.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c support/${squall_system}/*.c)
add_library(squall_test_support STATIC ${support_sources} ${PROJECT_SOURCE_DIR}/engine/tools/common/shot.c)
target_include_directories(squall_test_support PUBLIC .)
target_link_libraries(squall_test_support PUBLIC squall_import squall_script squall_audio squall_renderer
                                                 squall_glad squall_headless squall_authoring)
squall_needs(squall_test_support PUBLIC cmocka)
if(WIN32)
    target_include_directories(squall_test_support PUBLIC support/windows)
    target_compile_options(squall_test_support PUBLIC -include ${CMAKE_CURRENT_SOURCE_DIR}/support/windows/unix.h)
endif()

# A world looks for names in the working folder, so that is an empty one.
set(empty_folder ${CMAKE_CURRENT_BINARY_DIR}/empty)
file(MAKE_DIRECTORY ${empty_folder})

# GCC 12's LeakSanitizer guesses the bounds of a driver's thread-local storage, and crashes when it guesses wrong.
# Without the guess it still searches those blocks, as it does all that the dynamic linker allocates.
set(leak_options LSAN_OPTIONS=intercept_tls_get_addr=0)

function(squall_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${empty_folder})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
        "${leak_options};SQUALL=$<TARGET_FILE:squall_program>;SQUALL_BUILD=${PROJECT_BINARY_DIR};SQUALL_SOURCE=${PROJECT_SOURCE_DIR};SQUALL_SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch/${name}")
endfunction()

file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.c render/*.c)
if(WIN32)
    list(FILTER programs EXCLUDE REGEX "^render/|/posix/")
else()
    list(FILTER programs EXCLUDE REGEX "/windows/")
endif()
foreach(source IN LISTS programs)
    string(REGEX REPLACE "\\.c$" "" name ${source})
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE squall_test_support)
    squall_add_test(${name} ${target})
endforeach()
target_sources(test_unit_tools_common_watch PRIVATE ${PROJECT_SOURCE_DIR}/engine/tools/common/watch.c)
set(windowless common/session common/scene_edits common/projectile ui/messages
               editor/state editor/selection editor/transform editor/arranging editor/marks editor/viewport editor/key_text editor/batch
               editor/placing editor/dropping editor/prefabs)
list(TRANSFORM windowless REPLACE ".+" "${PROJECT_SOURCE_DIR}/engine/tools/\\0.c")
target_sources(test_unit_tools_editor_editing PRIVATE ${windowless})

if(WIN32)
    set(scripts windows/*.sh)
else()
    set(scripts cli/*.sh)
endif()
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${scripts})
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "\\.sh$" "" name ${script})
    squall_add_test(${name} bash ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endforeach()

if(WIN32)
    set_tests_properties(windows/commands windows/window PROPERTIES RUN_SERIAL ON) # Each restarts wine.
    return()
endif()

# The longest start first, even before ctest has timed them, so that none is left to run alone at the end.
set_tests_properties(cli/editing cli/viewer cli/scripts cli/render cli/unsaved_edits cli/install cli/test
                     render/undefined_glsl render/strict_driver render/renderer_host PROPERTIES COST 1000)

add_subdirectory(fuzz)
