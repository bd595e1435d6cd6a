# An indoor zone. The sun shows through the windows but casts no light, and no rain is drawn, so the
# hall is lit by its own fire and candles, and by a spot light that stands in for a sunbeam.
name: Great Hall
description: An indoor zone whose windows show the sun.
outdoors: false
start: {position: [6, 1.7, 0.5], heading: 266, pitch: 8}
clock: {time: "18:50", speed: 12}
reverb: 0.6
fog: {near: 20, far: 4500}
light:
  ambient: "#807c88"
  sunless: {color: "#ffd8a8", intensity: 0.25, azimuth: 262, elevation: 20}
suns:
  - {name: sun, flares: true}
  - {name: moon}

# The hall stands high above the village's valley, which is seen only through the windows.
terrain: {heightmap: mountains_heights, position: [0, -70, 0], size: [5120, 900, 5120], texture: mountains_colors}

scenery:
  - {mesh: great_hall}

emitters:
  - {emitter: hearth, position: [9.15, 0.3, -0.25]}
  - {emitter: hearth, position: [9.15, 0.3, 0.25]}

lights:
  - {name: west chandelier, position: [-6, 4.6, 0], range: 12, flicker: 0.08}
  - {name: east chandelier, position: [6, 4.6, 0], range: 12, flicker: 0.08}
  - {name: sunbeam, type: spot, position: [-10, 4, 0.6], heading: 86, pitch: -24, cone: 20, range: 24,
     color: "#ffc078", intensity: 4, when: day}

sounds:
  - {sound: fire, position: [9.2, 0.6, 0], radius: 18}
