# Pictures stand apart, so that squall_gl can decode them without Assimp.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
file(GLOB picture_sources CONFIGURE_DEPENDS picture*.c dds*.c)
add_library(squall_pictures ${picture_sources})
target_include_directories(squall_pictures SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(squall_pictures PUBLIC squall)

pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
file(GLOB scene_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM scene_sources ${picture_sources})
add_library(squall_scene ${scene_sources})
add_library(squall::scene ALIAS squall_scene)
target_link_libraries(squall_scene PUBLIC squall PRIVATE squall_pictures PkgConfig::ASSIMP)
# What is scattered, and where a walk ends, are the same on every processor.
target_compile_options(squall_scene PRIVATE -ffp-contract=off)
