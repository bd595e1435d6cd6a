kind: emitter
format: 1
description: A glowing orb, ringed by stars that rise around it.
rate: 90
life: [1.6, 2.2]
prewarm: true
shape: {type: cylinder, position: [0, 0.1, 0], radius: [0.55, 0.6]}
velocity: [0, 0.55, 0]
speed: -0.22
acceleration: [0, 0.35, 0]
turbulence: {speed: 0.22, size: 0.6, seconds: 1}
size: {0: 0.04, 0.15: 0.17, 1: 0.05}
size_spread: 0.6
texture: glint
angle: [0, 90]
spin: [-90, 90]
palette: ["#50d8ff", "#8070ff", "#f070ff"]
alpha: [1, 1, 1, 0]
twinkle: {depth: 0.6, seconds: 0.4}
blend: add
glow: 4
light: {color: "#8878ff", intensity: 1.3, range: 5, flicker: 0.08, position: [0, 1, 0]}
parts:
  - position: [0, 1, 0]
    emitter: # The orb.
      rate: 5
      life: 1
      size: {0: 1.1, 1: 1.5}
      texture: glow
      color: "#90a8ff"
      alpha: [0, 0.8, 0]
      blend: add
      glow: 2
      soft: 0.3
  - position: [0, 1, 0]
    emitter: # Wisps that it sheds.
      rate: 14
      life: [0.9, 1.4]
      speed: 0.16
      size: {0: 0.25, 1: 0.8}
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [0, 360]
      spin: [60, 140]
      color: ["#60c8ff", "#7050ff", "#c030e0"]
      alpha: [0, 0.35, 0.15, 0]
      blend: add
      soft: 0.3
  - emitter: # Rings on the ground.
      rate: 1.2
      life: 2
      shape: {position: [0, 0.03, 0]}
      size: {0: 1.9, 1: 1.3}
      texture: ripple
      facing: level
      color: "#7080ff"
      alpha: [0, 0.5, 0]
      blend: add
      glow: 1.5
