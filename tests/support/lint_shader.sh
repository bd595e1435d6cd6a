#!/usr/bin/env bash
# Validates a shader, with its includes in place, as desktop GLSL and as GLSL ES, and then with every variant
# that it asks about. A software renderer's flat uniforms are for the desktop alone.
set -euo pipefail
shader=$1

variants=$(grep -E '^#(if|elif)' "$shader" | grep -oE '\b[A-Z][A-Z_]+\b' | sort -u |
    grep -vxE 'GL_ES|QUALITY|SQUALL_FLAT_UNIFORMS|PASSING_FLAT|SQUALL_HOST' |
    while read -r name; do grep -qE "^#define $name\b" "$shader" || printf '#define %s\\n' "$name"; done) || true
precisions=$(printf 'precision highp %s; ' float int sampler2D sampler3D sampler2DArray sampler2DArrayShadow)

# validate VERSION DEFINES
validate() {
    local report
    report=$(sed "1c #version $1\n$precisions\n$2#line 2" "$shader" | glslangValidator --stdin -S "${shader##*.}") && return
    echo "$shader, as GLSL $1${2:+ with every variant}: $report" >&2
    exit 1
}
validate '330 core' ''
validate '300 es' ''
validate '300 es' "$variants#define QUALITY 2\n"
