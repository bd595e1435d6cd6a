kind: emitter
format: 1
description: A chimney's plume, which leans and spreads in the wind.
rate: 9
life: [5, 7]
prewarm: true
shape: {type: cylinder, radius: [0, 0.1]}
velocity: [0, 1.2, 0]
velocity_spread: [0.1, 0.15, 0.1]
acceleration: [0, 0.5, 0]
drag: 0.7
wind: 0.45
turbulence: {speed: 0.22, size: 1.8, seconds: 2.5}
sway: {speed: 0.1, seconds: 5}
size: {0: 0.4, 0.2: 1.1, 1: 3.2}
size_spread: 0.25
texture: smoke
atlas: {columns: 2, rows: 2, random_start: true}
angle: [-40, 40]
spin: [-22, 22]
color: ["#d8d6d4", "#f0f0f2"]
alpha: {0: 0, 0.04: 0.55, 0.35: 0.28, 1: 0}
lit: true
shine: 0.6
soft: 0.5
