# squall_glad is the OpenGL table's header. Its loader is compiled into squall_gl, under our own
# names, so that a host's copy of glad never meets it.
find_program(SQUALL_GLAD glad REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${SQUALL_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad} c --mx
    VERBATIM)
add_custom_target(squall_glad_files DEPENDS ${glad}/include/glad/gl.h)
add_library(squall_glad INTERFACE)
add_dependencies(squall_glad squall_glad_files)
target_include_directories(squall_glad SYSTEM INTERFACE ${glad}/include)
target_compile_definitions(squall_glad INTERFACE gladLoadGLContext=squall_glad_load
                                                 gladLoadGLContextUserPtr=squall_glad_load_for_user)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

file(GLOB sources CONFIGURE_DEPENDS *.c)
squall_library(squall_gl ABOUT "Squall's sky and weather, drawn into a host's OpenGL context" HEADERS gl.h
               SOURCES ${sources} ${glad}/src/gl.c OBJECTS $<TARGET_OBJECTS:squall_pictures>)
find_path(SQUALL_CGLM_FOLDER cglm/mat4.h REQUIRED)
target_include_directories(squall_gl SYSTEM PRIVATE ${SQUALL_CGLM_FOLDER})
target_link_libraries(squall_gl PRIVATE $<BUILD_INTERFACE:squall_glad>)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE stages CONFIGURE_DEPENDS ${shaders}/*.vert ${shaders}/*.frag)
file(GLOB_RECURSE includes CONFIGURE_DEPENDS ${shaders}/*.glsl)
list(FILTER stages EXCLUDE REGEX "/shaders/renderer/[^/]*$")
list(FILTER includes EXCLUDE REGEX "/shaders/renderer/[^/]*$")
squall_embed(squall_gl HEADER sky/program.h TABLE "squall_shader_file squall_shader_files" ROOT ${shaders}
             FILES ${stages} ${shaders}/common/snippet.glsl INCLUDES ${includes})
