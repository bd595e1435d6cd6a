squall_sources(sources scene)
squall_library(squall_scene ABOUT "A Squall zone's meshes, terrain and collision" HEADERS scene.h scene_contents.h
               SOURCES ${sources} OBJECTS $<TARGET_OBJECTS:squall_pictures> PACKAGES assimp)
# What is scattered, and where a walk ends, are the same on every processor.
target_compile_options(squall_scene PRIVATE -ffp-contract=off)
