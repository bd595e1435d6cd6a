kind: prefab
description: A jetty with a lamp, a boat and lily pads. Its y is the water's level.

scenery:
  - {mesh: jetty, position: [0, 0.55, 0]}
  - {mesh: boat, position: [2.17, 0, 6.21], rotation: [0, 15, 0], floats: true}
  - {mesh: lily_pads, position: [6.91, 0, 7.03], rotation: [0, 85, 0], collision: none, catch_rain: false}
  - {mesh: lily_pads, position: [-5.8, 0, 8.93], rotation: [0, 165, 0], collision: none, catch_rain: false}
  - {mesh: lily_pads, position: [8.3, 0, 14.18], rotation: [0, -75, 0], collision: none, catch_rain: false}
  - {name: sunken, mesh: barrel, position: [3.12, 0.2, 10.21], on_ground: true, rotation: [70, 115, 0]}

lights:
  - {name: jetty, position: [0.95, 2.3, 7.4], range: 7, flicker: 0.1, when: night}
