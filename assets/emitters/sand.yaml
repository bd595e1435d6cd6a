kind: emitter
format: 1
description: Fast, level grains in a gusting tan haze.
rate: 8500
life: [1, 2]
shape: {type: box, position: [0, -0.9, 0], size: [13, 2.6, 13]}
wind: 1.6
velocity_spread: [0.8, 0.25, 0.8]
turbulence: {speed: 0.9, size: 3, seconds: 1}
size: 0.004
size_spread: 0.5
stretch: 0.016
palette: ["#f0d6a4", "#a87c48"]
alpha: [0, 0.6, 0.6, 0]
lit: true
sort: false
fade_within: 1.5
stop_at_cover: true
layer: {low_quality: 0.28}
parts:
  - emitter:
      rate: 36
      life: [3, 5]
      shape: {type: box, position: [0, 1.5, 0], size: [70, 1.5, 70]}
      layer: {anchor: ground, low_quality: 0.5}
      wind: 1.1
      size: {0: 16, 1: 24}
      aspect: 0.3
      size_spread: 0.3
      texture: mist
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-8, 8]
      color: "#f4d4a0"
      alpha: [0, 0.55, 0.55, 0]
      lit: true
      glow: 1.2
      soft: 5
      fade_within: 12
