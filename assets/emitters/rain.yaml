kind: emitter
format: 1
description: Wind-slanted streaks at three depths, with splashes.
rate: 4400
life: [2, 3]
shape: {type: box, position: [0, 1, 0], size: [12, 9, 12]}
raindrop: [1.5, 4]
velocity_spread: [0.25, 0, 0.25]
wind: 0.7
size: 0.005
size_spread: 0.5
stretch: 0.045
color: "#dce6f2"
alpha: 0.6
lit: true
shine: 2
sort: false
fade_within: 0.5
stop_at_cover: true
landing: {emitter: splash, on_water: ripple, chance: 35}
layer: {low_quality: 0.4}
parts:
  # Farther out, each streak stands for many drops.
  - emitter:
      rate: 6000
      life: [2, 3]
      shape: {type: box, position: [0, 3, 0], size: [34, 18, 34]}
      raindrop: [2, 4]
      velocity_spread: [0.2, 0, 0.2]
      wind: 0.7
      size: 0.012
      size_spread: 0.4
      stretch: 0.075
      color: "#dce6f2"
      alpha: 0.4
      lit: true
      shine: 2
      sort: false
      fade_within: 5
      stop_at_cover: true
      landing: {emitter: splash, on_water: ripple, chance: 45}
      layer: {low_quality: 0.35}
  - emitter:
      rate: 4000
      life: [2, 3]
      shape: {type: box, position: [0, 6, 0], size: [90, 36, 90]}
      raindrop: [2, 4]
      wind: 0.7
      size: 0.04
      size_spread: 0.4
      stretch: 0.16
      color: "#dce6f2"
      alpha: 0.25
      lit: true
      shine: 1
      sort: false
      fade_within: 16
      stop_at_cover: true
      layer: {low_quality: 0.25}
