# squall_library(target ABOUT text HEADERS ... SOURCES ... [OBJECTS ...] [USES ...] [SHARES ...]
# [PACKAGES ...] [LINKS ...]) makes one of the libraries that hosts link. `target` is the static one. The
# shared one is linked from the same objects, so nothing is compiled twice.
#   HEADERS   its public headers, whose functions it exports
#   OBJECTS   compiled elsewhere
#   USES      our libraries that it calls, besides the core
#   SHARES    private names that it exports too, for another of our shared libraries
#   PACKAGES  pkg-config's names for what it needs
#   LINKS     other system libraries
function(squall_library target)
    cmake_parse_arguments(PARSE_ARGV 1 library "" ABOUT "HEADERS;SOURCES;OBJECTS;USES;SHARES;PACKAGES;LINKS")
    if(NOT target STREQUAL squall)
        list(APPEND library_USES squall)
    endif()
    string(REPLACE "squall_" "" part ${target})
    string(REPLACE "_" "-" file_name ${target})
    list(TRANSFORM library_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/engine/include/squall/)

    # Plain flags, unlike imported targets, ask nothing of the project that finds the installed library.
    if(library_PACKAGES)
        pkg_check_modules(SQUALL_${part} REQUIRED ${library_PACKAGES})
    endif()
    set(links ${SQUALL_${part}_LDFLAGS} ${library_LINKS} m)
    list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE searched_anyway)
    list(REMOVE_ITEM links ${searched_anyway})

    add_library(${target} STATIC ${library_SOURCES})
    target_include_directories(${target} SYSTEM PRIVATE ${SQUALL_${part}_INCLUDE_DIRS})
    squall_finish_library(${target} "")
    if(SQUALL_INSTALL OR BUILD_SHARED_LIBS)
        add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
        squall_finish_library(${target}_shared _shared)
        target_link_libraries(${target}_shared PRIVATE $<BUILD_INTERFACE:squall_base>)
        squall_list_exports(${target}_shared ${library_HEADERS})
        set_target_properties(${target}_shared PROPERTIES LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
                              SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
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
    target_link_libraries(${target} PUBLIC ${library_USES} PRIVATE ${links})
endfunction()

# What a library SHARES is under a version that ties it to this very release.
function(squall_list_exports target)
    set(names "")
    foreach(header IN LISTS ARGN)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nSQUALL_API [^(]*\\(" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ *](squall_[a-z0-9_]+)\\($" "    \\1")
        list(APPEND names ${declarations})
    endforeach()
    list(JOIN names ";\n" names)
    set(script "SQUALL_${PROJECT_VERSION_MAJOR} {\nglobal:\n${names};\nlocal: *;\n};\n")
    if(library_SHARES)
        list(JOIN library_SHARES "; " names)
        string(APPEND script "SQUALL_PRIVATE_${PROJECT_VERSION} {\nglobal: ${names};\n};\n")
    endif()
    set(map ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${map} CONTENT "${script}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${map})
    target_link_options(${target} PRIVATE LINKER:--version-script=${map} LINKER:--no-undefined LINKER:--as-needed)
endfunction()

function(squall_install_library target)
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
    list(TRANSFORM links PREPEND -l REGEX "^[^-]")
    list(JOIN links " " links)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/squall.pc.in ${file_name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
