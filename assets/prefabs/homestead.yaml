kind: prefab
description: The cottage that can be entered, with its hearth, lamps and garden.

scenery:
  - {name: cottage, mesh: cottage}
  - {mesh: bench, position: [2.04, 0, 3.43], on_ground: true}
  - {mesh: woodpile, position: [4.78, 0, -1.74], on_ground: true, rotation: [0, 90, 0]}
  - {mesh: barrel, position: [-4.58, 0, 2.72], on_ground: true, rotation: [0, 65, 0]}
  - {mesh: vegetables, position: [6.92, 0, 5.98], on_ground: true, rotation: [0, 85, 0]}
  - {mesh: washing_line, position: [8.7, 0, -0.91], on_ground: true, rotation: [0, 80, 0]}
  - {mesh: rose_bush, position: [4.64, 0, 2.83], on_ground: true, rotation: [0, 65, 0]}
  - {mesh: bush, position: [7.38, 0, 9.73], on_ground: true, rotation: [0, 65, 0], scale: 0.8}

paths:
  - {mesh: garden_wall, points: [[6.79, 0, 9.34], [1.58, 0, 8.68]]}

emitters:
  - {name: hearth, emitter: hearth, position: [-3.53, 0.3, 0]}
  - {emitter: smoke, position: [-4.5, 7.7, 0]}

lights:
  - {name: cottage lamp, position: [0.85, 2.3, -0.9], range: 5, intensity: 0.5, flicker: 0.1}
  - {name: cottage door, position: [0.87, 2, 3.33], range: 7, flicker: 0.1, when: night}

sounds:
  - {sound: fire, position: [-3.53, 0.4, 0], radius: 7, volume: 0.6}
