kind: prefab
description: A fire in a ring of stones, which lights its surroundings and crackles.

scenery:
  - {mesh: fire_ring}

emitters:
  - {emitter: campfire, position: [0, 0.15, 0]}

sounds:
  - {sound: fire, position: [0, 0.4, 0], radius: 12}
