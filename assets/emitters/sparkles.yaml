kind: emitter
format: 1
description: Glints on water, and motes that catch the sun.
rate: 420
life: [2, 4]
shape: {type: box, position: [0, 1, 0], size: [18, 2, 18]}
layer: ground
sway: 0.08
wind: 0.05
size: 0.13
size_spread: 0.4
texture: glint
angle: [-15, 15]
color: "#ffe6a8"
alpha: [0, 1, 1, 0]
twinkle: {depth: 1, seconds: 1.1}
blend: add
glow: 3
fade_within: 2
stop_at_cover: true
parts:
  - emitter:
      rate: 2000
      life: [0.4, 0.9]
      shape: {type: box, position: [0, 0.05, 0], size: [60, 0, 60]}
      layer: {anchor: water, low_quality: 0.6}
      size: [0.05, 0.45, 0.05]
      size_spread: 0.5
      texture: glint
      color: "#fff8e4"
      alpha: [0, 1, 0]
      blend: add
      glow: 4
      fade_within: 2
