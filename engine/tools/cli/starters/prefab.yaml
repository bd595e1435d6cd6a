# yaml-language-server: $schema=squall.schema.json
# For key completion in your editor, run this beside the file: squall schema > squall.schema.json
#
# A prefab holds a zone's lists, around its own origin. See it alone with `squall view FILE`, and place it with
#   prefabs:
#     - {prefab: FILE, position: [20, 0, 0], on_ground: true, rotation: [0, 90, 0]}
# Each save changes every copy.
kind: prefab
format: 1
description: A camp for the night.

scenery:
  - {mesh: fire_ring}
  - {mesh: tent, position: [-4, 0, -3], on_ground: true, rotation: [0, 40, 0]} # it follows the land by itself
  - {mesh: lantern_post, position: [3, 0, -2]}

paths:
  - {mesh: fence, points: [[-8, 0, 0], [-6, 0, -7], [5, 0, -6]]}

emitters:
  - {emitter: campfire, position: [0, 0.15, 0]}

lights:
  - {position: [3.6, 2.25, -2], range: 9, flicker: 0.1, when: night}

sounds:
  - {sound: fire, position: [0, 0.5, 0], radius: 12}
