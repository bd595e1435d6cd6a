kind: emitter
format: 1
description: A standing ring of light, 2.4 m across, that winds into a dark eye. It faces along Z.
space: local
rate: 60
life: [0.7, 1.2]
prewarm: true
shape: {type: ring, axis: z, radius: [1.15, 1.36], length: 0.1, position: [0, 1.35, 0]}
drag: 6
forces: {type: vortex, axis: [0, 0, 1], position: [0, 1.35, 0], strength: 18, pull: 7.1}
placed_forces: 0
size: 0.035
palette: ["#40e0ff", "#5080ff", "#b060ff"]
alpha: [0, 1, 1, 0]
blend: add
glow: 2.5
ribbon: {seconds: 0.4, width: {0: 0.035, 1: 0.005}}
light: {color: "#6080ff", intensity: 1.8, range: 7, flicker: 0.06, position: [0, 1.35, 0]}
parts:
  - position: [0, 1.35, 0]
    emitter: # The dark behind it.
      space: local
      rate: 4
      life: 2
      facing: fixed
      placed_forces: 0
      size: 2.3
      color: "#08031c"
      alpha: [0, 1, 1, 0]
      sort: false
  - position: [0, 1.35, 0]
    emitter: # The whirl.
      space: local
      rate: 2.5
      life: 2
      facing: fixed
      placed_forces: 0
      size: {0: 2.6, 1: 1.7}
      texture: swirl
      angle: [0, 360]
      spin: [-110, -70]
      color: ["#40b8ff", "#5850ff", "#b030e0"]
      alpha: [0, 0.7, 0.5, 0]
      blend: add
      glow: 0.9
  - position: [0, 1.35, 0]
    emitter: # The rim.
      space: local
      rate: 4
      life: 1
      facing: fixed
      placed_forces: 0
      size: {0: 2.66, 1: 2.54}
      texture: shock
      angle: [0, 360]
      spin: -60
      color: "#58b0ff"
      alpha: [0, 0.5, 0]
      blend: add
      glow: 1.3
  - position: [0, 1.35, 0]
    emitter: # Motes that it draws in.
      rate: 34
      life: [1.2, 1.7]
      shape: {type: ring, axis: z, radius: [1.5, 2], length: 1.2}
      drag: 2.5
      forces: [{type: vortex, axis: [0, 0, 1], strength: 3}, {type: attractor, strength: 5.5}]
      size: {0: 0.05, 0.4: 0.12, 1: 0.03}
      size_spread: 0.4
      texture: glint
      palette: ["#80e8ff", "#c090ff"]
      alpha: [0, 1, 1, 0]
      twinkle: {depth: 0.5, seconds: 0.3}
      blend: add
      glow: 4
  - position: [0, 1.35, 0]
    emitter: # The air around it wavers.
      space: local
      rate: 2
      life: 1.5
      facing: fixed
      size: {0: 3.6, 1: 2.8}
      texture: shock
      alpha: [0, 1, 0]
      distortion: 0.05
