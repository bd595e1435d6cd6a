kind: emitter
format: 1
description: A jet of water that breaks into drops and splashes down.
rate: 1900
life: 1.6
prewarm: true
shape: {type: cylinder, position: [0, 0.05, 0], radius: [0, 0.03]}
velocity: [0, 6.2, 0]
velocity_spread: [0, 0.5, 0]
speed: [0.1, 0.8]
acceleration: [0, -9.8, 0]
drag: 0.15
wind: 0.6
size: [0.013, 0.011, 0.008]
size_spread: 0.5
stretch: 0.016
color: "#e6f2ff"
alpha: {0: 0.4, 0.9: 0.45, 1: 0}
lit: true
glow: 1.3
shine: 2
sort: false
landing: {emitter: splash, on_water: {extends: ripple, glow: 1, alpha: [0.3, 0.12, 0], parts: splash}, chance: 8}
parts:
  - emitter: # White water.
      rate: 110
      life: [0.9, 1.15]
      velocity: [0, 6, 0]
      velocity_spread: [0.22, 0.4, 0.22]
      acceleration: [0, -9.8, 0]
      drag: 0.15
      wind: 0.6
      size: [0.08, 0.22, 0.42, 0.55]
      size_spread: 0.3
      stretch: 0.04
      texture: spray
      atlas: {columns: 2, rows: 2, random_start: true}
      color: "#f0f8ff"
      palette: ["#90b8d0", "#ffffff", "#ffffff"]
      alpha: [0.5, 0.25, 0.1, 0]
      lit: true
      glow: 1.2
      shine: 1
      sort: false
