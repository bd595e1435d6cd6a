# squall_glad is the OpenGL table's header, which only this folder and the tests see. Its loader is compiled
# under our own names, so that a host's copy of glad never meets it.
find_program(SQUALL_GLAD glad REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${SQUALL_GLAD} --quiet --reproducible --api gl:core=3.3,gles2=3.2 --merge --extensions=
            --out-path ${glad} c --mx
    VERBATIM)
add_custom_target(squall_glad_files DEPENDS ${glad}/include/glad/gl.h)
add_library(squall_glad INTERFACE)
add_dependencies(squall_glad squall_glad_files)
target_include_directories(squall_glad SYSTEM INTERFACE ${glad}/include)
target_compile_definitions(squall_glad INTERFACE gladLoadGLContext=squall_glad_load
                                                 gladLoadGLContextUserPtr=squall_glad_load_for_user
                                                 gladLoadGLES2Context=squall_glad_load_es
                                                 gladLoadGLES2ContextUserPtr=squall_glad_load_es_for_user)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

squall_sources(sources gpu)
list(FILTER sources EXCLUDE REGEX "/headless\\.c$")
add_library(squall_gpu OBJECT ${sources} ${glad}/src/gl.c)
target_link_libraries(squall_gpu PRIVATE squall squall_glad)

# The context that the program and the tests draw in when there is no display.
if(SQUALL_PROGRAM)
    squall_platform_sources(platform_sources gl_context)
    add_library(squall_headless STATIC headless.c ${platform_sources})
    target_link_libraries(squall_headless PUBLIC squall PRIVATE squall_glad)
    if(WIN32)
        target_link_libraries(squall_headless PRIVATE opengl32)
    else()
        squall_needs(squall_headless PRIVATE egl)
    endif()
endif()
