# An oasis among dunes. The stone gate behind the start leads back to the village.
name: Oasis
description: An oasis among dunes and buttes.
seed: 2
start: {position: [-7, 1.7, 28], on_ground: true, heading: 14, pitch: -2}
clock: {time: "17:00", speed: 24}
ambience: desert
weather: {intensity: 0}  # a light haze of sand
fog: {near: 60, far: 2200, color: "#e0ccb0"}
suns:
  - {name: sun, rise: "06:00", set: "18:30", height: 75, color: "#ffecc8", flares: true}
  - {name: moon}

terrain:
  heightmap: desert_heights
  position: [0, -6, 0]
  size: [512, 48, 512]
  horizon: {distance: 2500, hills: 70}
  materials:
    - {name: sand, texture: sand, normal_map: sand_normal, tile: 5, color: "#ffe0cc"}
    - {name: grass, texture: grass, normal_map: grass_normal, tile: 3, color: "#fff0c0", height: [-0.5, 0.19]}

water:
  - {position: [0, -0.3, 0], size: [34, 28], color: "#187070", fog_color: "#208088"}

scenery:
  - {mesh: tent, position: [-13, 0, 9], on_ground: true, rotation: [0, 70, 0]}
  - {mesh: fire_ring, position: [-8, 0, 13.5], on_ground: true, rotation: [0, -140, 0]}
  - {mesh: stores, position: [-13.5, 0, 13.6], on_ground: true, rotation: [0, 50, 0]}
  - {mesh: stone_gate, position: [-9, 0, 33], on_ground: true, color: "#ffd8b0"}
  - {mesh: palm, position: [6, 0, 11.5], on_ground: true, rotation: [0, 140, 0], scale: 1.15}
  - {mesh: palm, position: [7.5, 0, 12], on_ground: true, rotation: [0, 10, 0], scale: 0.8}
  - {mesh: sea_arch, position: [34, -4, -95], on_ground: true, rotation: [0, -15, 0], scale: 1.7}
  - {mesh: spire, position: [-20, -2, -130], on_ground: true, scale: 1.6}
  - {mesh: spire, position: [-33, -2, -124], on_ground: true, rotation: [0, 150, 0], scale: 1.1}
  # Landmarks on every side, so that one dune can be told from the next.
  - {mesh: butte, position: [-190, 0, -420], on_ground: true, scale: 3.6}
  - {mesh: butte, position: [40, 0, -640], on_ground: true, rotation: [0, 100, 0], scale: [3.5, 4.5, 5]}
  - {mesh: butte, position: [420, 0, -260], on_ground: true, rotation: [0, 200, 0], scale: 3.5}
  - {mesh: butte, position: [330, 0, 330], on_ground: true, rotation: [0, 40, 0], scale: [4, 3, 3]}
  - {mesh: butte, position: [-120, 0, 380], on_ground: true, rotation: [0, 280, 0], scale: 3}
  - {mesh: butte, position: [-560, 0, -40], on_ground: true, rotation: [0, 150, 0], scale: [4, 3, 3]}

scatter:
  - {mesh: palm, density: 0.035, area: {radius: 22}, clearings: [{position: [-5, 0, 17], radius: 11}], clumping: 0.5,
     clump_size: 8, scale: [0.65, 1.25], lean: 8, collision: mesh}
  - {mesh: bush, density: 0.05, area: {radius: 21}, clearings: [{position: [-5, 0, 17], radius: 8}], clumping: 0.7,
     clump_size: 5, scale: [0.5, 1.1], color: "#ffe8c0"}
  - {mesh: reeds, density: 0.9, area: {radius: 18}, height: [-0.5, -0.1], avoid_water: false,
     clearings: [{position: [-2, 0, 10], radius: 7}], clumping: 1, clump_size: 4, scale: [0.5, 1]}
  - {mesh: meadow_grass, density: 1.5, area: {radius: 20}, material: grass, casts_shadows: false, draw_range: 35}
  - {mesh: rocks, density: 0.012, area: {radius: 60}, clumping: 1, scale: [0.4, 1.8], follow_slope: 1, sink: 0.15,
     color: "#ffe0c0", draw_range: 80}

emitters:
  - {emitter: campfire, position: [-8, 0.15, 13.5], on_ground: true, when: night}

lights:
  - {name: tent, position: [-13, 2.1, 9], on_ground: true, range: 8, flicker: 0.1, when: night}

portals:
  - {name: gate, position: [-9, 1, 33], on_ground: true, radius: 1, heading: 14, zone: village, to: desert gate}
