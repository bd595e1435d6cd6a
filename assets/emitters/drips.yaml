kind: emitter
format: 1
description: Occasional drops from above, each with a ripple.
rate: 90
life: 1.2
shape: {type: box, position: [0, 3.4, 0], size: [14, 1.2, 14]}
layer: {anchor: ground, low_quality: 0.67}
acceleration: [0, -9.8, 0]
size: 0.016
stretch: 0.035
color: "#b0d0f0"
alpha: {0: 0, 0.1: 0.9}
lit: true
glow: 3.5
shine: 2
sort: false
fade_within: 2
landing:
  emitter: {extends: ripple, life: [0.5, 0.8], size: {0: 0.04, 0.3: 0.16, 1: 0.28}, color: "#a8c8e8", glow: 2.5, parts: splash}
  on_water: {extends: ripple, life: [1.1, 1.6], size: {0: 0.06, 0.3: 0.4, 1: 0.8}, color: "#a8c8e8", glow: 4.5, parts: splash}
