#!/usr/bin/env bash
# dependencies.sh FOLDER NAME... builds libraries for Windows into FOLDER/prefix.
# The three under the LGPL become DLLs, which a user can replace; the rest are static.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(realpath -m "$1")
system=Windows compiler=x86_64-w64-mingw32-gcc-posix archiver=x86_64-w64-mingw32-ar
# shellcheck source=../recipes.sh
source "$here/../recipes.sh"

configure() {
    cmake -B built -G Ninja --toolchain "$here/mingw.cmake" --install-prefix "$prefix" -Wno-dev \
        -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG -w' \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
}

with_cmake() {
    configure "$@"
    cmake --build built -j "$jobs"
    cmake --install built --strip
}

# unit NAME.c|NAME.cpp FILE... joins files into one to compile, which is several times faster.
unit() {
    printf '#include "%s"\n' "${@:2}" >"$1"
}

# describe PACKAGE TARGET LIBRARY [INCLUDE_SUBFOLDER [LINKS]] is for find_package, where no build wrote that.
describe() {
    mkdir -p "$prefix/lib/cmake/$1"
    cat >"$prefix/lib/cmake/$1/$1Config.cmake" <<END
if(NOT TARGET $2)
    add_library($2 STATIC IMPORTED)
    set_target_properties($2 PROPERTIES IMPORTED_LOCATION "$prefix/lib/lib$3.a"
        INTERFACE_INCLUDE_DIRECTORIES "$prefix/include/${4:-}" INTERFACE_LINK_LIBRARIES "${5:-}")
endif()
END
}

# ---- Pictures ----

build_webp() {
    unpack libwebp
    archive webp -O1 src/{dec,dsp,enc,utils}/!(*mips*|*msa*|*neon*).c sharpyuv/!(*neon*).c
    mkdir -p "$prefix/include/webp"
    cp src/webp/{decode,encode,types}.h "$prefix/include/webp"
    describe WebP WebP::webp webp
}

build_zlib() {
    unpack zlib
    archive z '' ./!(gz*).c contrib/minizip/{ioapi,unzip}.c
    cp z{lib,conf}.h contrib/minizip/{ioapi,unzip}.h "$prefix/include"
}

build_openexr() {
    unpack imath
    with_cmake -DIMATH_HALF_USE_LOOKUP_TABLE=OFF
    unpack openexr
    configure -DOPENEXR_BUILD_TOOLS=OFF -DOPENEXR_INSTALL_EXAMPLES=OFF -DOPENEXR_LIB_SUFFIX=
    cmake --build built -j "$jobs" --target OpenEXRCore
    cmake --install built/src/lib/OpenEXRCore
    cp built/cmake/*Config.h "$prefix/include/OpenEXR"
    describe OpenEXR OpenEXR::OpenEXRCore OpenEXRCore OpenEXR "$prefix/lib/libz.a"
}

build_png() {
    unpack libpng1.6
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    archive png '' png!(test).c
    cp png{,conf,libconf}.h "$prefix/include"
}

# ---- Meshes ----

build_jansson() {
    unpack jansson
    with_cmake -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
}

build_meshoptimizer() {
    unpack meshoptimizer
    with_cmake
}

build_draco() {
    unpack draco
    cd src
    printf '#define DRACO_%s_SUPPORTED\n' MESH_COMPRESSION NORMAL_ENCODING {STANDARD,PREDICTIVE}_EDGEBREAKER \
        BACKWARDS_COMPATIBILITY >draco/draco_features.h
    unit decoder.cpp draco/{attributes,core,metadata}/!(*_test*|*encod*).cc draco/point_cloud/point_cloud.cc \
        draco/mesh/{mesh,corner_table,mesh_attribute_corner_table,mesh_misc_functions}.cc \
        draco/compression/{,attributes/,bit_coders/,entropy/,mesh/}!(*_test*|*encod*|kd_*).cc \
        draco/compression/point_cloud/point_cloud_decoder.cc
    archive draco -O1 decoder.cpp
    cp --parents draco/**/*.h "$prefix/include"
}

