# Warnings, and the same arithmetic on every processor, whether or not it can fuse a multiply and an add.
if(MSVC)
    add_compile_options(/W3 /utf-8 /fp:precise $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wformat-security -fno-math-errno -ffp-contract=off
                        $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
endif()
# For the core, whose weather is the same everywhere, and for tests. Where GCC 12 pairs up two doubles that are
# made floats and then doubles again, it leaves out the rounding.
set(squall_exact_rounding $<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    add_compile_options(-fno-semantic-interposition)
endif()

if(MINGW)
    # C99's printf(), which the oldest of Windows' C libraries lacks.
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
    # Its isnan() and the like mention a float whatever they are given, and its assert() may return.
    add_compile_options(-Wno-float-conversion $<$<BOOL:${SQUALL_CHECKED}>:-Wno-array-bounds>)
    # GCC keeps AVX registers on a stack that it cannot align for them there.
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        add_compile_options(-Wa,-muse-unaligned-vector-move)
    endif()
endif()
# Programs get the stack that they would have on Linux.
if(WIN32)
    add_link_options($<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
