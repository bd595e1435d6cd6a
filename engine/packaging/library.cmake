# squall_library(target ABOUT text HEADERS ... SOURCES ... [OBJECTS ...] [USES ...] [SHARES ...]
# [NEEDS ...] [LINKS ...]) makes one of the libraries that hosts link. `target` is the static one. The
# shared one is linked from the same objects, so nothing is compiled twice.
#   HEADERS   its public headers, whose functions it exports
#   OBJECTS   compiled elsewhere
#   USES      our libraries that it calls, besides the core
#   SHARES    private names that it exports too, for another of our shared libraries
#   NEEDS     names from dependencies.cmake
#   LINKS     other system libraries
function(squall_library target)
    cmake_parse_arguments(PARSE_ARGV 1 library "" ABOUT "HEADERS;SOURCES;OBJECTS;USES;SHARES;NEEDS;LINKS")
    if(NOT target STREQUAL squall)
        list(APPEND library_USES squall)
    endif()
    string(REPLACE "squall_" "" part ${target})
    string(REPLACE "_" "-" file_name ${target})
    list(TRANSFORM library_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/engine/include/squall/)

    add_library(${target} STATIC ${library_SOURCES})
    squall_finish_library(${target} "")
    if(SQUALL_INSTALL OR BUILD_SHARED_LIBS)
        add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
        squall_finish_library(${target}_shared _shared)
        target_link_libraries(${target}_shared PRIVATE $<BUILD_INTERFACE:squall_base>)
        squall_list_exports(${target}_shared ${library_HEADERS})
        set_target_properties(${target}_shared PROPERTIES LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
                              SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
    endif()
    if(MSVC) # A DLL's import library has the plain name.
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name}-static)
    endif()
    if(BUILD_SHARED_LIBS)
        add_library(squall::${part} ALIAS ${target}_shared)
    else()
        add_library(squall::${part} ALIAS ${target})
    endif()
    if(SQUALL_INSTALL)
        squall_install_library(${target})
    endif()
endfunction()

# What the static and the shared library have in common. It and those below see squall_library's variables.
function(squall_finish_library target suffix)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${part})
    target_sources(${target} PRIVATE ${library_OBJECTS})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
    list(TRANSFORM library_USES APPEND "${suffix}")
    target_link_libraries(${target} PUBLIC ${library_USES})
    squall_needs(${target} PRIVATE ${library_NEEDS})
    target_link_libraries(${target} PRIVATE ${library_LINKS} ${squall_maths_library})
endfunction()

# The list is read from the headers, so the objects are the same for a static library, a shared one and a DLL.
# In ELF, what a library SHARES is under a version that ties it to this very release.
function(squall_list_exports target)
    set(names "")
    foreach(header IN LISTS ARGN)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nSQUALL_API [^(]*\\(" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ *](squall_[a-z0-9_]+)\\($" "    \\1")
        list(APPEND names ${declarations})
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    if(WIN32)
        list(APPEND names ${library_SHARES})
        list(JOIN names "\n" names)
        file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${names}\n")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    endif()
    if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        return()
    endif()
    list(JOIN names ";\n" names)
    set(script "SQUALL_${PROJECT_VERSION_MAJOR} {\nglobal:\n${names};\nlocal: *;\n};\n")
    if(library_SHARES)
        list(JOIN library_SHARES "; " names)
        string(APPEND script "SQUALL_PRIVATE_${PROJECT_VERSION} {\nglobal: ${names};\n};\n")
    endif()
    set(map ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${map} CONTENT "${script}")
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${map})
    target_link_options(${target} PRIVATE LINKER:--version-script=${map} LINKER:--no-undefined LINKER:--as-needed)
endfunction()

function(squall_install_library target)
    # Whoever links the static library links these too, and first finds the packages.
    set(links "")
    foreach(name IN LISTS library_NEEDS)
        get_property(own TARGET squall_needs::${name} PROPERTY INTERFACE_LINK_LIBRARIES)
        get_property(package GLOBAL PROPERTY squall_${name}_found_as)
        set_property(GLOBAL APPEND PROPERTY squall_packages ${package})
        foreach(link IN LISTS own)
            target_link_libraries(${target} PRIVATE $<INSTALL_INTERFACE:${link}>)
        endforeach()
        if(NOT package)
            list(APPEND links ${own})
        endif()
    endforeach()
    list(APPEND links ${library_LINKS} ${squall_maths_library})

    install(TARGETS ${target} EXPORT squall-static INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(TARGETS ${target}_shared EXPORT squall-shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES ${library_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/squall)

    # Every path starts from the file's own folder, so that the prefix can move.
    foreach(folder LIBDIR INCLUDEDIR DATADIR)
        file(RELATIVE_PATH ${folder} ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_${folder}})
    endforeach()
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
               OUTPUT_VARIABLE prefix)
    list(TRANSFORM library_USES REPLACE "_" "-" OUTPUT_VARIABLE requires)
    list(TRANSFORM requires APPEND " = ${PROJECT_VERSION}")
    list(JOIN requires ", " requires)
    list(TRANSFORM links PREPEND -l REGEX "^[^-/][^/]*$")
    list(JOIN links " " links)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/squall.pc.in ${file_name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
