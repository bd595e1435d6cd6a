squall_sources(sources renderer)
squall_library(squall_renderer ABOUT "A whole Squall zone, drawn into a host's OpenGL context" HEADERS renderer.h
               SOURCES ${sources} USES squall_gl squall_scene NEEDS cglm)
# A hidden copy of gpu/ and sky/ spares squall::gl from exporting their insides.
if(TARGET squall_renderer_shared)
    target_sources(squall_renderer_shared PRIVATE $<TARGET_OBJECTS:squall_gl> $<TARGET_OBJECTS:squall_gpu>
                                                  $<TARGET_OBJECTS:squall_pictures>)
    squall_needs(squall_renderer_shared PRIVATE ${picture_needs})
endif()
squall_embed_shaders(squall_renderer renderer)
