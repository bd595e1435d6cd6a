squall_sources(sources scene)
set(draco_source ${sources})
list(FILTER draco_source INCLUDE REGEX "\\.cpp$")
list(REMOVE_ITEM sources ${draco_source})

if(SQUALL_FEW_FORMATS)
    list(FILTER sources EXCLUDE REGEX "/assimp_[a-z]+\\.c$")
else()
    set(more_formats assimp draco meshoptimizer)
    # The one C++ file, for Draco. Its object is stripped of every name but ours, so that no template is exported
    # and a host that links it need not enable C++.
    enable_language(CXX)
    add_library(squall_draco OBJECT ${draco_source})
    set_target_properties(squall_draco PROPERTIES CXX_STANDARD 17)
    squall_needs(squall_draco PRIVATE draco)
    set(draco_object $<TARGET_OBJECTS:squall_draco>)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        set(draco_object ${CMAKE_CURRENT_BINARY_DIR}/draco${CMAKE_CXX_OUTPUT_EXTENSION})
        add_custom_command(OUTPUT ${draco_object} DEPENDS squall_draco $<TARGET_OBJECTS:squall_draco> VERBATIM
                           COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=squall_* --remove-section=.group
                                   $<TARGET_OBJECTS:squall_draco> ${draco_object})
    endif()
    set(cxx_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER cxx_library INCLUDE REGEX "^(std)?c[+][+]$")
endif()

squall_library(squall_scene ABOUT "A Squall zone's meshes, terrain and collision" HEADERS scene.h scene_contents.h
               SOURCES ${sources} OBJECTS $<TARGET_OBJECTS:squall_pictures> ${draco_object}
               NEEDS jansson ${more_formats} ${picture_needs} LINKS ${cxx_library})
