kind: prefab
description: A lantern on a post, lit at night.

scenery:
  - {mesh: lantern_post}

lights:
  - {position: [0.62, 2.25, 0], range: 9.5, flicker: 0.1, when: night}
