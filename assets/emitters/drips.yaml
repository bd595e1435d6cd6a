kind: emitter
format: 1
description: Occasional drops from above, each with a ripple.
rate: 60
life: 1.2
shape: {type: box, position: [0, 3.4, 0], size: [14, 1.2, 14]}
layer: ground
acceleration: [0, -9.8, 0]
size: 0.02
stretch: 0.035
color: "#d4e8ff"
alpha: {0: 0, 0.1: 0.9}
lit: true
glow: 4
shine: 2
sort: false
landing:
  emitter: {extends: ripple, life: [1, 1.4], glow: 4, parts: splash}
