kind: emitter
format: 1
description: Rings that spread where a drop has met water.
bursts: 1
life: [0.5, 0.8]
shape: {position: [0, 0.01, 0]}
size: {0: 0.04, 0.3: 0.2, 1: 0.38}
size_spread: 0.35
texture: ripple
facing: level
color: "#f2f5fa"
alpha: [0.35, 0.15, 0]
glow: 1.6
lit: true
sort: false
