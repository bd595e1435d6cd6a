# An oasis among dunes. The stone gate behind the start leads back to the village.
name: Oasis
seed: 2
start: {position: [-7, 1.7, 28], on_ground: true, heading: 14, pitch: -2}
clock: {time: "17:00", speed: 72}
ambience: desert
weather: {intensity: 0}  # a light haze of sand
fog: {near: 60, far: 2200, color: "#e0ccb0"}
suns:
  - {name: sun, height: 75, color: "#ffecc8", flares: true}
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
  - {mesh: stone_gate, position: [-9, 0, 33], on_ground: true, color: "#ffd8b0"}
  - {mesh: palm, position: [6, 0, 11.5], on_ground: true, rotation: [0, 140, 0], scale: 1.15}
  - {mesh: palm, position: [7.5, 0, 12], on_ground: true, rotation: [0, 10, 0], scale: 0.8}
  - {mesh: sea_arch, position: [40, -2, -95], on_ground: true, rotation: [0, -15, 0], scale: 1.5}
  - {mesh: spire, position: [-20, 0, -130], on_ground: true, scale: 1.6}
  - {mesh: spire, position: [-36, 0, -124], on_ground: true, rotation: [0, 150, 0], scale: 0.9}

scatter:
  - {mesh: palm, density: 0.035, area: {radius: 22}, clearings: [{position: [-5, 0, 17], radius: 11}], clumping: 0.5,
     clump_size: 8, scale: [0.65, 1.25], lean: 8, collision: mesh}
  - {mesh: bush, density: 0.05, area: {radius: 21}, clearings: [{position: [-5, 0, 17], radius: 8}], clumping: 0.7,
     clump_size: 5, scale: [0.5, 1.1], color: "#ffe8c0"}
  - {mesh: reeds, density: 0.8, area: {radius: 18}, height: [-0.7, -0.1], avoid_water: false,
     clumping: 0.9, clump_size: 5}
  - {mesh: meadow_grass, density: 1.5, area: {radius: 20}, material: grass, casts_shadows: false, draw_range: 35}
  - {mesh: rocks, density: 0.012, area: {radius: 60}, clumping: 0.8, scale: [0.4, 1.8], follow_slope: 1,
     color: "#ffc8a0", draw_range: 80}

emitters:
  - {emitter: campfire, position: [-8, 0.15, 13.5], on_ground: true, when: night}

lights:
  - {name: tent, position: [-13, 2.1, 9], on_ground: true, range: 8, flicker: 0.1, when: night}

portals:
  - {name: gate, position: [-9, 1, 33], on_ground: true, radius: 1, heading: 14, zone: village, to: desert gate}
