cmake_minimum_required(VERSION 3.25)

file(STRINGS engine/include/squall/host.h version_line REGEX "define SQUALL_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(squall VERSION ${version} DESCRIPTION "The sky, weather and light of a 3D world" LANGUAGES C)

option(SQUALL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SQUALL_WARNINGS_AS_ERRORS "Fail the build on any warning" OFF)
option(SQUALL_SANITIZE "Build with the address and undefined behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SQUALL_WARNINGS_AS_ERRORS})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wformat-security -fno-math-errno
                    -fno-semantic-interposition $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(SQUALL_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
include_directories(engine)

find_package(PkgConfig REQUIRED)
add_subdirectory(engine)
add_subdirectory(assets/forge EXCLUDE_FROM_ALL)

if(SQUALL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
