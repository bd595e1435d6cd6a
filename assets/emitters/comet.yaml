kind: emitter
format: 1
description: A burning projectile with a long tail, for an actor that flies.
space: local
rate: 24
life: 0.3
prewarm: true
size: {0: 0.45, 1: 0.65}
texture: fireball
atlas: {columns: 4, rows: 4, frame_rate: 20, blend: true}
angle: [0, 360]
spin: [-300, 300]
color: "#ffd890"
alpha: [0, 1, 0]
blend: add
glow: 4
light: {color: "#ff9840", intensity: 2, range: 8, flicker: 0.15}
parts:
  - emitter: # The halo, and the streak that it draws.
      space: local
      rate: 2
      life: 2
      size: 1.6
      texture: glow
      color: "#ff9038"
      alpha: [0, 0.5, 0]
      blend: add
      glow: 3
      soft: 0.4
      ribbon: {seconds: 0.5, width: {0: 0.3, 1: 0.02}, color: ["#ffffff", "#ff5030"], alpha: [1, 0.4, 0]}
  - emitter: # Flames.
      rate: 30
      rate_per_metre: 16
      life: [0.2, 0.45]
      shape: {type: sphere, radius: [0, 0.1]}
      inherit_velocity: 0.15
      speed: 0.3
      acceleration: [0, 5, 0]
      drag: 2
      size: {0: 0.62, 0.4: 0.42, 1: 0.12}
      size_spread: 0.3
      texture: fireball
      atlas: {columns: 4, rows: 4, over_life: true, blend: true}
      angle: [0, 360]
      color: ["#ffd070", "#ff7818", "#a01c04"]
      alpha: [0.6, 0.45, 0]
      glow: 2.6
      soft: 0.2
  - emitter: # Sparks.
      rate: 14
      rate_per_metre: 7
      life: [0.5, 1.3]
      shape: {type: sphere, radius: [0, 0.2]}
      inherit_velocity: 0.35
      speed: [0.3, 1.8]
      acceleration: [0, -2, 0]
      drag: 2
      wind: 0.4
      turbulence: {speed: 0.5, size: 0.8, seconds: 0.6}
      size: {0: 0.03, 1: 0.012}
      stretch: 0.025
      color: ["#ffe8b0", "#ff9028", "#d02800"]
      alpha: [1, 1, 0]
      blend: add
      glow: 7
  - emitter: # Smoke.
      rate: 4
      rate_per_metre: 4
      life: [1, 1.7]
      acceleration: [0, 0.7, 0]
      drag: 1
      wind: 0.4
      turbulence: {speed: 0.25, size: 1.2}
      size: {0: 0.35, 1: 1.2}
      size_spread: 0.3
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [0, 360]
      spin: [-40, 40]
      color: "#686460"
      alpha: {0: 0, 0.25: 0.3, 1: 0}
      lit: true
      soft: 0.3
