# An alien shore. Two suns set over the bay in the west, an amber one and a small blue one behind it.
name: Twin Suns
description: An alien shore under two suns and a large moon.
seed: 4
start: {position: [14, 1.7, 4], on_ground: true, heading: 268, pitch: 8}
clock: {time: "17:45", speed: 24}
fog: {near: 60, far: 3000, color: "#d0a8c0"}
light: {ambient: "#c0acd4"}
ambience: {layers: {thin_clouds: 0.35}}
suns:
  - {name: amber, rise: "06:00", set: "19:00", height: 40, path_angle: -22, size: 4.5, color: "#ffb070",
     intensity: 0.8, flares: true}
  - {name: azure, rise: "07:30", set: "20:00", height: 48, path_angle: 12, size: 1.8, color: "#80c0ff",
     intensity: 0.45, flares: true}
  - {name: moon, rise: "08:00", set: "21:00", height: 30, path_angle: 58, size: 20, color: "#d8c0ff", phase: 0.68}

terrain:
  heightmap: shore_heights
  position: [0, -14, 0]
  size: [512, 80, 512]
  materials:
    - {name: sand, texture: sand, normal_map: sand_normal, tile: 4, color: "#f0d0e0"}
    - {name: wet sand, texture: sand, normal_map: sand_normal, tile: 4, color: "#a888b0", roughness: 0.3,
       height: [-20, 0.35]}
    - {name: rock, texture: rock, normal_map: rock_normal, tile: 9, color: "#ffb8a8", slope: [28, 90]}

water:
  - {name: sea, position: [0, 0, 0], size: [8000, 8000], color: "#106068", fog_color: "#187078"}

scenery:
  - {mesh: sea_arch, position: [-56, 0, 20], rotation: [0, -72, 0], scale: 1.25}
  - {mesh: spire, position: [-46, -1, -30], rotation: [0, -80, 0], scale: 1.1}
  - {mesh: spire, position: [-36, -0.5, -34], rotation: [0, 60, 0], scale: 0.5}
  - {mesh: spire, position: [-190, -5, -32], rotation: [0, 110, 0], scale: 1.7}
  - {mesh: butte, position: [-620, -6, -200], scale: [2.2, 2.2, 2.6]}
  - {mesh: butte, position: [-1000, -12, 290], rotation: [0, 120, 0], scale: [3, 2, 3]}
  - {mesh: parasol_tree, position: [1, 0, -9], on_ground: true, rotation: [0, -150, 0], scale: 0.9}
  - {mesh: parasol_tree, position: [1, 0, 17], on_ground: true, rotation: [0, 170, 0], scale: 0.8}
  - {mesh: crystals, position: [6, 0, 9], on_ground: true, scale: 0.9}
  - {mesh: amethysts, position: [4, 0, -2.5], on_ground: true, rotation: [0, 90, 0], scale: 0.7}

scatter:
  - {mesh: parasol_tree, density: 0.002, area: {radius: 150}, height: [1.5, 60], slope: [0, 20], clumping: 0.8,
     clearings: [{position: [8, 0, 4], radius: 16}], scale: [0.6, 1.4], collision: mesh}
  - {mesh: coral_bush, density: 0.07, area: {radius: 90}, height: [0.6, 30], slope: [0, 25], clumping: 0.9,
     clump_size: 7, scale: [0.4, 1.2], draw_range: 80}
  - {mesh: crystals, density: 0.006, area: {radius: 90}, height: [0.2, 30], slope: [0, 22], clumping: 0.8,
     scale: [0.3, 1], lean: 15, draw_range: 90}
  - {mesh: rocks, density: 0.025, area: {radius: 90}, height: [-0.6, 30], slope: [0, 22], avoid_water: false,
     clumping: 0.9, clump_size: 9, scale: [0.4, 2], follow_slope: 1, sink: 0.12, color: "#ffd4d0", draw_range: 80}

lights:
  - {position: [6, 1.2, 9], on_ground: true, color: "#50e0f0", range: 7, when: night}
  - {position: [1, 4, -9], on_ground: true, color: "#50e0f0", range: 9, when: night}

sounds:
  - {sound: ocean, position: [-25, 0, 0], radius: 140}
