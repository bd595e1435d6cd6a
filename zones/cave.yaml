# A cave that opens onto a swamp. The cave is a region with air of its own, which gives way to the
# swamp's as one walks out. The stone gate at its back leads to the village.
name: Cave
description: A crystal cave that opens onto a swamp.
seed: 3
start: {position: [-2, 1.7, -21], on_ground: true, heading: 168, pitch: 4}
clock: {time: "19:10", speed: 24}
weather: {start: cloudy}
ambience: swamp
fog: {near: 4, far: 170, color: "#7c9880", mist: 0.7, mist_top: 3}

regions:
  - {name: cave, position: [0, 3, -18], size: [22, 12, 28], blend: 5, ambience: cave, reverb: 0.9}

terrain:
  heightmap: swamp_heights
  position: [0, -4, 0]
  size: [256, 32, 256]
  horizon: {distance: 600}
  materials:
    - {name: grass, texture: grass, normal_map: grass_normal, tile: 3, color: "#b0b8a8"}
    - {name: mud, texture: mud, normal_map: mud_normal, tile: 3, roughness: 0.5, height: [-4, 0.3]}

water:
  - {position: [0, -0.3, 10], size: [170, 170], color: "#243820", fog_color: "#24381c", fog_far: 6, opacity: 0.85}

scenery:
  - {mesh: cavern}
  - {mesh: stone_gate, position: [0, 0, -26], on_ground: true}
  - {mesh: crystals, position: [3, 0, -10], on_ground: true, rotation: [0, 0, 12], scale: 1.2}
  - {mesh: amethysts, position: [-5.2, 0, -13], on_ground: true, rotation: [0, 70, -10], scale: 0.9}
  - {mesh: crystals, position: [6.5, 0, -22], on_ground: true, rotation: [0, 160, 0]}
  - {mesh: butte, position: [-16, -1, -55], scale: [0.9, 1.1, 0.7], color: "#a0c0b8"}
  - {mesh: boulder, position: [8.5, 0, 3], on_ground: true, scale: 2.6}
  - {mesh: boulder, position: [-8.5, 0, 2.5], on_ground: true, rotation: [0, 130, 0], scale: 3.2}
  - {mesh: oak, position: [8, 9.5, -5], rotation: [0, 0, -10], scale: 0.9}
  - {mesh: birch, position: [-8, 10.3, -5], rotation: [8, 0, 6]}
  - {mesh: lantern_post, position: [-3, 0, 4], on_ground: true, rotation: [0, 0, -5]}
  - {mesh: jetty, position: [0, 0.1, 7], rotation: [0, -12, 0]}
  - {mesh: boat, position: [1.2, -0.3, 15], rotation: [0, 20, 0], floats: true}

scatter:
  - {mesh: willow, density: 0.008, area: {radius: 100}, height: [-4, 4], avoid_water: false,
     scale: [0.8, 1.5], lean: 10, sink: 0.2, clearings: [{position: [0, 0, -12], radius: 26}], collision: mesh}
  - {mesh: spruce, density: 0.008, area: {radius: 320}, height: [4, 100], clumping: 0.5, scale: [0.8, 1.6],
     collision: mesh, draw_range: 170}
  - {mesh: reeds, density: 0.5, area: {position: [0, 0, 45], radius: 42}, height: [-0.55, -0.15], avoid_water: false,
     clearings: [{position: [0, 0, 8], radius: 8}], scale: [0.5, 1],
     clumping: 0.8, clump_size: 5, color: "#c8d0b0", draw_range: 45}
  - {mesh: meadow_grass, density: 1.2, area: {radius: 130}, clearings: [{position: [0, 0, -16], size: [30, 36]}],
     clumping: 0.5, clump_size: 6, color: "#b0b8a8", follow_slope: 1, casts_shadows: false, draw_range: 25}
  - {mesh: bush, density: 0.02, area: {radius: 150}, clearings: [{position: [0, 0, -8], radius: 14}], clumping: 0.7,
     clump_size: 7, scale: [0.6, 1.5], color: "#c8d0c0", draw_range: 70}
  - {mesh: crystals, density: 0.05, area: {position: [0, 0, -17], size: [16, 20]}, avoid_scenery: false,
     clearings: [{position: [-1, 0, -15], size: [5, 30]}], scale: [0.15, 0.45], lean: 25, draw_range: 40}
  - {mesh: rocks, density: 0.09, area: {position: [0, 0, -12], radius: 18}, avoid_scenery: false, clumping: 0.6,
     clump_size: 4, scale: [0.3, 1.1], follow_slope: 1, draw_range: 40}

lights:
  - {position: [2.4, 1.6, -11], color: "#50d8f0", intensity: 2.4, range: 12}
  - {position: [-4.4, 1.4, -13.6], color: "#a070ff", intensity: 2.2, range: 9}
  - {position: [5.8, 1.2, -22], color: "#50d8f0", range: 10}
  - {position: [0, 2.6, -24.5], color: "#50d8f0", range: 6}
  - {position: [-2.2, 2.2, 4], on_ground: true, range: 9, flicker: 0.1, when: night}

portals:
  - {name: gate, position: [0, 1, -26], on_ground: true, radius: 1, heading: 180, zone: village, to: cave gate}