build_assimp() {
    local importers=(3DS Collada FBX glTF Obj Ply STL X) folder kept
    unpack utfcpp trixie
    cp -r source/* "$prefix/include"
    unpack assimp
    sed /cmakedefine/d include/assimp/config.h.in >include/assimp/config.h
    sed -E 's/@[A-Z_]+@/0/g' revision.h.in >revision.h
    kept=$(IFS='|' && echo "${importers[*]}")
    {
        echo '#define ASSIMP_BUILD_NO_EXPORT 1'
        echo '#define ASSIMP_BUILD_NO_OWN_ZLIB'
        grep -o 'ASSIMP_BUILD_NO_\w*_IMPORTER' code/Common/ImporterRegistry.cpp | grep -viE "_NO_($kept)1?_IMP" |
            sed 's/.*/#define & 1/'
    } >parts.h
    for folder in "${importers[@]}"; do
        unit "unit_$folder.cpp" code/AssetLib/"$folder"/!(*Export*|FBXImporter|FBXParser).cpp
    done
    unit unit_common.cpp code/{Common,CApi,Material}/!(*Export*|Default*).cpp
    unit unit_defaults.cpp code/Common/Default*.cpp # These bring in the macros of <windows.h>.
    unit unit_steps.cpp code/PostProcessing/*.cpp
    archive assimp '-O1 -Wa,-mbig-obj -include parts.h -Iinclude -Icode -Icontrib/pugixml/src -Icontrib/rapidjson/include
        -DRAPIDJSON_HAS_STDSTRING=1' unit_*.cpp \
        code/AssetLib/FBX/FBX{Importer,Parser}.cpp
    cp -r include/assimp "$prefix/include"
    describe assimp assimp::assimp assimp '' "$prefix/lib/libz.a;$prefix/lib/libstb.a;stdc++"
}

# ---- Sound ----

build_vorbis() {
    unpack libogg
    with_cmake -DINSTALL_DOCS=OFF
    unpack libvorbis
    with_cmake
}

# It reads FLAC only if it also has Opus, and MP3 only if it also has LAME.
build_sndfile() {
    unpack flac
    with_cmake -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF -DWITH_{ASM,STACK_PROTECTOR}=OFF \
        -DWITH_FORTIFY_SOURCE=OFF -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG -w'
    unpack opus trixie
    with_cmake -DOPUS_{STACK_PROTECTOR,FORTIFY_SOURCE}=OFF -DOPUS_DISABLE_INTRINSICS=ON \
        -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG -w'
    unpack mpg123 trixie
    with_cmake -S ports/cmake -DBUILD_{LIBOUT123,PROGRAMS}=OFF
    unpack lame
    archive mp3lame '-O0 -Iinclude -Ilibmp3lame -DSTDC_HEADERS -include stdint.h -Dieee754_float32_t=float' libmp3lame/*.c
    install -D include/lame.h "$prefix/include/lame/lame.h"
    unpack libsndfile
    with_cmake -DBUILD_SHARED_LIBS=ON -DBUILD_{PROGRAMS,EXAMPLES}=OFF -DENABLE_CPACK=OFF -DINSTALL_MANPAGES=OFF \
        -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG -w -DFLAC__NO_DLL' -DCMAKE_C_STANDARD_LIBRARIES=-lshlwapi
    test -f "$prefix/bin/libsndfile.dll"
}

build_openal() {
    unpack openal-soft trixie
    with_cmake -DALSOFT_{UTILS,EXAMPLES,EAX,UPDATE_BUILD_VERSION,BUILD_IMPORT_LIB}=OFF \
        -DALSOFT_INSTALL_{CONFIG,HRTF_DATA,AMBDEC_PRESETS}=OFF -DALSOFT_BACKEND_{DSOUND,WINMM}=OFF \
        -DALSOFT_REQUIRE_WASAPI=ON -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG -w'
}

# ---- The program and the tests ----

build_glfw() {
    unpack glfw3
    with_cmake -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF -DGLFW_USE_HYBRID_HPG=ON
}

build_imgui() {
    unpack imgui
    unit all.cpp imgui{,_draw,_tables,_widgets}.cpp
    archive imgui '-O1 -DIMGUI_DISABLE_DEMO_WINDOWS' all.cpp imgui_demo.cpp backends/imgui_impl_{glfw,opengl3}.cpp
    mkdir -p "$prefix/include/imgui"
    cp ./im*.h backends/imgui_impl_{glfw,opengl3}.h "$prefix/include/imgui"
    describe imgui imgui::imgui imgui imgui imm32
}

build_lua() {
    unpack lua5.4
    printf '#define DEB_HOST_MULTIARCH ""\n' >src/lua5.4-deb-multiarch.h
    archive lua '' src/!(lua|luac).c
    cp src/{lua,luaconf,lualib,lauxlib,lua5.4-deb-multiarch}.h "$prefix/include"
}

build_expat() {
    unpack expat
    sed -i 's/define XML_DTD$/& 1/' expat/expat_config.h.cmake # Debian's patches test its value.
    with_cmake -S expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_SHARED_LIBS=OFF
}

build_cmocka() {
    unpack cmocka
    with_cmake -DWITH_EXAMPLES=OFF
}

build_each "${@:2}"
