kind: emitter
format: 1
description: Water that pours north over a lip 3 m wide, and boils into mist where it lands.
rate: 320
life: 1.8
prewarm: true
shape: {type: box, size: [3, 0.05, 0.1]}
velocity: [0, -0.2, -1.4]
velocity_spread: [0.12, 0.15, 0.2]
acceleration: [0, -9.8, 0]
drag: 0.25
wind: 0.2
size: [0.25, 0.55, 0.9]
size_spread: 0.35
stretch: 0.17
texture: spray
atlas: {columns: 2, rows: 2, random_start: true}
color: {0: "#a8ccd8", 0.3: "#eaf4fa", 1: "#ffffff"}
palette: ["#7ca4b8", "#d8e8f0", "#ffffff", "#ffffff"]
alpha: {0: 0, 0.04: 0.6, 0.8: 0.45, 1: 0}
lit: true
glow: 1.15
shine: 0.5
sort: false
soft: 0.2
landing:
  chance: 16
  emitter:
    life: [1, 2]
    shape: {position: [0, 0.2, 0]}
    velocity: [0, 1.1, 0]
    velocity_spread: [2, 0.6, 2]
    drag: 1.2
    wind: 0.3
    size: [0.8, 1.8, 2.4]
    size_spread: 0.3
    texture: smoke
    atlas: {columns: 2, rows: 2, random_start: true}
    angle: [-40, 40]
    spin: [-40, 40]
    color: "#f4faff"
    alpha: {0: 0, 0.1: 0.5, 0.4: 0.2, 1: 0}
    lit: true
    glow: 1.2
    sort: false
    soft: 0.5
    parts:
      - emitter: # Drops that leap back up.
          bursts: 10
          life: [0.4, 0.8]
          velocity: [0, 2.8, 0]
          speed: [0.5, 2]
          acceleration: [0, -9.8, 0]
          size: 0.035
          size_spread: 0.5
          stretch: 0.02
          alpha: [0.8, 0.8, 0]
          lit: true
          glow: 1.3
          sort: false
