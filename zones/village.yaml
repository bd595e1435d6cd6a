# Millpond, the default zone. North is -Z and east is +X; with `on_ground`, y is a height above the land.
name: Millpond
description: A village by a pond, under mountains; it shows nearly everything.
seed: 5  # its first afternoon is fair
start: {position: [2.5, 1.7, 31], on_ground: true, heading: -8, pitch: 2}
clock: {date: 2026-06-21, time: "15:30", speed: 72}  # a day takes 20 minutes
climate: temperate
weather:
  start: clear
  chances: {cloudy: 30, wind: 5, fog: 3}
  fronts: true
  front_seconds: 45
  showers: {weather: rain, during: cloudy}
ambience: meadow
fog: {near: 20, far: 3200, color: "#b4c8dc", mist: 0.55, mist_top: 7}
suns:
  - {name: sun, rise: "06:00", set: "19:30", height: 55, color: "#fff0d8", flares: true}
  - {name: moon, rise: "19:30", set: "06:00", height: 40, path_angle: 150, phase_days: 28}

terrain:
  - name: valley
    heightmap: valley_heights
    position: [0, -10, 0]
    size: [400, 64, 400]
    texture: valley_tint
    paint: valley_paint  # red for bare yards, green for cobbles, blue for woods
    materials:
      - {name: grass, texture: grass, normal_map: grass_normal, tile: 3.5}
      - {name: mud, texture: mud, normal_map: mud_normal, tile: 3, height: [-10, -0.55]}
      - {name: lane, texture: dirt, normal_map: dirt_normal, tile: 3, paint: red}
      - {name: cobbles, texture: cobbles, normal_map: cobbles_normal, tile: 2.6, paint: green}
  - name: mountains
    heightmap: mountains_heights
    position: [0, -20, 0]
    size: [5120, 900, 5120]
    texture: mountains_colors
    paint: mountains_paint
    holes: [{size: [340, 340]}]

water:
  - {name: pond, position: [-24, -0.7, 8], size: [38, 30], color: "#24524c", fog_color: "#1d5a58", fog_far: 22}

prefabs:
  - {prefab: homestead, position: [12, 0.2, 8], rotation: [0, -65, 0]}  # its cottage can be entered
  - {prefab: inn, position: [4, 0.3, -20], rotation: [0, -8, 0]}
  - {prefab: farmyard, position: [21, 1.3, 25], rotation: [0, -105, 0]}
  - {prefab: mill, position: [-20, 12.5, -70], rotation: [0, 10, 0]}
  - {prefab: landing, position: [-7.6, -0.7, 6], rotation: [0, -85, 0]}
  - {prefab: campfire, position: [-9, 0, 19], on_ground: true, rotation: [0, -100, 0]}
  - {prefab: lantern, position: [-1.3, 0, 14], on_ground: true}
  - {prefab: lantern, position: [-4, 0, -8.5], on_ground: true}

scenery:
  # Around the square.
  - {mesh: thatched_cottage, position: [-11, 0.2, -13], rotation: [0, 22, 0]}
  - {mesh: gabled_house, position: [17, 0.3, -7], rotation: [0, -62, 0]}
  - {mesh: well, position: [1.5, 0, -4], on_ground: true, rotation: [0, 25, 0]}
  - {mesh: bench, position: [-3.4, 0, -3.6], on_ground: true, rotation: [0, 55, 0]}
  - {mesh: bush, position: [-6.8, 0, -12.9], on_ground: true}
  - {mesh: rose_bush, position: [-13.9, 0, -8.9], on_ground: true}
  - {mesh: cart, position: [7.8, 0, -2.2], on_ground: true, rotation: [0, 215, 0]}
  # Farther out.
  - {mesh: stone_cottage, position: [-27, 0.8, -15.5], rotation: [0, 12, 0]}
  - {mesh: stone_cottage, position: [22, 3.6, -33], rotation: [0, -25, 0]}
  - {mesh: gabled_house, position: [-27, 4.2, -37], rotation: [0, 20, 0]}
  - {mesh: signpost, position: [3.9, 0, 22.5], on_ground: true, rotation: [0, -25, 0]}
  # Where the lanes end.
  - {mesh: bench, position: [-31, 0, 151.5], on_ground: true, rotation: [0, -30, 0], draw_range: 80}
  - {mesh: fire_ring, position: [-151, 0, 25.5], on_ground: true, draw_range: 80}
  # Gates to other zones.
  - {mesh: stone_gate, position: [-47.6, 0, 0.9], on_ground: true, rotation: [0, 130, 0]}
  - {mesh: stone_gate, position: [-3.5, 0, 52], on_ground: true, rotation: [0, -20, 0], color: "#ffd8b0"}
  # Trees that frame the views.
  - {mesh: oak, position: [-15, 0, 22], on_ground: true, scale: 1.15}
  - {mesh: oak, position: [23, 0, 4], on_ground: true, rotation: [0, 120, 0], scale: 1.25}
  - {mesh: oak, position: [-39, 0, -23], on_ground: true, rotation: [0, 220, 0], scale: 1.1}
  - {mesh: maple, position: [14, 0, -19], on_ground: true, scale: 1.2}
  - {mesh: cherry_tree, position: [-32.5, 0, -5.4], on_ground: true, scale: 1.05}
  - {mesh: willow, position: [-40.5, 0, 0], on_ground: true, rotation: [0, 100, 0]}
  - {mesh: birch, position: [-36, 0, 24], on_ground: true, rotation: [0, 200, 0]}
  - {mesh: spruce, position: [12, 0, -36], on_ground: true, scale: 0.9}

