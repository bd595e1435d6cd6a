kind: emitter
format: 1
description: A low, grey drift.
extends: fog
color: "#9a948a"
