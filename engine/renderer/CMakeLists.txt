# The program's own renderer, and the OpenGL context that it draws in when there is no display.
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(squall_renderer STATIC ${sources})
target_link_libraries(squall_renderer PUBLIC squall_gl squall_glad squall_scene PRIVATE PkgConfig::EGL)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB stages CONFIGURE_DEPENDS ${shaders}/renderer/*.vert ${shaders}/renderer/*.frag)
file(GLOB_RECURSE includes CONFIGURE_DEPENDS ${shaders}/*.glsl)
squall_embed(squall_renderer HEADER renderer/programs.h TABLE "squall_shader_file squall_renderer_shader_files"
             ROOT ${shaders} FILES ${stages} INCLUDES ${includes})
