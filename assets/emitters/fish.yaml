kind: emitter
format: 1
description: Small fish that cruise about, for water at least three metres deep.
rate: 5
life: [10, 14]
prewarm: true
shape: {type: box, size: [12, 1.6, 7]}
velocity: [-0.25, 0, -0.32]
velocity_mode: outward # With a negative velocity, each sets off toward the middle.
velocity_spread: [0.15, 0.02, 0.08]
sway: {speed: [0.06, 0.01, 0.06], seconds: 2.5}
size: 0.13
size_spread: 0.3
aspect: 2
stretch: 0.2 # It turns each one head first.
texture: fish
palette: ["#f86020", "#ff9830", "#c8d0c8"]
alpha: {0: 0, 0.08: 1, 0.92: 1, 1: 0}
lit: true
