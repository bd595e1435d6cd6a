# Ten kilometres of mountains around a lake, whose surface is at y = 0. North is -Z and east is +X.
name: The Highlands
description: Mountains, a lake and forest; at dawn the summit stands over a sea of cloud.
seed: 27  # its first morning is all sea of cloud
start: {position: [-1338, 1.7, -1519.5], on_ground: true, heading: 118, pitch: -7}
clock: {date: 2026-09-20, time: "06:20", speed: 24}  # a day takes an hour
weather: {start: cloud_sea, chances: {clear: 30, cloudy: 35, rain: 8}}
sky: {ground_level: 0}
fog: {near: 0, far: 45000, color: "#b0c6e0"}
suns:
  - {name: sun, rise: "06:00", set: "18:30", height: 48, color: "#fff0d8", flares: true}
  - {name: moon, rise: "18:30", set: "06:00", height: 40, path_angle: 150, phase_days: 28}

terrain:
  - name: highlands
    heightmap: highlands_heights
    position: [0, -60, 0]
    size: [10240, 1600, 10240]
    texture: highlands_tint
    paint: highlands_paint  # red for scree, green for snow, blue for forest
    materials:
      - {name: meadow, texture: grass, normal_map: grass_normal, tile: 3.5, color: "#d4ccd4"}
      - {name: turf, texture: grass, normal_map: grass_normal, tile: 3.5, color: "#f0c0c0", height: [640, 2000]}
      - {name: crag, texture: crag, normal_map: crag_normal, tile: 70, slope: [41, 90]}
      - {name: peaks, texture: crag, normal_map: crag_normal, tile: 70, height: [1000, 2000]}
      - {name: forest, texture: grass, normal_map: grass_normal, tile: 3, color: "#788094", paint: blue}
      - {name: scree, texture: scree, normal_map: scree_normal, tile: 4, paint: red}
      - {name: shingle, texture: scree, normal_map: scree_normal, tile: 2.5, color: "#e8dcc8", height: [-60, 0.9]}
      - {name: snow, normal_map: sand_normal, tile: 9, color: "#f0f2f8", roughness: 0.7, paint: green}
  - name: lowlands
    heightmap: lowlands_heights
    position: [0, -60, 0]
    size: [122880, 1400, 122880]
    paint: lowlands_paint
    materials:
      - {name: meadow, texture: grass, normal_map: grass_normal, tile: 3.5, color: "#d4ccd4"}
      - {name: forest, texture: grass, normal_map: grass_normal, tile: 3, color: "#788094", paint: blue}
    holes: [{size: [9600, 9600]}]

water:
  - {name: lake, position: [-100, 0, 900], size: [5200, 3400], color: "#1c5060", fog_color: "#1d5a68", fog_far: 26,
     fetch: 2500}

scatter:
  # Trunks are solid in the lake's valley. The whole forest would be over the limit for that.
  - {name: valley forest, mesh: spruce, density: 0.005, paint: blue, height: [1.5, 900], scale: [1.4, 2.3], sink: 0.3,
     area: {position: [-100, 0, 700], radius: 2600}, color: "#b4b0b8", avoid_scenery: false, collision: mesh}
  - {name: young trees, mesh: spruce, density: 0.004, paint: blue, height: [1.5, 900], scale: [0.7, 1.4], sink: 0.3,
     area: {position: [-100, 0, 700], radius: 2600}, color: "#e0c8b0", avoid_scenery: false}
  - {name: outer forest, mesh: spruce, density: 0.0035, paint: blue, height: [1.5, 900], scale: [1.5, 2.4], sink: 0.3,
     area: {radius: 5500}, clearings: [{position: [-100, 0, 700], radius: 2600}], color: "#b4b0b8", avoid_scenery: false}
  - {name: lowland forest, mesh: spruce, density: 0.0006, paint: blue, scale: [2, 2.8], sink: 0.3, area: {radius: 13000},
     clearings: [{radius: 5500}], clumping: 0.3, clump_size: 300, color: "#a4a4ac", avoid_scenery: false}
  - {mesh: birch, density: 0.0012, height: [1.5, 160], area: {position: [-100, 0, 900], size: [5200, 3400]}, clumping: 1,
     clump_size: 120, scale: [1.2, 2], color: "#ffd8a0", avoid_paint: false, collision: mesh}
  # For whoever is on foot.
  - {mesh: boulder, density: 0.002, height: [-1, 2000], slope: [0, 42], area: {position: [-600, 0, 0], radius: 2600},
     clumping: 0.9, clump_size: 60, scale: [0.8, 3.5], follow_slope: 1, sink: 0.15, color: "#c8ccd8",
     avoid_paint: false, avoid_scenery: false, collision: ellipsoid, draw_range: 350}
  - {name: summit blocks, mesh: talus, density: 0.035, area: {position: [-1340, 0, -1520], radius: 200}, clumping: 0.7,
     clump_size: 14, scale: [0.7, 2], follow_slope: 0.8, sink: 0.1, avoid_paint: false,
     clearings: [{position: [-1336, 0, -1518], radius: 7}], collision: ellipsoid, draw_range: 350}
  - {name: summit stones, mesh: talus, density: 1.5, area: {position: [-1340, 0, -1520], radius: 70}, clumping: 0.2,
     clump_size: 4, scale: [0.15, 0.55], follow_slope: 1, avoid_paint: false, avoid_scenery: false, draw_range: 70}
  - {mesh: bush, density: 0.008, height: [1.2, 200], area: {position: [-100, 0, 900], size: [4600, 2800]}, clumping: 1,
     clump_size: 14, scale: [0.7, 1.5], avoid_paint: false, avoid_scenery: false, draw_range: 110}
  - {mesh: meadow_grass, density: 0.9, height: [0.9, 200], area: {position: [750, 0, 880], radius: 260}, clumping: 0.5,
     clump_size: 7, scale: [1, 1.6], follow_slope: 1, casts_shadows: false, avoid_scenery: false, draw_range: 40}
  - {mesh: lupins, density: 0.05, height: [0.9, 200], area: {position: [750, 0, 880], radius: 260}, clumping: 1,
     clump_size: 8, casts_shadows: false, avoid_scenery: false, draw_range: 50}
