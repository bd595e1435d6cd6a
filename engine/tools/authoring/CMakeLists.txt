file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(squall_authoring STATIC ${sources})
target_link_libraries(squall_authoring PUBLIC squall)
