kind: emitter
format: 1
description: Round, slow, swaying flakes at three depths.
rate: 3200
life: [3, 5]
shape: {type: box, position: [0, 0.7, 0], size: [9, 5.4, 9]}
velocity: [0, -1, 0]
velocity_spread: [0.15, 0.3, 0.15]
wind: 0.6
turbulence: {speed: 0.3, size: 3, seconds: 3}
sway: {speed: [0.35, 0.1, 0.35], seconds: 2.2}
size: 0.015
size_spread: 0.6
alpha: {0: 0, 0.1: 0.85, 0.9: 0.85, 1: 0}
lit: true
glow: 2.1
shine: 1
sort: false
fade_within: 0.7
stop_at_cover: true
layer:
  low_quality: 0.35
  depths:
    - {scale: 2.8, rate: 1.8, size: 2.1, alpha: 0.85}
    - {scale: 7, rate: 1.4, size: 4.8, alpha: 0.65}
