squall_sources(sources audio)
squall_platform_sources(platform_sources sound_card)
if(NOT SQUALL_FEW_FORMATS)
    set(more_formats sndfile)
endif()
squall_library(squall_audio ABOUT "Squall's sound, through OpenAL" HEADERS audio.h
               SOURCES ${sources} ${platform_sources} NEEDS openal vorbisfile ogg ${more_formats} LINKS ${CMAKE_DL_LIBS})
target_compile_definitions(squall_audio PRIVATE AL_ALEXT_PROTOTYPES)
