# yaml-language-server: $schema=squall.schema.json
# For key completion in your editor, run this beside the file: squall schema > squall.schema.json
#
# Walk through it with `squall view FILE`; each save shows at once. Every key is optional.
# Metres and seconds; +X is east, +Y up and -Z north. Angles are degrees clockwise from north.
kind: zone
format: 1
name: My zone

start: {position: [0, 1.7, 14], heading: 0}
clock: {time: "16:30", speed: 0} # 0 holds the hour while you build; at 72 a day takes 20 minutes
fog: {near: 100, far: 2500, color: "#b4c8dc"} # a colour needs its quotes

weather:
  start: cloudy # `squall list` names every weather, emitter and mesh that ships
  chances: {rain: 15, storm: 5} # percent, drawn anew every 1 to 3 game hours
# climate: temperate
# ambience: forest

terrain: # press E and then U to give it hills
  materials:
    - {texture: grass, tile: 3}

scenery:
  - {mesh: cottage, position: [-5, 0, -4], rotation: [0, 25, 0]}
  - {mesh: fire_ring, position: [2, 0, 5]}
  - {name: roof, shape: box, position: [6, 2.6, 2], size: [4, 0.12, 4], color: "#8a6a4a"}
  - {name: post, shape: cylinder, position: [6, 1.3, 2], size: [0.25, 2.6, 0.25], color: "#6a4e34"}

emitters:
  - {emitter: campfire, position: [2, 0, 5]}

lights:
  - {position: [6, 2.2, 3], color: "#ffc880", range: 9, when: night}
