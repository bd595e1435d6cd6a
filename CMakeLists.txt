cmake_minimum_required(VERSION 3.25)

file(STRINGS engine/include/squall/host.h version_line REGEX "define SQUALL_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(squall VERSION ${version} DESCRIPTION "The sky, weather and light of a 3D world" LANGUAGES C)

# Inside another project, only the core is built unless more is asked for.
include(CMakeDependentOption)
option(SQUALL_SCENE "Build squall::scene, which needs Assimp, Jansson, meshoptimizer, Draco and stb" ${PROJECT_IS_TOP_LEVEL})
option(SQUALL_GL "Build squall::gl, which needs glad, cglm and stb" ${PROJECT_IS_TOP_LEVEL})
option(SQUALL_AUDIO "Build squall::audio, which needs OpenAL and Vorbis" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SQUALL_PROGRAM "Build the program" ${PROJECT_IS_TOP_LEVEL}
                       "SQUALL_SCENE;SQUALL_GL;SQUALL_AUDIO" OFF)
cmake_dependent_option(SQUALL_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL} SQUALL_PROGRAM OFF)
cmake_dependent_option(SQUALL_FEW_FORMATS
                       "Do without Assimp, Draco, meshoptimizer, WebP, OpenEXR and libsndfile, and refuse their formats"
                       OFF "NOT SQUALL_PROGRAM" OFF)
option(SQUALL_WARNINGS_AS_ERRORS "Fail the build on any warning" OFF)
option(SQUALL_SANITIZE "Build with the address and undefined behaviour sanitizers" OFF)
option(SQUALL_CHECKED "Stop at a broken invariant or a misuse of OpenGL, as debug builds do" OFF)
cmake_dependent_option(SQUALL_INSTALL "Build shared libraries too, and install everything that is built"
                       ${PROJECT_IS_TOP_LEVEL} "NOT SQUALL_SANITIZE" OFF)
option(SQUALL_INSTALL_STATIC "Install the static libraries as well as the shared ones" ON)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET default)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SQUALL_WARNINGS_AS_ERRORS})

add_compile_definitions($<$<OR:$<BOOL:${SQUALL_CHECKED}>,$<CONFIG:Debug>>:SQUALL_CHECKED>)
add_compile_definitions($<$<BOOL:${SQUALL_FEW_FORMATS}>:SQUALL_FEW_FORMATS>)
include(engine/platform/compiler.cmake)
if(SQUALL_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined $<$<C_COMPILER_ID:Clang>:-fsanitize-link-c++-runtime>)
endif()

include(engine/packaging/dependencies.cmake)
if(SQUALL_INSTALL OR SQUALL_PROGRAM)
    include(GNUInstallDirs)
endif()
add_subdirectory(engine)

# Unlike the engine, what follows sees every folder of it, and may call the operating system.
include_directories(engine)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(${squall_exact_rounding})
if(PROJECT_IS_TOP_LEVEL AND SQUALL_PROGRAM)
    add_subdirectory(assets/forge EXCLUDE_FROM_ALL)
endif()
if(PROJECT_IS_TOP_LEVEL)
    add_executable(same_weather EXCLUDE_FROM_ALL tests/same_weather/weather.c)
    target_link_libraries(same_weather PRIVATE squall)
endif()
if(SQUALL_TESTS)
    enable_testing()
    add_subdirectory(tests)
    if(NOT WIN32) # They draw through EGL.
        add_subdirectory(docs/examples examples)
    endif()
endif()
