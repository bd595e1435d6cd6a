#!/usr/bin/env bash
# A world and its scene call none of the C library's functions whose rounding differs between systems.
source "$(dirname "$0")/../support/cli.sh"

inexact='(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma|fmin|fmax)[fl]?'
nm -uA "$SQUALL_BUILD"/engine/{libsquall.a,scene/libsquall-scene.a} >called
expect_text called squall_sinf
! grep -E " U $inexact\$" called || fail "take those from base/elementary.h"
