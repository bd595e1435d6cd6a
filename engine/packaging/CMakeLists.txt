# What is installed besides the libraries and their headers, and the Debian package of it all.
include(CMakePackageConfigHelpers)
set(media ${CMAKE_INSTALL_DATADIR}/squall)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/squall)

install(DIRECTORY ${media_folders} DESTINATION ${media})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

get_property(packages GLOBAL PROPERTY squall_packages)
list(REMOVE_DUPLICATES packages)
configure_package_config_file(squall-config.cmake.in squall-config.cmake INSTALL_DESTINATION ${package}
                              PATH_VARS media)
write_basic_package_version_file(squall-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/squall-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/squall-config-version.cmake DESTINATION ${package})
if(SQUALL_INSTALL_STATIC)
    install(EXPORT squall-static NAMESPACE squall:: DESTINATION ${package})
endif()
install(EXPORT squall-shared NAMESPACE squall:: DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL AND UNIX)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Squall project" CACHE STRING "The maintainer that the package names")
    set(CPACK_PACKAGE_DESCRIPTION "C libraries that a game embeds, their headers and media, and a program for
walking through zones, writing them and testing particle effects.")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    # dpkg-shlibdeps finds what is linked. It cannot see the fonts, nor the drivers that load at run time.
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    if(SQUALL_PROGRAM)
        set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libgl1, libegl-mesa0 | libegl-vendor, libgl1-mesa-dri")
        set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
    endif()
    # For linking the static libraries.
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libyaml-dev, liberfa-dev, libutf8proc-dev, libassimp-dev, libopenal-dev, libvorbis-dev, libsndfile1-dev")
    include(CPack)
endif()
