squall_sources(sources tools/authoring)
add_library(squall_authoring STATIC ${sources})
pkg_check_modules(SQUALL_PNG REQUIRED IMPORTED_TARGET libpng)
target_link_libraries(squall_authoring PUBLIC squall_scene PRIVATE PkgConfig::SQUALL_PNG)
