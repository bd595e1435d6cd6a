kind: emitter
format: 1
description: Wind-slanted streaks at three depths, with splashes.
rate: 7000
life: [2, 3]
shape: {type: box, position: [0, 0.9, 0], size: [10, 6, 10]}
raindrop: [1.5, 4]
velocity_spread: [0.3, 0, 0.3]
wind: 0.55
size: 0.004
size_spread: 0.55
stretch: 0.03
color: "#f2f5fa"
alpha: 0.155
lit: true
glow: 1.8
shine: 1
sort: false
fade_within: 1.3
stop_at_cover: true
landing: {emitter: splash, on_water: ripple, chance: 24}
layer:
  low_quality: 0.22
  depths: # Farther out, each streak stands for many drops.
    - {scale: 2.8, rate: 2, size: 2.4, stretch: 1.5, alpha: 0.8, landings: 2}
    - {scale: 6, rate: 0.3, size: 6, stretch: 2.6, alpha: 0.7, landings: 0}
