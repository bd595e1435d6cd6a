# Builds for WebAssembly with SIMD. Libraries come from CMAKE_FIND_ROOT_PATH.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_DISABLE_FIND_PACKAGE_PkgConfig ON)
