# squall_embed(target HEADER file.h TABLE "type name" ROOT folder FILES ... INCLUDES ...) compiles text
# files into a target, as an array of {path under ROOT, text} that ends with zeros. A line
# `#include "name"` is replaced by that file, once. The results are also left under embedded/ in the
# build folder, where the shaders are linted.
function(squall_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 embed "" "HEADER;TABLE;ROOT" "FILES;INCLUDES")
    string(MAKE_C_IDENTIFIER "${embed_TABLE}" name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DHEADER=${embed_HEADER} "-DTABLE=${embed_TABLE}"
                -DROOT=${embed_ROOT} -DCOPIES=${PROJECT_BINARY_DIR}/embedded "-DFILES=${embed_FILES}" -P ${script}
        DEPENDS ${embed_FILES} ${embed_INCLUDES} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

# The core: it needs no graphics, sound, mesh or script library.
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ERFA REQUIRED IMPORTED_TARGET erfa)
file(GLOB core_sources CONFIGURE_DEPENDS base/*.c content/*.c particles/*.c world/*.c)
add_library(squall ${core_sources})
add_library(squall::squall ALIAS squall)
target_include_directories(squall PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(squall PUBLIC m PRIVATE PkgConfig::YAML PkgConfig::ERFA)
# The same arithmetic on every processor, whether or not it can fuse a multiply and an add.
target_compile_options(squall PRIVATE -ffp-contract=off)

set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB shipped CONFIGURE_DEPENDS ${assets}/weather/*.yaml ${assets}/emitters/*.yaml ${assets}/climates/*.yaml)
squall_embed(squall HEADER content/library.h TABLE "squall_shipped_file squall_shipped_files" ROOT ${assets}
             FILES ${shipped})

foreach(part scene render stage audio script import app)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
    endif()
endforeach()
