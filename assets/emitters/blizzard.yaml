kind: emitter
format: 1
description: Driven snow, in sheets that race along the ground. It counts as snow.
name: snow
extends: snow
rate: 4400
fade_within: 1.2
wind: 0.9
velocity_spread: [1.2, 0.8, 1.2]
turbulence: {speed: 2, size: 2.5, seconds: 1}
size: 0.007
stretch: 0.011
alpha: {0: 0, 0.1: 0.6, 0.9: 0.6, 1: 0}
parts:
  - emitter:
      name: spindrift
      rate: 22
      life: [2, 4]
      shape: {type: box, position: [0, 1.2, 0], size: [60, 1.5, 60]}
      layer: {anchor: ground, low_quality: 0.5}
      wind: 0.8
      size: {0: 10, 1: 14}
      size_spread: 0.3
      aspect: 0.35
      texture: mist
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-8, 8]
      alpha: [0, 0.5, 0.5, 0]
      lit: true
      glow: 1.6
      soft: 5
      fade_within: 8
      stop_at_cover: true
