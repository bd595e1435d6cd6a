kind: emitter
format: 1
description: Round, slow, swaying flakes at three depths.
rate: 1500
life: [3, 5]
shape: {type: box, position: [0, 0.7, 0], size: [10, 7, 10]}
velocity: [0, -1, 0]
velocity_spread: [0.15, 0.3, 0.15]
wind: 0.6
turbulence: {speed: 0.3, size: 3, seconds: 3}
sway: {speed: [0.35, 0.1, 0.35], seconds: 2.2}
size: 0.022
size_spread: 0.55
alpha: {0: 0, 0.1: 0.95, 0.9: 0.95, 1: 0}
lit: true
glow: 1.5
shine: 1
sort: false
fade_within: 0.35
stop_at_cover: true
layer:
  low_quality: 0.35
  depths:
    - {scale: 2.8, rate: 2, size: 1.9, alpha: 0.9}
    - {scale: 7, rate: 1.7, size: 3.8, alpha: 0.7}
