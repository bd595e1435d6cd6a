kind: emitter
format: 1
description: A whirling column of dust, 10 m tall, that lifts leaves and grit.
space: local
rate: 85
life: [3, 4.2]
prewarm: true
shape: {type: ring, radius: [0.1, 0.35], position: [0, 0.1, 0]}
drag: 6
wind: 0.04
forces:
  - {type: vortex, strength: 20, pull: 9, lift: 15}
  - {type: vortex, strength: 0, pull: 26, radius: 8} # It is tightest near the ground.
turbulence: {speed: 0.9, size: 6, seconds: 2.5}
size: {0: 0.5, 0.5: 1.1, 1: 2.4}
size_spread: 0.3
aspect: 0.8
texture: smoke
atlas: {columns: 2, rows: 2, random_start: true}
angle: [0, 360]
spin: [60, 200]
palette: ["#9c8464", "#d4bc98"]
alpha: {0: 0, 0.05: 0.45, 0.5: 0.28, 1: 0}
lit: true
shine: 0.7
soft: 0.4
parts:
  - emitter: # Its skirt.
      space: local
      rate: 30
      life: [1.2, 2]
      shape: {type: ring, radius: [0.6, 1.8], position: [0, 0.15, 0]}
      drag: 4
      forces: {type: vortex, strength: 15, pull: 10, lift: 1.4}
      size: {0: 0.7, 1: 1.7}
      aspect: 0.6
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-20, 20]
      color: "#b4a07c"
      alpha: [0, 0.28, 0.18, 0]
      lit: true
      soft: 0.3
  - emitter: # Threads of sand, which show the spin.
      space: local
      rate: 22
      life: [1.5, 3]
      shape: {type: ring, radius: [0.3, 0.8], length: 0.2, position: [0, 0.2, 0]}
      drag: 5
      forces:
        - {type: vortex, strength: 26, pull: 20, lift: 12}
        - {type: vortex, strength: 0, pull: 28, radius: 7}
      turbulence: {speed: 0.9, size: 6, seconds: 2.5}
      size: 0
      color: "#e0c8a0"
      alpha: [0, 0.3, 0.2, 0]
      lit: true
      ribbon: {seconds: 0.35, width: 0.09, alpha: [0, 1, 0]}
  - emitter: # Leaves.
      space: local
      rate: 9
      life: [2.5, 4]
      shape: {type: ring, radius: [0.5, 1.6]}
      drag: 3
      forces: {type: vortex, strength: 13, pull: 13, lift: 5}
      sway: {speed: 0.8, seconds: 1.5}
      size: {0: 0, 0.1: 0.16, 0.9: 0.16, 1: 0}
      size_spread: 0.3
      texture: leaves
      atlas: {columns: 2, rows: 2, random_start: true}
      facing: tumble
      spin: [300, 700]
      palette: ["#806030", "#b08838", "#604020"]
      lit: true
  - emitter: # Grit that it flings out.
      rate: 60
      life: [0.6, 1.2]
      shape: {type: ring, radius: [0.2, 0.7], position: [0, 0.05, 0]}
      velocity: [0, 3, 0]
      velocity_spread: [0, 2, 0]
      acceleration: [0, -9.8, 0]
      drag: 1
      forces: {type: vortex, strength: 14, pull: 9, lift: 5, radius: 3}
      size: 0.022
      size_spread: 0.5
      stretch: 0.015
      color: "#786040"
      lit: true
      sort: false
      bounce: 0.3
