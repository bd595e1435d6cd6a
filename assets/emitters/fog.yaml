kind: emitter
format: 1
description: Three banks of fog, near, middling and far, that drift and breathe.
rate: 5
life: [7, 10]
shape: {type: box, position: [0, 0.7, 0], size: [40, 0.6, 40]}
velocity: [0.2, 0, 0.05]
wind: 0.12
size: {0: 10, 1: 13}
size_spread: 0.25
aspect: 0.36
texture: mist
atlas: {columns: 2, rows: 2, random_start: true}
angle: [-4, 4]
color: "#f0f4f4"
alpha: [0, 0.55, 0.55, 0]
twinkle: {depth: 0.3, seconds: 5}
lit: true
glow: 1.7
shine: 0.5
soft: 5
fade_within: 8
layer:
  anchor: ground
  low_quality: 0.6
  depths:
    - {scale: 2.2, rate: 1.2, size: 2}
    - {scale: 4.6, rate: 1.4, size: 3.8}
