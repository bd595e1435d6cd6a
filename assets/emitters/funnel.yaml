kind: emitter
format: 1
description: A tornado's funnel, which comes down from 500 m, with its cloud of dust and debris.
space: local
rate: 28
life: 14 # Long enough to reach the ground against any eddy.
prewarm: true
shape: {type: ring, radius: [0, 10], position: [0, 540, 0]}
velocity: [0, -49, 0]
drag: 2
acceleration: [0, -98, 0]
forces: {type: vortex, strength: 34, pull: 32}
placed_forces: 0
turbulence: {speed: 12, size: 380, seconds: 14}
size: {0: 420, 0.12: 270, 0.28: 165, 0.5: 100, 0.78: 62}
size_spread: 0.15
aspect: 0.75
texture: smoke
atlas: {columns: 2, rows: 2, random_start: true}
angle: [-25, 25]
spin: [-8, 8]
color: {0: "#484644", 0.25: "#5c5852", 0.55: "#686258", 0.8: "#585040"}
palette: ["#a8a8a8", "#ffffff"]
alpha: {0: 0, 0.1: 0.12, 0.25: 0.6, 0.95: 0.85, 1: 0}
lit: true
fog: false # Like the cloud that it is part of.
soft: 15
parts:
  - emitter: # The wall cloud that it hangs from.
      space: local
      rate: 5
      life: [10, 14]
      shape: {type: ring, radius: [70, 280], length: 50, position: [0, 520, 0]}
      drag: 1
      forces: {type: vortex, strength: 26, pull: 8}
      placed_forces: 0
      size: [260, 330, 260]
      aspect: 0.42
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-8, 8]
      color: "#303030"
      alpha: [0, 0.1, 0.1, 0]
      blend: multiply # It only darkens, so it belongs to whatever cloud is there.
      fog: false
  - emitter: # Rags of cloud that wind up around it.
      space: local
      rate: 9
      life: [6, 9]
      shape: {type: ring, radius: [25, 40], length: 200, position: [0, 130, 0]}
      drag: 2
      forces: [{type: vortex, strength: 100, pull: 28, lift: 60}, {type: vortex, strength: 0, pull: 45, radius: 380}]
      placed_forces: 0
      size: {0: 25, 1: 70}
      aspect: 0.6
      texture: mist
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-30, -10]
      color: "#686258"
      fog: false
      alpha: [0, 0.4, 0.3, 0]
      lit: true
  - emitter: # Dust.
      space: local
      rate: 30
      life: [3, 5.5]
      shape: {type: ring, radius: [5, 60], position: [0, -12, 0]}
      drag: 2
      forces: [{type: vortex, strength: 80, pull: 18, lift: 6}, {type: vortex, strength: 0, pull: 16, lift: 32, radius: 85}]
      placed_forces: 0
      size: {0: 34, 1: 90}
      size_spread: 0.3
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [0, 360]
      spin: [20, 70]
      palette: ["#4c4030", "#80705c"]
      fog: false
      alpha: [0, 0.7, 0.45, 0]
      lit: true
      soft: 8
  - emitter: # Dust that streams in along the ground.
      space: local
      rate: 14
      life: [3, 4.5]
      shape: {type: ring, radius: [90, 170], position: [0, -4, 0]}
      drag: 2
      forces: {type: vortex, strength: 60, pull: 55, lift: 3}
      placed_forces: 0
      size: {0: 50, 1: 80}
      aspect: 0.45
      texture: smoke
      atlas: {columns: 2, rows: 2, random_start: true}
      angle: [-12, 12]
      color: "#74664f"
      alpha: [0, 0.3, 0.35, 0]
      lit: true
      fog: false
      soft: 8
  - emitter: # Debris.
      space: local
      rate: 70
      life: [5, 9]
      shape: {type: ring, radius: [10, 55], position: [0, 1, 0]}
      velocity: [0, 10, 0]
      velocity_spread: [8, 8, 8]
      acceleration: [0, -9.8, 0]
      drag: 0.7
      forces: [{type: vortex, strength: 28, pull: 17}, {type: vortex, strength: 0, pull: 12, lift: 30, radius: 190}]
      sway: {speed: 7, seconds: 5}
      mesh: pebble
      size: {0: 0, 0.05: 2.2, 0.9: 2.2, 1: 0}
      fog: false
      size_spread: 0.8
      aspect: 0.3
      spin: [200, 600]
      palette: ["#302820", "#584430", "#405028", "#787068"]
      sort: false
