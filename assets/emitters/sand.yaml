kind: emitter
format: 1
description: Fast, level grains in a gusting tan haze.
rate: 5000
life: [1, 2]
shape: {type: box, position: [0, -0.3, 0], size: [16, 5, 16]}
wind: 1.6
velocity_spread: [0.8, 0.25, 0.8]
turbulence: {speed: 0.9, size: 3, seconds: 1}
size: 0.007
size_spread: 0.5
stretch: 0.022
palette: ["#f0d6a4", "#a87c48"]
alpha: [0, 0.8, 0.8, 0]
lit: true
sort: false
fade_within: 0.5
stop_at_cover: true
layer: {low_quality: 0.4}
parts:
  - emitter:
      rate: 22
      life: [3, 5]
      shape: {type: box, position: [0, 1.5, 0], size: [80, 1.5, 80]}
      layer: {anchor: ground, low_quality: 0.6}
      wind: 1.1
      size: [12, 18]
      aspect: 0.4
      size_spread: 0.3
      texture: mist
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-8, 8]
      color: "#dcb880"
      alpha: [0, 0.45, 0.45, 0]
      lit: true
      soft: 3
      fade_within: 12
