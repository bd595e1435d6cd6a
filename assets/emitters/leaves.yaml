kind: emitter
format: 1
description: Tumbling leaves.
rate: 300
life: [4, 6]
shape: {type: box, position: [0, 1, 0], size: [20, 6, 20]}
velocity: [0, -0.8, 0]
velocity_spread: [0.2, 0.25, 0.2]
acceleration: [0, -0.8, 0]
drag: 1 # So that they settle again after a force has stirred them.
wind: 0.5
turbulence: {speed: 0.4, size: 4, seconds: 3}
sway: {speed: [0.7, 0.25, 0.7], seconds: 2}
size: {0: 0, 0.08: 0.19, 0.92: 0.19, 1: 0}
size_spread: 0.25
texture: leaves
atlas: {columns: 2, rows: 2, random_start: true}
facing: tumble
angle: [0, 360]
spin: [90, 300]
palette: ["#7c9c30", "#e0b830", "#e07820", "#a83c18"]
lit: true
glow: 1.25
shine: 1
fade_within: 1.2
stop_at_cover: true
layer: {low_quality: 0.54}
