kind: emitter
format: 1
description: Gusting streaks, and pollen on the air.
rate: 150
life: [1, 2]
shape: {type: box, position: [0, 1, 0], size: [36, 6, 36]}
wind: 1.5
turbulence: {speed: 0.8, size: 6, seconds: 1.5}
size: 0.6
size_spread: 0.4
stretch: 0.45
texture: gust
atlas: {rows: 1, columns: 4, random_start: true}
alpha: [0, 0.3, 0]
lit: true
glow: 1.4
sort: false
layer: {low_quality: 0.45}
fade_within: 11
stop_at_cover: true
parts:
  - emitter:
      rate: 500
      life: [2, 4]
      shape: {type: box, position: [0, -0.6, 0], size: [14, 3, 14]}
      wind: 0.8
      turbulence: {speed: 0.7, size: 2.5}
      sway: 0.2
      size: 0.012
      size_spread: 0.5
      stretch: 0.005
      color: "#ffe890"
      alpha: [0, 0.8, 0.8, 0]
      lit: true
      glow: 1.4
      shine: 3
      sort: false
      fade_within: 2
      stop_at_cover: true
