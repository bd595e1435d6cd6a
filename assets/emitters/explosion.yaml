kind: emitter
format: 1
description: A flash and a ball of fire, which throws stones and sparks and rolls up as smoke.
bursts: [{count: 16}, {count: 8, at: 0.07}, {count: 6, at: 0.16}]
life: [0.7, 1.15]
shape: {type: cone, angle: 85, length: 0.5, position: [0, 0.6, 0]}
speed: [2, 13]
acceleration: [0, 9, 0]
drag: 5
wind: 0.3
size: {0: 0.9, 0.15: 2.2, 1: 3.4}
size_spread: 0.4
texture: fireball
atlas: {columns: 4, rows: 4, over_life: true, blend: true}
angle: [0, 360]
spin: [-70, 70]
spin_curve: [1, 0.3]
color: {0: "#fff4d0", 0.12: "#ffc050", 0.35: "#f07820", 0.65: "#6c240c", 0.85: "#1c1412", 1: "#161414"}
alpha: {0: 1, 0.7: 0.9, 1: 0}
glow: 3.6
soft: 0.6
light: {color: "#ff9840", intensity: 9, range: 22, position: [0, 2, 0], curve: [1, 0.5, 0.2, 0.05, 0]}
parts:
  - emitter: # The flash.
      bursts: 1
      life: 0.16
      shape: {position: [0, 1, 0]}
      size: {0: 10, 1: 18}
      texture: glow
      color: "#ffe0a8"
      alpha: [1, 0]
      blend: add
      glow: 14
      soft: 1.5
  - emitter: # Jets of fire, which break the ball's outline.
      bursts: 7
      life: [0.2, 0.35]
      shape: {type: cone, angle: 70, position: [0, 0.6, 0]}
      speed: [24, 36]
      drag: 5
      size: 0
      trail:
        emitter:
          rate_per_metre: 3
          max_particles: 200
          life: [0.35, 0.7]
          speed: 0.6
          acceleration: [0, 2, 0]
          size: {0: 0.5, 1: 1.3}
          size_spread: 0.4
          texture: fireball
          atlas: {columns: 4, rows: 4, over_life: true, blend: true}
          angle: [0, 360]
          color: {0: "#ffd880", 0.3: "#f07820", 0.6: "#5c200c", 0.85: "#1c1816"}
          alpha: [1, 0.9, 0.6, 0]
          glow: 3.6
          soft: 0.3
  - emitter: # The shock wave.
      bursts: 1
      life: 0.4
      shape: {position: [0, 1, 0]}
      size: {0: 2, 0.4: 14, 1: 22}
      texture: shock
      alpha: [1, 0]
      distortion: 0.25
  - emitter: # Smoke.
      rate: 50
      duration: 1.2
      rate_curve: {0: 0, 0.2: 1, 0.5: 0.35, 1: 0}
      life: [2.4, 3.8]
      shape: {type: sphere, radius: [0.4, 1.8], position: [0, 2, 0]}
      velocity: [0, 1.6, 0]
      speed: [0.3, 3]
      acceleration: [0, 2, 0]
      drag: 1.6
      wind: 0.5
      turbulence: {speed: 0.4, size: 3}
      size: {0: 1.8, 0.3: 3, 1: 4.4}
      size_spread: 0.35
      texture: fireball
      atlas: {columns: 4, rows: 4, over_life: true, blend: true}
      angle: [0, 360]
      spin: [-30, 30]
      color: ["#24282c", "#444646", "#807c78"] # At first blue, against the picture's red.
      alpha: {0: 0, 0.15: 0.9, 0.5: 0.6, 1: 0}
      lit: true
      soft: 0.8
  - emitter: # Dust that rolls out along the ground.
      bursts: 30
      life: [1.4, 2.6]
      shape: {type: ring, radius: 0.8, position: [0, 0.35, 0]}
      speed: [10, 17]
      acceleration: [0, 0.4, 0]
      drag: 3.4
      wind: 0.4
      size: {0: 0.8, 0.2: 1.9, 1: 2.8}
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-60, 60]
      spin: [-30, 30]
      color: "#a09484"
      alpha: {0: 0, 0.06: 0.45, 1: 0}
      lit: true
      soft: 0.5
  - emitter: # Sparks.
      bursts: 110
      life: [0.4, 1.5]
      shape: {type: cone, angle: 80, position: [0, 0.4, 0]}
      speed: [7, 24]
      acceleration: [0, -9.8, 0]
      drag: 2
      size: {0: 0.05, 1: 0.02}
      stretch: 0.045
      color: ["#fff0c0", "#ffa030", "#c02800"]
      alpha: [1, 1, 0]
      blend: add
      glow: 8
      bounce: 0.35
  - emitter: # Stones, of which some smoulder.
      bursts: 26
      life: [2.5, 3.8]
      shape: {type: cone, angle: 50, position: [0, 0.3, 0]}
      speed: [4, 12]
      acceleration: [0, -9.8, 0]
      drag: 0.3
      mesh: pebble
      size: {0: 0.16, 0.9: 0.16, 1: 0}
      size_spread: 0.6
      spin: [400, 900]
      spin_curve: {0: 1, 0.35: 0.7, 0.55: 0}
      color: "#605850"
      bounce: 0.35
      trail:
        chance: 35
        emitter:
          rate_per_metre: 8
          max_particles: 900
          duration: 0.8
          rate_curve: [1, 1, 0]
          life: [0.5, 0.9]
          size: {0: 0.25, 1: 0.75}
          texture: smoke
          atlas: {columns: 2, rows: 2, random_start: true}
          angle: [0, 360]
          color: "#484440"
          alpha: [0.5, 0.25, 0]
          lit: true
