# The program's own renderer, and the OpenGL context that it draws in when there is no display.
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(squall_stage STATIC ${sources})
target_link_libraries(squall_stage PUBLIC $<TARGET_NAME_IF_EXISTS:squall_gl> $<TARGET_NAME_IF_EXISTS:squall_scene>
                      squall PRIVATE PkgConfig::EGL)
