squall_sources(sources audio)
squall_platform_sources(platform_sources sound_card)
squall_library(squall_audio ABOUT "Squall's sound, through OpenAL" HEADERS audio.h
               SOURCES ${sources} ${platform_sources} NEEDS openal vorbisfile ogg sndfile LINKS ${CMAKE_DL_LIBS})
target_compile_definitions(squall_audio PRIVATE AL_ALEXT_PROTOTYPES)