paths:
  - {name: south lane, material: lane, width: 2.5, points: [[3, 0, 2.4], [1, 0, 10], [0.5, 0, 19], [3.5, 0, 29],
     [1, 0, 40], [-6, 0, 62], [6, 0, 100], [-30, 0, 150]]}
  - {name: mill lane, material: lane, width: 1.8, points: [[-3, 0, -11], [-4.6, 0, -16], [-5, 0, -24], [-1, 0, -35],
     [2, 0, -45], [-8, 0, -53], [-24, 0, -56], [-26, 0, -62], [-19, 0, -66]]}
  - {name: west lane, material: lane, width: 1.5, points: [[-4.2, 0, -5.5], [-18, 0, -8], [-28, 0, -10], [-42, 0, -6],
     [-56, 0, 8], [-90, 0, 4], [-150, 0, 25]]}
  - {material: lane, width: 1.6, points: [[8.2, 0, -9], [11, 0, -11], [15, 0, -19], [17, 0, -25], [20, 0, -30]]}
  - {material: lane, width: 1.3, points: [[-3, 0, -29], [-11, 0, -29], [-21, 0, -30], [-25.5, 0, -33.5]]}
  - {material: lane, width: 1.3, points: [[1.5, 0, 7], [-3, 0, 8], [-6, 0, 6.5], [-9, 0, 6]]}
  - {material: lane, width: 1.4, points: [[1, 0, 12], [5, 0, 11], [9.3, 0, 9.2]]}
  - {material: lane, width: 1.4, points: [[9, 0, -5.3], [13.5, 0, -5.5]]}
  - {material: lane, width: 1.3, points: [[-7, 0, -6], [-9.3, 0, -11]]}
  - {material: lane, width: 1.2, points: [[-27, 0, -10], [-27.5, 0, -12.5]]}
  - {material: lane, width: 2.2, points: [[3, 0, 30], [10, 0, 27], [18, 0, 25]]}
  - {mesh: fence, points: [[-0.2, 0, 20.5], [-1.6, 0, 26.5]]}

