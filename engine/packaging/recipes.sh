# shellcheck shell=bash disable=SC2154
# Builds libraries for another system from Debian's source packages, with only the parts that Squall calls. Each
# is built once, and again when its recipe changes. Whoever sources this first sets `work`, a folder in which the
# libraries go under prefix/; `system`, its name; `compiler`; and `archiver`.
set -euo pipefail
shopt -s extglob globstar
prefix=$work/prefix
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# apt, with lists of its own that hold the sources of whichever mirror this system uses.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts="$work/apt/none" \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" -o APT::Sandbox::User=root "$@"
}

list_sources() {
    local mirror suite
    # shellcheck disable=SC2016 # It is apt that expands this.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$' || true)
    : "${mirror:?none of the sources of apt is a mirror of Debian}"
    mkdir -p "$work"/apt/{none,lists/partial}
    for suite in bookworm trixie; do
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$work/apt/sources.list"
    apt_sources update
    listed=yes
}

# unpack PACKAGE [SUITE] leaves us in its source, with Debian's patches, and keeps its licence.
unpack() {
    mkdir -p "$prefix"/{bin,include,lib,licenses}
    cd "$scratch"
    apt_sources source --download-only --only-source "$1/${2:-bookworm}" >/dev/null
    dpkg-source --no-check --no-copy --extract "$1"_*.dsc "$1"
    cd "$1"
    cp debian/copyright "$prefix/licenses/$1.txt"
}

# archive NAME FLAGS FILE... compiles the files into libNAME.a.
archive() {
    local flags
    read -d '' -ra flags <<<"$2" || true
    printf '%s\n' "${@:3}" | xargs -P "$jobs" -I{} \
        "$compiler" -c -O2 -DNDEBUG -w -I. -I"$prefix/include" "${flags[@]}" {} -o {}.member.o
    rm -f "$prefix/lib/lib$1.a"
    "$archiver" rcs "$prefix/lib/lib$1.a" ./**/*.member.o
}

# build_each NAME... runs the recipes build_NAME.
build_each() {
    local name recipe
    for name in "$@"; do
        recipe=$(declare -f "build_$name") || { echo "There is no recipe for $name." >&2 && exit 2; }
        [[ $(cat "$work/built/$name" 2>/dev/null) != "$recipe" ]] || continue
        echo "Building $name for $system" >&2
        [[ -v listed ]] || list_sources
        scratch=$work/sources/$name
        rm -rf "$scratch"
        mkdir -p "$scratch" "$work/built"
        # The recipe runs in the background, as only there does a failing command end it and leave us to report.
        "build_$name" >"$scratch/log" 2>&1 &
        wait $! || { tail -n 40 "$scratch/log" >&2 && exit 1; }
        echo "$recipe" >"$work/built/$name"
        rm -rf "$scratch"
    done
}

# ---- What every system builds alike ----

build_yaml() {
    unpack libyaml
    archive yaml '-Iinclude -DYAML_DECLARE_STATIC -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2
        -DYAML_VERSION_PATCH=5 -DYAML_VERSION_STRING="0.2.5"' src/*.c
    { echo '#define YAML_DECLARE_STATIC' && cat include/yaml.h; } >"$prefix/include/yaml.h"
}

build_erfa() {
    unpack erfa
    archive erfa -ffp-contract=off src/!(t_*|erfaversion).c
    cp src/erfa{,m,extra}.h "$prefix/include"
}

build_utf8proc() {
    unpack utf8proc
    archive utf8proc -DUTF8PROC_STATIC utf8proc.c
    { echo '#define UTF8PROC_STATIC' && cat utf8proc.h; } >"$prefix/include/utf8proc.h"
}

build_cglm() {
    unpack cglm trixie
    cp -r include/cglm "$prefix/include"
}

build_stb() {
    unpack libstb
    mkdir -p "$prefix/include/stb"
    cp stb_{image,image_write,truetype}.h "$prefix/include/stb"
    archive stb '-xc -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -DSTB_TRUETYPE_IMPLEMENTATION' \
        stb_{image,image_write,truetype}.h
}
