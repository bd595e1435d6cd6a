# The look of an old Blitz3D game: painted sky spheres that cross-fade, near fog, scrolling water, and
# ground that is one stretched picture under a repeating one.
name: Classic
description: Picture spheres and scrolling water, as in an old Blitz3D game.
start: {position: [-13, 1.7, 23], on_ground: true, heading: -12, pitch: 6}
clock: {time: "15:00", speed: 72}
sky: {day: sky_day, stars: sky_stars, clouds: clouds, storm_clouds: storm_clouds, cloud_turn: 0.5}
fog: {near: 20, far: 220, color: "#b4c8dc"}
weather: {start: cloudy, chances: {cloudy: 30, wind: 10, rain: 15, storm: 8, snow: 5, fog: 5}}
suns:
  - {name: sun, rise: "06:00", set: "19:30", flares: true}
  - {name: moon, rise: "19:30", set: "06:00", texture: moon}

terrain:
  heightmap: valley_heights
  position: [0, -10, 0]
  size: [400, 64, 400]
  texture: valley_tint
  detail: grass
  horizon: {distance: 600}

water:
  - {position: [-24, -0.7, 8], size: [38, 30], texture: water, tile: 6, opacity: 0.8}

scenery:
  - {mesh: stone_cottage, position: [-27, 0.8, -15.5], rotation: [0, 12, 0]}
  - {mesh: thatched_cottage, position: [-11, 0.2, -13], rotation: [0, 10, 0]}
  - {mesh: barn, position: [12, 0.2, 8], rotation: [0, -65, 0]}
  - {mesh: windmill, position: [-20, 12.5, -70], rotation: [0, 10, 0]}
  - {mesh: well, position: [-3, 0, -4], on_ground: true}
  - {mesh: jetty, position: [-7.6, -0.15, 6], rotation: [0, -85, 0]}
  - {mesh: oak, position: [-41, 0, 0], on_ground: true}

scatter:
  - {mesh: spruce, density: 0.004, area: {radius: 170}, clumping: 0.8, clearance: 6, scale: [0.8, 1.4],
     clearings: [{radius: 35}, {position: [-20, 0, -50], radius: 28}], collision: mesh}
  - {mesh: bush, density: 0.004, area: {radius: 120}, clumping: 0.8, clump_size: 10, clearance: 1, scale: [0.8, 1.6]}
  - {mesh: reeds, density: 0.5, height: [-1.1, -0.55], area: {position: [-24, 0, 8], radius: 20}, avoid_water: false,
     clumping: 1, clump_size: 5, scale: [0.6, 1]}
  - {mesh: boulder, density: 0.002, area: {radius: 80}, scale: [0.5, 1.6], follow_slope: 1, collision: ellipsoid}