scatter:
  # Woods, and lone trees and stones in the meadows.
  - {mesh: spruce, density: 0.009, paint: blue, clumping: 0.5, clump_size: 40, scale: [0.9, 1.6], collision: mesh}
  - {name: far woods, mesh: spruce, density: 0.001, paint: blue, area: {radius: 700}, clearings: [{size: [390, 390]}],
     scale: [1.3, 1.9], sink: 0.5, collision: mesh, casts_shadows: false}
  - {name: young woods, mesh: spruce, density: 0.006, paint: blue, area: {radius: 700}, clearings: [{size: [390, 390]}],
     scale: [0.7, 1.3], sink: 0.3, collision: mesh, draw_range: 150}
  - {mesh: oak, density: 0.004, paint: blue, area: {radius: 130}, scale: [0.9, 1.4], collision: mesh}
  - {mesh: birch, density: 0.002, area: {radius: 90}, clumping: 0.8, collision: mesh,
     clearings: [{radius: 42}, {position: [-70, 0, 14], size: [70, 40]}, {position: [-14, 0, -55], radius: 22}]}
  - {mesh: bush, density: 0.012, area: {radius: 70}, clearings: [{position: [0, 0, 10], radius: 17}], clumping: 0.8,
     clump_size: 8, scale: [0.7, 1.5], clearance: 1, draw_range: 110}
  - {mesh: boulder, density: 0.002, area: {radius: 90}, clearings: [{radius: 24}], clumping: 0.7, scale: [0.6, 1.8],
     follow_slope: 1, clearance: 1.5, collision: ellipsoid, draw_range: 130}
  # For whoever walks out of the village: thinner than at home, and drawn only near by.
  - {name: far bushes, mesh: bush, density: 0.008, area: {radius: 500}, clearings: [{radius: 70}], clumping: 0.9,
     clump_size: 12, scale: [0.6, 1.6], draw_range: 70}
  - {name: far stones, mesh: rocks, density: 0.002, area: {radius: 500}, clearings: [{radius: 90}], clumping: 0.7,
     scale: [0.7, 2.5], follow_slope: 1, draw_range: 80}
  - {name: far grass, mesh: meadow_grass, density: 0.3, area: {radius: 320}, clearings: [{radius: 68}], clumping: 0.8,
     clump_size: 7, scale: [1, 1.6], follow_slope: 1, casts_shadows: false, draw_range: 34}
  - {name: far flowers, mesh: daisies, density: 0.05, area: {radius: 400}, clearings: [{radius: 80}], clumping: 1,
     clump_size: 6, follow_slope: 1, casts_shadows: false, draw_range: 38}
  # In and around the pond.
  - {mesh: rocks, density: 0.13, material: mud, area: {position: [-24, 0, 8], radius: 20}, avoid_water: false,
     scale: [0.5, 1.4], follow_slope: 1, draw_range: 45}
  - {mesh: reeds, density: 1.1, height: [-1.1, -0.55], area: {position: [-24, 0, 8], radius: 20}, avoid_water: false,
     clearings: [{position: [-9, 0, 10], radius: 5}], clumping: 0.9, clump_size: 6, scale: [0.6, 1.1], draw_range: 70}
  - {mesh: pondweed, density: 0.45, height: [-10, -2.7], area: {position: [-24, 0, 8], radius: 20}, avoid_water: false,
     clumping: 0.8, clump_size: 4, scale: [0.5, 1.1], color: "#c8c0b0", casts_shadows: false, draw_range: 20}
  # Grass and flowers, drawn only near by.
  - {mesh: meadow_grass, density: 2.4, material: grass, area: {radius: 70}, clumping: 0.2, clump_size: 5,
     follow_slope: 1, casts_shadows: false, draw_range: 34}
  - {mesh: daisies, density: 0.26, material: grass, area: {radius: 80}, clumping: 0.9, clump_size: 6,
     follow_slope: 1, casts_shadows: false, draw_range: 38}
  - {mesh: poppies, density: 0.08, material: grass, area: {radius: 80}, clumping: 1, clump_size: 8,
     follow_slope: 1, casts_shadows: false, draw_range: 45}
  - {name: flower beds, mesh: poppies, density: 0.35, material: grass, area: {position: [1, 0, 25], radius: 8},
     clumping: 0.8, clump_size: 3, follow_slope: 1, casts_shadows: false, draw_range: 45}
  - {mesh: lupins, density: 0.04, material: grass, area: {radius: 60}, clumping: 1, clump_size: 5,
     casts_shadows: false, draw_range: 45}

emitters:
  - {emitter: fish, position: [-22, -2.4, 8]}
  - {emitter: smoke, position: [-29.75, 8, -14.93]}

lights:

sounds:
  - {sound: water, position: [-18, -0.7, 8], radius: 20, volume: 0.6}
  - {sound: birdsong, position: [0, 8, 5], radius: 150, volume: 0.4, when: day}
  - {sound: night, position: [-20, 0, 8], radius: 120, volume: 0.4, when: night}

portals:
  - {name: cave gate, position: [-47.6, 1, 0.9], on_ground: true, radius: 1, heading: 50, zone: cave, to: gate}
  - {name: desert gate, position: [-3.5, 1, 52], on_ground: true, radius: 1, heading: 20, zone: desert, to: gate}
  # A tour on foot, in straight lines: down the lane, into the cottage, out again and into the pond.
  - {name: route_1, position: [1, 0, 19], on_ground: true}
  - {name: route_2, position: [1.5, 0, 11.5], on_ground: true}
  - {name: route_3, position: [7, 0, 10.33], on_ground: true}
  - {name: route_4, position: [11.5, 0, 8.23], on_ground: true}
  - {name: route_5, position: [7, 0, 10.33], on_ground: true}
  - {name: route_6, position: [-5, 0, 11.5], on_ground: true}
  - {name: route_7, position: [-23, 0, 11], on_ground: true}
