squall_sources(sources sky)
squall_library(squall_gl ABOUT "Squall's sky and weather, drawn into a host's OpenGL context" HEADERS gl.h
               SOURCES ${sources} OBJECTS $<TARGET_OBJECTS:squall_gpu> $<TARGET_OBJECTS:squall_pictures>
               NEEDS cglm ${picture_needs})
squall_embed_shaders(squall_gl sky ${PROJECT_SOURCE_DIR}/shaders/common/host_snippet.glsl)
