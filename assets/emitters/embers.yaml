kind: emitter
format: 1
description: Orange sparks that rise on warm air.
rate: 900
life: [2.5, 4.5]
shape: {type: box, position: [0, 1.2, 0], size: [20, 2.4, 20]}
layer: {anchor: ground, low_quality: 0.42}
velocity: [0, 0.7, 0]
velocity_spread: [0.15, 0.35, 0.15]
wind: 0.3
turbulence: {speed: 0.4, size: 1.5}
sway: {speed: 0.2, seconds: 1.5}
size: [0.024, 0.02, 0.01]
size_spread: 0.4
stretch: 0.05
color: ["#ffc060", "#ff7018", "#d02804"]
alpha: {0: 0, 0.1: 1, 0.7: 0.9, 1: 0}
twinkle: {depth: 0.5, seconds: 0.45}
blend: add
glow: 5
fade_within: 2
