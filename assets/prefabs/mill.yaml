kind: prefab
description: A windmill and its haystacks.

scenery:
  - {mesh: windmill, scale: 1.15}
  - {mesh: haystack, position: [11.24, 0, 11.12], on_ground: true, rotation: [0, -10, 0]}
  - {mesh: haystack, position: [14.34, 0, 13.7], on_ground: true, rotation: [0, -10, 0], scale: 0.8}
