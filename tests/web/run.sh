#!/usr/bin/env bash
# run.sh BUILD [PATTERN] compares WebAssembly's traces with the program's, and then visits the page.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
scratch=$build/tests/scratch/web
mkdir -p "$scratch"

NODE_PATH=/usr/share/nodejs cmake --build "$build/for-web/squall" --target squall_web_trace
trace() {
    node "$build/for-web/squall/engine/tools/web/squall_web_trace.js" "$build/media" "$@"
}

# ZONE WEATHER TIME SECONDS
while read -r zone weather time seconds; do
    echo "the trace of $zone in $weather"
    "$build/squall" trace "$zone" --weather "$weather" --time "$time" --seconds "$seconds" >"$scratch/native.jsonl"
    trace "$zone" "$weather" "$time" "$seconds" >"$scratch/web.jsonl"
    cmp "$scratch"/{native,web}.jsonl
done <<'END'
village storm 19:00 20
coast blizzard 06:30 10
twin_suns hail 12:00 10
END

echo "formats that are left out are refused by name"
echo 'v 0 0 0' >"$scratch/rock.obj"
echo 'RIFF....WEBPVP8 ' >"$scratch/hills.webp"
printf 'v/1\1....' >"$scratch/hills.exr"
echo '{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}' >"$scratch/rock.gltf"
while read -r name text; do
    echo "$text" >"$scratch/zone.yaml"
    trace "$scratch/zone.yaml" clear 12:00 0 >/dev/null 2>"$scratch/said" || true
    grep "$name" "$scratch/said"
done <<'END'
Assimp scenery: {mesh: rock.obj}
KHR_draco scenery: {mesh: rock.gltf}
libwebp terrain: {heightmap: hills.webp}
OpenEXR terrain: {heightmap: hills.exr}
END

echo "the program uses SIMD"
gunzip <"$build/web/squall.wasm.gz" >"$scratch/squall.wasm"
wasm-dis --all-features "$scratch/squall.wasm" | grep -c f32x4.pmin >/dev/null

node "$here/page.mjs" "$build/web" "$scratch" "${2:-}"
