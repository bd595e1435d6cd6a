# A cove that faces the sunrise. North is -Z and east is +X, and the sea is at y = 0.
name: The Coast
description: A sandy cove on the open sea, whose waves follow the wind; try --weather wind --intensity 10.
seed: 5  # its first morning is clear
start: {position: [-16, 1.7, 18], on_ground: true, heading: 68, pitch: 0}
clock: {date: 2026-09-20, time: "06:25", speed: 24}
weather: {start: clear, chances: {cloudy: 30, wind: 20, rain: 5}, fronts: true}
sky: {ground_level: 0}
fog: {near: 0, far: 30000, color: "#b4c8dc"}
suns:
  - {name: sun, rise: "06:00", set: "18:30", height: 48, color: "#fff0d8", flares: true}
  - {name: moon, rise: "18:30", set: "06:00", height: 40, path_angle: 150, phase_days: 28}

terrain:
  heightmap: coast_heights
  position: [0, -26, 0]
  size: [640, 80, 640]
  materials:
    - {name: turf, texture: grass, normal_map: grass_normal, tile: 3.5, color: "#f0dcc8"}
    - {name: sand, texture: sand, normal_map: sand_normal, tile: 1.7, color: "#e8f0ff", height: [-30, 3.2]}
    - {name: wet sand, texture: sand, tile: 2, color: "#a0acc0", roughness: 0.25,
       height: [-30, 0.5]}
    - {name: cliff, texture: crag, normal_map: crag_normal, tile: 26, color: "#c8c4c0", slope: [33, 90]}

water:
  - {name: sea, size: 60000, color: "#14505c", fog_color: "#124658", fog_far: 30, opacity: 0.5, swell: 0.35,
     swell_heading: 262}

scenery:
  - {mesh: stone_cottage, position: [-48, 0, -6], on_ground: true, rotation: [0, 80, 0]}
  - {mesh: boat, position: [-13, 0.25, 6], on_ground: true, rotation: [0, 60, 12]}
  - {mesh: boat, position: [19, -0.1, 13], rotation: [0, -25, 0], floats: true}
  - {mesh: sea_arch, position: [205, -1, -92], rotation: [0, -35, 0], scale: 1.5, color: "#90b0d0"}
  - {mesh: rocks, position: [8, -0.5, 26], rotation: [0, 20, 0], scale: 3}
  - {mesh: boulder, position: [3, -0.4, 27], rotation: [0, 130, 0], scale: 1.2}

scatter:
  - {name: skerries, mesh: boulder, density: 0.02, area: {position: [110, 0, -90], size: [190, 110]}, height: [-2.5, 3],
     avoid_water: false, clumping: 0.7, clump_size: 14, scale: [1, 3.5], sink: 0.2, collision: ellipsoid}
  - {name: spit, mesh: boulder, density: 0.03, area: {position: [60, 0, 100], size: [120, 90]}, height: [-2, 4],
     avoid_water: false, clumping: 0.7, clump_size: 12, scale: [0.8, 3], sink: 0.2, collision: ellipsoid}
  - {mesh: rocks, density: 0.02, area: {radius: 70}, height: [-0.3, 3], avoid_water: false, clumping: 1,
     clump_size: 7, scale: [0.3, 1], follow_slope: 1, sink: 0.1, draw_range: 70}
  - {mesh: meadow_grass, density: 1, area: {position: [-40, 0, 10], radius: 90}, height: [2.6, 60], slope: [0, 28],
     clumping: 0.7, clump_size: 5, scale: [1.2, 2], color: "#fff0c0", casts_shadows: false, draw_range: 45}
  - {mesh: spruce, density: 0.004, area: {radius: 230}, height: [14, 60], slope: [0, 18], clumping: 1, clump_size: 45,
     scale: [0.7, 1.2], collision: mesh}

sounds:
  - {sound: ocean, position: [20, 0, 0], radius: 220}
