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
    paint: valley_paint  # red for lanes, green for cobbles, blue for woods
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

scenery:
  # Around the square. The cottage is the one that can be entered.
  - {name: cottage, mesh: cottage, position: [12, 0.2, 8], rotation: [0, -65, 0]}
  - {mesh: inn, position: [4, 0.3, -20], rotation: [0, -8, 0]}
  - {mesh: thatched_cottage, position: [-11, 0.2, -13], rotation: [0, 22, 0]}
  - {mesh: gabled_house, position: [17, 0.3, -7], rotation: [0, -62, 0]}
  - {mesh: well, position: [1.5, 0, -4], on_ground: true, rotation: [0, 25, 0]}
  - {mesh: table, position: [-0.2, 0, -13.6], on_ground: true, rotation: [0, -14, 0]}
  - {mesh: bench, position: [-3.4, 0, -3.6], on_ground: true, rotation: [0, 55, 0]}
  - {mesh: bush, position: [-6.8, 0, -12.9], on_ground: true}
  - {mesh: rose_bush, position: [-2.2, 0, -17.3], on_ground: true, rotation: [0, 90, 0]}
  - {mesh: stores, position: [8.6, 0, -12.4], on_ground: true, rotation: [0, -20, 0]}
  - {mesh: cart, position: [7.8, 0, -2.2], on_ground: true, rotation: [0, 215, 0]}
  # Farther out.
  - {mesh: stone_cottage, position: [-27, 0.8, -15.5], rotation: [0, 12, 0]}
  - {mesh: stone_cottage, position: [22, 3.6, -33], rotation: [0, -25, 0]}
  - {mesh: gabled_house, position: [-27, 4.2, -37], rotation: [0, 20, 0]}
  - {mesh: windmill, position: [-20, 12.5, -70], rotation: [0, 10, 0], scale: 1.15}
  - {mesh: haystack, position: [-7, 0, -61], on_ground: true}
  - {mesh: haystack, position: [-3.5, 0, -59], on_ground: true, scale: 0.8}
  # The cottage's garden.
  - {mesh: bench, position: [9.75, 0, 11.3], on_ground: true, rotation: [0, -65, 0]}
  - {mesh: woodpile, position: [15.6, 0, 11.6], on_ground: true, rotation: [0, 25, 0]}
  - {mesh: barrel, position: [7.6, 0, 5], on_ground: true}
  - {mesh: vegetables, position: [9.5, 0, 16.8], on_ground: true, rotation: [0, 20, 0]}
  - {mesh: washing_line, position: [16.5, 0, 15.5], on_ground: true, rotation: [0, 15, 0]}
  - {mesh: rose_bush, position: [11.4, 0, 13.4], on_ground: true}
  - {mesh: rose_bush, position: [-13.9, 0, -8.9], on_ground: true}
  - {mesh: bush, position: [6.3, 0, 18.8], on_ground: true, scale: 0.8}
  # The farmyard.
  - {name: barn, mesh: barn, position: [21, 1.3, 25], rotation: [0, -105, 0]}
  - {mesh: haystack, position: [19, 0, 34], on_ground: true}
  - {mesh: haystack, position: [23, 0, 35.5], on_ground: true, scale: 0.8}
  - {mesh: signpost, position: [3.9, 0, 22.5], on_ground: true, rotation: [0, -25, 0]}
  - {mesh: stores, position: [23, 1.3, 25.9], rotation: [0, -105, 0], draw_range: 18}
  # Where the lanes end.
  - {mesh: bench, position: [-31, 0, 151.5], on_ground: true, rotation: [0, -30, 0], draw_range: 80}
  - {mesh: fire_ring, position: [-151, 0, 25.5], on_ground: true, draw_range: 80}
  # The pond.
  - {mesh: jetty, position: [-7.6, -0.15, 6], rotation: [0, -85, 0]}
  - {mesh: boat, position: [-13.6, -0.7, 8.7], rotation: [0, -70, 0], floats: true}
  - {mesh: lily_pads, position: [-14, -0.7, 13.5], collision: none, catch_rain: false}
  - {mesh: lily_pads, position: [-17, -0.7, 1], rotation: [0, 80, 0], collision: none, catch_rain: false}
  - {mesh: lily_pads, position: [-21, -0.7, 15.5], rotation: [0, 200, 0], collision: none, catch_rain: false}
  - {name: sunken, mesh: barrel, position: [-17.5, 0.2, 10], on_ground: true, rotation: [70, 30, 0]}
  - {mesh: fire_ring, position: [-9, 0, 19], on_ground: true, rotation: [0, -100, 0]}
  # Gates to other zones.
  - {mesh: stone_gate, position: [-47.6, 0, 0.9], on_ground: true, rotation: [0, 130, 0]}
  - {mesh: stone_gate, position: [-3.5, 0, 52], on_ground: true, rotation: [0, -20, 0], color: "#ffd8b0"}
  # Lanterns, whose lights are below.
  - {mesh: lantern_post, position: [-1.3, 0, 14], on_ground: true}
  - {mesh: lantern_post, position: [-4, 0, -8.5], on_ground: true}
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
  - {mesh: garden_wall, points: [[6.4, 0, 18.1], [4.8, 0, 13.1]]}
  - {mesh: fence, points: [[4.6, 0, 24.5], [10.4, 0, 22.7]]}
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
  - {name: hearth, emitter: hearth, position: [10.51, 0.5, 4.8]}
  - {emitter: campfire, position: [-9, 0.15, 19], on_ground: true}
  - {emitter: fish, position: [-22, -2.4, 8]}
  - {emitter: smoke, position: [10.09, 7.9, 3.92]}
  - {emitter: smoke, position: [-0.1, 10.9, -21.2]}
  - {emitter: smoke, position: [-29.75, 8, -14.93]}

lights:
  - {name: cottage lamp, position: [13.17, 2.5, 8.39], range: 5, intensity: 0.5, flicker: 0.1}
  - {name: cottage door, position: [9.35, 2.2, 10.2], range: 7, flicker: 0.1, when: night}
  - {name: inn door, position: [2.54, 2.4, -16.8], range: 9, flicker: 0.1, when: night}
  - {name: barn, position: [18.39, 3.9, 23.16], range: 9, intensity: 0.8, flicker: 0.1}
  - {name: jetty, position: [-14.89, 1.6, 7.59], range: 7, flicker: 0.1, when: night}
  - {position: [-0.68, 2.25, 14], on_ground: true, range: 9, flicker: 0.1, when: night}
  - {position: [-3.38, 2.25, -8.5], on_ground: true, range: 10, flicker: 0.1, when: night}

sounds:
  - {sound: fire, position: [10.5, 0.6, 4.8], radius: 7, volume: 0.6}
  - {sound: fire, position: [-9, 0.5, 19], radius: 12}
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
