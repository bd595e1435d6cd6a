squall_sources(sources tools/import)
add_library(squall_import STATIC ${sources})
target_link_libraries(squall_import PUBLIC squall_scene PRIVATE squall_audio)
squall_needs(squall_import PRIVATE expat stb)
