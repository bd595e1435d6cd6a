kind: emitter
format: 1
description: Rockets that climb on sparks, and burst into coloured stars that crackle.
bursts: {count: 1, every: [1.3, 2.2]}
max_particles: 3
life: [1.3, 1.6]
shape: {type: cone, angle: 9}
speed: [34, 38]
acceleration: [0, -9.8, 0]
drag: 0.35
wind: 0.2
size: 0.3
palette: ["#ff3020", "#ffb020", "#40ff50", "#30b0ff", "#c040ff"] # Its stars inherit this.
blend: add
glow: 3
trail:
  emitter: # The rocket's tail.
    rate_per_metre: 7
    rate_curve: [1, 1, 0.3]
    life: [0.3, 1]
    speed: [0, 1.6]
    acceleration: [0, -4, 0]
    drag: 2
    wind: 0.3
    size: {0: 0.2, 1: 0.08}
    color: ["#ffe0a0", "#ff9030", "#c03808"]
    alpha: [1, 0.7, 0]
    twinkle: {depth: 0.6, seconds: 0.1}
    blend: add
    glow: 5
on_death:
  inherit_color: true
  inherit_velocity: 0.25
  emitter: # The stars.
    bursts: 130
    max_particles: 390
    life: [1.5, 2.1]
    speed: [22, 25]
    acceleration: [0, -4.5, 0]
    drag: 1.7
    wind: 0.2
    size: 0.36
    alpha: {0: 1, 0.7: 1, 1: 0}
    blend: add
    glow: 6
    ribbon: {seconds: 0.45, width: {0: 0.17, 1: 0.04}, alpha: [0.7, 0.2, 0]}
    light: {intensity: 0.9, range: 80, curve: {0: 1, 0.1: 0.5, 0.7: 0.2, 1: 0}}
    on_death:
      chance: 70
      emitter: # Crackle.
        bursts: 4
        life: [0.2, 0.8]
        speed: [1, 4]
        acceleration: [0, -3, 0]
        drag: 3
        size: 0.22
        color: ["#ffffff", "#ffc870"]
        alpha: [1, 1, 0]
        twinkle: {depth: 1, seconds: 0.12}
        blend: add
        glow: 9
    parts:
      - emitter: # The flash.
          bursts: 1
          life: 0.3
          size: {0: 12, 1: 22}
          texture: glow
          alpha: [1, 0.3, 0]
          blend: add
          glow: 5
      - emitter: # A slower heart.
          bursts: 50
          life: [0.9, 1.3]
          speed: [7, 11]
          acceleration: [0, -3, 0]
          drag: 1.9
          size: 0.28
          alpha: [1, 1, 0]
          twinkle: {depth: 0.7, seconds: 0.15}
          blend: add
          glow: 14
      - emitter: # Smoke, which the next burst lights.
          bursts: 5
          life: [2.5, 3.5]
          speed: [2, 7]
          drag: 1.7
          wind: 0.5
          size: {0: 4, 0.3: 8, 1: 11}
          texture: smoke
          atlas: {columns: 2, rows: 2, random_start: true}
          angle: [0, 360]
          color: "#909090"
          alpha: {0: 0, 0.1: 0.07, 1: 0}
          lit: true
