kind: prefab
description: A barn with stores and a lamp, haystacks and a fence.

scenery:
  - {name: barn, mesh: barn}
  - {mesh: haystack, position: [9.21, 0, -0.4], on_ground: true, rotation: [0, 105, 0]}
  - {mesh: haystack, position: [9.62, 0, -4.65], on_ground: true, rotation: [0, 105, 0], scale: 0.8}
  - {mesh: stores, position: [0.35, 0, -2.16], draw_range: 18}

paths:
  - {mesh: fence, points: [[3.76, 0, 15.97], [0.52, 0, 10.83]]}

lights:
  - {name: barn, position: [-1.1, 2.6, 3], range: 9, intensity: 0.8, flicker: 0.1}
