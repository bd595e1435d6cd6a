kind: emitter
format: 1
description: Small flocks that flap across the sky.
bursts: {count: [2, 5], at: 3, every: [8, 15]}
life: 8
layer: flyby
shape: {type: box, position: [0, 6.5, -16], size: [8, 2.5, 5]}
velocity: [0, 0, -5.5]
velocity_spread: [0.2, 0.2, 0.3]
sway: {speed: [0.4, 0.5, 0.4], seconds: 3}
size: 1.25
aspect: 0.5
size_spread: 0.15
texture: bird
facing: wings
angle: [0, 360]
spin: [800, 1050]
color: "#28262a"
alpha: {0: 0, 0.08: 1, 0.92: 1, 1: 0}
lit: true
