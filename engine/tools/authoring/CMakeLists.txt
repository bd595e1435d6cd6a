squall_sources(sources tools/authoring)
add_library(squall_authoring STATIC ${sources})
target_link_libraries(squall_authoring PUBLIC squall_scene)
squall_needs(squall_authoring PRIVATE png)
