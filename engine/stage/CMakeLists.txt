# The program's own renderer, and the OpenGL context that it draws in when there is no display.
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(squall_stage STATIC ${sources})
target_link_libraries(squall_stage PUBLIC squall_gl squall_glad squall_scene PRIVATE PkgConfig::EGL Threads::Threads)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB stages CONFIGURE_DEPENDS ${shaders}/stage/*.vert ${shaders}/stage/*.frag)
file(GLOB_RECURSE includes CONFIGURE_DEPENDS ${shaders}/*.glsl)
squall_embed(squall_stage HEADER stage/programs.h TABLE "squall_shader_file squall_stage_shader_files"
             ROOT ${shaders} FILES ${stages} INCLUDES ${includes})
