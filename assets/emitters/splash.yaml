kind: emitter
format: 1
description: The crown that a raindrop throws up.
bursts: 1
life: [0.18, 0.3]
size: 0.17
aspect: 0.5
angle: [-10, 10]
size_spread: 0.45
texture: splash
atlas: {columns: 4, rows: 2, over_life: true}
facing: upright
color: "#f2f5fa"
alpha: [0.65, 0.45, 0]
glow: 1.8
lit: true
shine: 1.5
sort: false
