kind: emitter
format: 1
description: A low, grey drift.
extends: fog
color: "#9c968e"
velocity: [0.5, 0, 0.1]
wind: 0.3
aspect: 0.45
alpha: [0, 0.3, 0.3, 0]
