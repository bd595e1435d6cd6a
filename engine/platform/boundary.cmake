# Keeps the operating system inside platform/. The rest of the engine is compiled as plain C11, so the C
# library declares nothing beyond that; and headers of these names stand before the system's, to refuse it.
set(system_headers dirent dlfcn fcntl fnmatch fts ftw glob iconv libgen malloc poll pthread sched signal spawn
                   strings unistd sys/file sys/mman sys/resource sys/stat sys/time sys/wait windows)
foreach(header IN LISTS system_headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/boundary/${header}.h @ONLY CONTENT
         "#ifndef _GNU_SOURCE\n#error \"only engine/platform may include <@header@.h>\"\n#endif\n#include_next <@header@.h>\n")
endforeach()
if(WIN32) # Its C library's own headers include some of those.
    set(squall_system windows CACHE INTERNAL "")
    set(squall_system_macros _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
else()
    set(squall_system posix CACHE INTERNAL "")
    set(squall_system_macros _GNU_SOURCE)
    set(squall_maths_library m)
    include_directories(SYSTEM ${PROJECT_BINARY_DIR}/boundary)
endif()

# The sources of platform/, by topic, for a target of the calling folder. Each header there has a file of
# its name in the folder for this system.
function(squall_platform_sources variable)
    list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${squall_system}/\\0.c" OUTPUT_VARIABLE sources)
    if(WIN32 AND "files" IN_LIST ARGN)
        list(APPEND sources ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/win32.c)
    endif()
    set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS "${squall_system_macros}"
                                                      INCLUDE_DIRECTORIES ${squall_sees_platform})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()
