pkg_check_modules(AUDIO REQUIRED IMPORTED_TARGET openal vorbisfile ogg)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(squall_audio ${sources})
add_library(squall::audio ALIAS squall_audio)
target_compile_definitions(squall_audio PRIVATE AL_ALEXT_PROTOTYPES)
target_link_libraries(squall_audio PUBLIC squall PRIVATE PkgConfig::AUDIO ${CMAKE_DL_LIBS})
