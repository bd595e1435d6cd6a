kind: emitter
format: 1
description: Three banks of fog that drift and breathe.
rate: 7
life: [7, 10]
shape: {type: box, position: [0, 0.4, 0], size: [44, 0.6, 44]}
layer: {anchor: ground, low_quality: 0.6}
velocity: [0.2, 0, 0.05]
wind: 0.12
size: [9, 12]
aspect: 0.33
size_spread: 0.25
texture: mist
atlas: {columns: 2, rows: 2, random_start: true}
angle: [-5, 5]
color: "#dfe6e8"
alpha: [0, 0.45, 0.45, 0]
twinkle: {depth: 0.3, seconds: 5}
lit: true
shine: 0.5
soft: 2
fade_within: 7
