kind: emitter
format: 1
description: A shower of hot sparks that bounce and cool.
rate: 170
life: [0.7, 1.6]
shape: {position: [0, 0.05, 0]}
velocity: [0, 3.6, 0]
speed: [0.5, 2.8]
acceleration: [0, -9.8, 0]
drag: 0.4
wind: 0.5
size: [0.011, 0.009, 0.005]
size_spread: 0.4
stretch: 0.045
color: {0: "#fff0c0", 0.25: "#ffb040", 0.7: "#ff6010", 1: "#b02000"}
alpha: {0: 1, 0.7: 1, 1: 0}
blend: add
glow: 5
bounce: 0.45
light: {color: "#ffa850", range: 4, flicker: 0.4, position: [0, 0.4, 0]}
