kind: emitter
format: 1
description: Wandering glows near the ground.
rate: 190
life: [4, 7]
shape: {type: box, position: [0, 1.3, 0], size: [32, 2, 32]}
layer: {anchor: ground, low_quality: 0.48}
sway: {speed: [0.45, 0.18, 0.45], seconds: 4.5}
size: 0.17
size_spread: 0.25
texture: glow
palette: ["#d8ff50", "#ffe860"]
alpha: [0, 1, 1, 1, 1, 0]
twinkle: {depth: 0.9, seconds: 2.2}
blend: add
glow: 2.6
fade_within: 2.5
stop_at_cover: true
