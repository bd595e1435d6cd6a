squall_sources(sources scene)

# The one C++ file, for Draco. Its object is stripped of every name but ours, so that no template is exported
# and a host that links it need not enable C++.
enable_language(CXX)
set(draco_source ${sources})
list(FILTER draco_source INCLUDE REGEX "\\.cpp$")
list(REMOVE_ITEM sources ${draco_source})
pkg_check_modules(SQUALL_DRACO REQUIRED IMPORTED_TARGET draco)
add_library(squall_draco OBJECT ${draco_source})
target_link_libraries(squall_draco PRIVATE PkgConfig::SQUALL_DRACO)
set(draco_object ${CMAKE_CURRENT_BINARY_DIR}/draco${CMAKE_CXX_OUTPUT_EXTENSION})
add_custom_command(OUTPUT ${draco_object} DEPENDS squall_draco $<TARGET_OBJECTS:squall_draco> VERBATIM
                   COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=squall_* --remove-section=.group
                           $<TARGET_OBJECTS:squall_draco> ${draco_object})

squall_library(squall_scene ABOUT "A Squall zone's meshes, terrain and collision" HEADERS scene.h scene_contents.h
               SOURCES ${sources} OBJECTS $<TARGET_OBJECTS:squall_pictures> ${draco_object}
               PACKAGES assimp draco jansson ${picture_packages} LINKS meshoptimizer stdc++)
# What is scattered, and where a walk ends, are the same on every processor.
target_compile_options(squall_scene PRIVATE -ffp-contract=off)
