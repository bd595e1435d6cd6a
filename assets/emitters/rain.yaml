kind: emitter
format: 1
description: Wind-slanted streaks at three depths, with splashes.
rate: 5000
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
layer:
  low_quality: 0.35
  depths: # Farther out, each streak stands for many drops.
    - {scale: 2.8, rate: 1.4, size: 2.4, stretch: 1.6, alpha: 0.7, landings: 1.3}
    - {scale: 7.5, rate: 0.9, size: 8, stretch: 3.5, alpha: 0.42, landings: 0}
