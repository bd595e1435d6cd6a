squall_sources(sources tools/script)
add_library(squall_script STATIC ${sources})
target_link_libraries(squall_script PUBLIC squall_scene squall_walks)
squall_needs(squall_script PRIVATE lua)
squall_embed(squall_script HEADER tools/script/vm.h TABLE "squall_shipped_file squall_script_preludes"
             ROOT ${CMAKE_CURRENT_SOURCE_DIR} FILES ${CMAKE_CURRENT_SOURCE_DIR}/expect.lua)
