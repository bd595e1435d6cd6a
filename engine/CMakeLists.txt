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
    set_property(SOURCE ${output} PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
endfunction()

# Compiles a folder of shaders, and any further files, into a target, as squall_FOLDER_shader_files.
function(squall_embed_shaders target folder)
    set(shaders ${PROJECT_SOURCE_DIR}/shaders)
    file(GLOB stages CONFIGURE_DEPENDS ${shaders}/${folder}/*.vert ${shaders}/${folder}/*.frag)
    file(GLOB includes CONFIGURE_DEPENDS ${shaders}/${folder}/*.glsl ${shaders}/common/*.glsl)
    squall_embed(${target} HEADER gpu/gpu.h TABLE "squall_shader_file squall_${folder}_shader_files"
                 ROOT ${shaders} FILES ${stages} ${ARGN} INCLUDES ${includes})
endfunction()

include(layers.cmake)
include(packaging/library.cmake)
include(platform/boundary.cmake)

# The lowest part of the core keeps no state. Each shared library takes a hidden copy of what it calls here,
# so that the core need not export it.
squall_sources(base_sources base content)
list(FILTER base_sources INCLUDE REGEX "/(base/[^/]+|content/(node|parse|path_course|problems)\\.c)$")
squall_platform_sources(platform_sources encoding files locale)
add_library(squall_base STATIC ${base_sources} ${platform_sources})
target_include_directories(squall_base PRIVATE include)
squall_needs(squall_base PRIVATE yaml utf8proc)
target_link_libraries(squall_base PRIVATE ${squall_maths_library})

# The core: it needs no graphics, sound, mesh or script library.
squall_sources(core_sources content sim)
list(REMOVE_ITEM core_sources ${base_sources})
squall_library(squall ABOUT "${PROJECT_DESCRIPTION}" HEADERS host.h particles.h field.h frame.h shelter.h squall.h
               SOURCES ${core_sources} OBJECTS $<TARGET_OBJECTS:squall_base> NEEDS yaml erfa utf8proc
               # squall::scene reads the zone's description, and hands the world its roofs.
               SHARES squall_world_zone squall_world_take_roofs)
set_property(TARGET squall_base squall APPEND PROPERTY COMPILE_OPTIONS ${squall_exact_rounding})

set(assets ${PROJECT_SOURCE_DIR}/assets)
file(GLOB shipped CONFIGURE_DEPENDS ${assets}/weather/*.yaml ${assets}/emitters/*.yaml ${assets}/climates/*.yaml)
squall_embed(squall HEADER content/library.h TABLE "squall_shipped_file squall_shipped_files" ROOT ${assets}
             FILES ${shipped})

# Links give a project that builds Squall the same one folder of media as an installation has.
set(media_folders climates emitters meshes prefabs sounds textures weather ../zones)
list(TRANSFORM media_folders PREPEND ${assets}/)
set(squall_MEDIA_DIR ${PROJECT_BINARY_DIR}/media CACHE INTERNAL "The shipped media, for a host's search paths")
file(MAKE_DIRECTORY ${squall_MEDIA_DIR})
foreach(folder IN LISTS media_folders)
    cmake_path(GET folder FILENAME name)
    if(CMAKE_HOST_WIN32) # There, making a link is a privilege.
        file(COPY ${folder} DESTINATION ${squall_MEDIA_DIR})
    else()
        file(CREATE_LINK ${folder} ${squall_MEDIA_DIR}/${name} SYMBOLIC)
    endif()
endforeach()

# Both squall_scene and squall_gl hold these objects, so that the second decodes pictures without Assimp.
if(SQUALL_SCENE OR SQUALL_GL)
    squall_sources(picture_sources image)
    if(SQUALL_FEW_FORMATS)
        list(FILTER picture_sources EXCLUDE REGEX "/exr\\.c$")
    else()
        set(picture_needs webp openexr) # For each library that holds them to link.
    endif()
    add_library(squall_pictures OBJECT ${picture_sources})
    target_include_directories(squall_pictures PRIVATE include)
    squall_needs(squall_pictures PRIVATE stb_headers ${picture_needs})
endif()

if(SQUALL_SCENE)
    add_subdirectory(scene)
endif()
if(SQUALL_GL)
    add_subdirectory(gpu)
    add_subdirectory(sky)
endif()
if(SQUALL_SCENE AND SQUALL_GL)
    add_subdirectory(renderer)
endif()
if(SQUALL_AUDIO)
    add_subdirectory(audio)
endif()
if(SQUALL_PROGRAM)
    squall_platform_sources(platform_sources clock process program threads writing)
    add_library(squall_platform STATIC ${platform_sources})
    target_link_libraries(squall_platform PUBLIC squall)
    if(WIN32)
        # Every program is marked as knowing long paths and UTF-8.
        enable_language(RC)
        add_library(squall_manifest OBJECT platform/windows/program.rc)
        target_include_directories(squall_manifest PRIVATE platform/windows)
        target_sources(squall_platform INTERFACE
                       $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:squall_manifest>>)
        target_link_options(squall_platform INTERFACE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
    else()
        find_package(Threads REQUIRED)
        target_link_libraries(squall_platform PRIVATE Threads::Threads)
    endif()
    link_libraries(squall_platform)
    add_subdirectory(tools)
endif()
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL AND TARGET squall_renderer AND SQUALL_AUDIO)
    add_subdirectory(tools/web)
endif()
if(SQUALL_INSTALL)
    add_subdirectory(packaging)
endif()
