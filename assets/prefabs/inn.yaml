kind: prefab
description: An inn with a smoking chimney, a lamp and a table outside.

scenery:
  - {mesh: inn}
  - {mesh: table, position: [-3.27, 0, 6.92], on_ground: true, rotation: [0, -6, 0]}
  - {mesh: rose_bush, position: [-5.76, 0, 3.54], on_ground: true, rotation: [0, 98, 0]}
  - {mesh: stores, position: [5.61, 0, 6.89], on_ground: true, rotation: [0, -12, 0]}

emitters:
  - {emitter: smoke, position: [-4.23, 10.6, -0.62]}

lights:
  - {name: inn door, position: [-1, 2.1, 3.37], range: 9, flicker: 0.1, when: night}
