#!/usr/bin/env bash
# Builds the core for 64-bit Arm, where the kernels use NEON, and compares its weather under qemu with that of
# build/same_weather. Debian's libraries for Arm are unpacked into the build folder, and not installed.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$root/build-arm

if [[ ! -d $work/root ]]; then
    mkdir -p "$work/apt/lists/partial"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
        -o Dir::State="$work/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt")
    "${apt[@]}" update
    (cd "$work/apt" && "${apt[@]}" download libyaml-{dev,0-2} liberfa{-dev,1} libutf8proc{-dev,2})
    for package in "$work"/apt/*.deb; do
        dpkg-deb --extract "$package" "$work/root"
    done
fi

cmake -S "$root" -B "$work/core" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_FIND_ROOT_PATH="$work/root" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY -DSQUALL_{SCENE,GL,AUDIO}=OFF -DSQUALL_WARNINGS_AS_ERRORS=ON
cmake --build "$work/core" --target same_weather
"$root/tests/same_weather/compare.sh" "$root/build/same_weather" qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/core/same_weather"
