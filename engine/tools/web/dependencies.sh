#!/usr/bin/env bash
# dependencies.sh FOLDER builds the libraries that the page needs into FOLDER/prefix.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(realpath -m "$1")
system='the web' compiler=emcc archiver=emar
# shellcheck source=../../packaging/recipes.sh
source "$here/../../packaging/recipes.sh"

# These projects' own builds measure types by running programs, which Debian's Emscripten cannot with a recent Node.
build_jansson() {
    unpack jansson
    sed -E 's/@json_inline@/inline/; s/@json_have_\w+@/1/' src/jansson_config.h.in >src/jansson_config.h
    cp src/jansson{,_config}.h "$prefix/include"
    touch src/jansson_private_config.h
    archive jansson '-Isrc -DHAVE_STDINT_H -DHAVE_UNISTD_H' src/*.c
}

build_vorbis_decoder() {
    unpack libogg
    sed -E 's/@INCLUDE_\w+@/1/; s/@USIZE(..)@/uint\1_t/; s/@SIZE(..)@/int\1_t/' include/ogg/config_types.h.in >include/ogg/config_types.h
    install -D -t "$prefix/include/ogg" include/ogg/*.h
    archive ogg '' src/*.c
    unpack libvorbis
    install -D -t "$prefix/include/vorbis" include/vorbis/*.h
    archive vorbisfile '-Ilib -include alloca.h' lib/!(barkmel|psytune|tone|vorbisenc).c
}

# The page brings the functions: see page/openal.js.
build_openal_headers() {
    cp -r /usr/include/AL "$prefix/include"
    printf '!<arch>\n' >"$prefix/lib/libopenal.a"
}

build_each yaml erfa utf8proc cglm stb jansson vorbis_decoder openal_headers
