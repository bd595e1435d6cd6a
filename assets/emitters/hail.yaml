kind: emitter
format: 1
description: Hailstones that bounce, and lie until they melt.
rate: 1100
life: [2, 3]
shape: {type: box, position: [0, 0.9, 0], size: [10, 6, 10]}
velocity: [0, -14, 0]
velocity_spread: [0.5, 3, 0.5]
wind: 0.3
size: 0.014
size_spread: 0.5
stretch: 0.005
color: "#f4f8ff"
alpha: 0.75
lit: true
glow: 1.9
shine: 1
sort: false
fade_within: 1
stop_at_cover: true
landing:
  chance: 22
  inherit_velocity: 0.3
  on_water: ripple
  emitter: # A stone that has struck.
    name: hail
    life: [0.9, 1.3]
    shape: {type: cone, angle: 35, position: [0, 0.01, 0]}
    speed: [1.2, 3.6]
    acceleration: [0, -9.8, 0]
    bounce: 0.45
    stop_at_cover: true
    mesh: pebble
    size: {0: 0.024, 0.85: 0.024, 1: 0}
    size_spread: 0.4
    spin: [400, 900]
    color: "#f4f8ff"
    glow: 2.2
    sort: false
layer:
  low_quality: 0.4
  depths:
    - {scale: 2.8, rate: 2.4, size: 1.7, stretch: 1.5, alpha: 0.7, landings: 0.4}
    - {scale: 6, rate: 0.9, size: 3, stretch: 2.4, alpha: 0.6, landings: 0}
parts:
  - emitter: # Those that lie.
      rate: 700
      life: [10, 16]
      shape: {type: box, position: [0, 0.008, 0], size: [10, 0, 10]}
      placed_forces: 0
      mesh: pebble
      size: {0: 0.024, 0.7: 0.02, 1: 0}
      size_spread: 0.45
      angle: [0, 360]
      spin: 0
      color: "#f4f8ff"
      glow: 2.2
      sort: false
      stop_at_cover: true
      layer:
        anchor: ground
        low_quality: 0.4
        depths: [{scale: 2.6, rate: 1.5, size: 1.4}, {scale: 6, rate: 1, size: 3.2}]
