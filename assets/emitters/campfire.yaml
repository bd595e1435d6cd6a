kind: emitter
format: 1
description: Flames, with sparks, smoke and a flickering light.
rate: 48
life: [0.45, 1]
prewarm: true
shape: {type: cylinder, position: [0, 0.22, 0], radius: [0, 0.28]}
velocity: [0, 0.35, 0]
speed: -0.3
acceleration: [0, 1.9, 0]
drag: 1
wind: 0.18
turbulence: {speed: 0.2, size: 0.4, seconds: 0.3}
size: {0: 0.3, 0.2: 0.44, 0.6: 0.27, 1: 0.08}
size_spread: 0.25
aspect: 1.75
texture: flame
atlas: {columns: 4, rows: 2, random_start: true}
angle: [-12, 12]
spin: [-25, 25]
color: {0: "#ffe8a0", 0.3: "#ffc050", 0.6: "#ff8c20", 1: "#d8400c"}
alpha: {0: 0, 0.15: 0.75, 0.6: 0.6, 1: 0}
glow: 2.2 # Alpha blending keeps the flames orange against a bright sky.
soft: 0.12
light: {color: "#ff9448", intensity: 1.3, range: 8, flicker: 0.22, position: [0, 0.6, 0]}
flame: true
parts:
  - emitter: # Sparks.
      rate: 9
      life: [1, 2.4]
      shape: {type: cylinder, position: [0, 0.3, 0], radius: [0, 0.25]}
      velocity: [0, 1.5, 0]
      velocity_spread: [0.4, 0.7, 0.4]
      acceleration: [0, 0.7, 0]
      drag: 0.8
      wind: 0.4
      turbulence: {speed: 0.5, size: 0.7, seconds: 0.6}
      sway: {speed: 0.25, seconds: 0.7}
      size: [0.011, 0.009, 0.005]
      size_spread: 0.3
      stretch: 0.035
      color: ["#ffd070", "#ff8020", "#e03008"]
      alpha: [1, 1, 1, 0]
      blend: add
      glow: 5
  - emitter: # Smoke.
      rate: 6
      life: [3, 4.5]
      shape: {type: cylinder, position: [0, 0.85, 0], radius: [0, 0.12]}
      velocity: [0, 0.9, 0]
      acceleration: [0, 0.6, 0]
      drag: 0.8
      wind: 0.4
      turbulence: {speed: 0.18, size: 1.2}
      size: [0.45, 1.1, 1.6, 2.1]
      size_spread: 0.2
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [0, 360]
      spin: [-30, 30]
      color: ["#3c4248", "#70767c", "#90949a"]
      alpha: {0: 0, 0.15: 0.3, 0.5: 0.14, 1: 0}
      lit: true
      soft: 0.5
