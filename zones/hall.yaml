# An indoor zone. The sun shows through the windows but casts no light, and no rain is drawn, so the
# hall is lit by its own fire and candles, and by a spot light outside the great window.
name: Great Hall
description: An indoor zone whose windows show the sun.
outdoors: false
start: {position: [6, 1.7, 0.5], heading: 266, pitch: 8}
clock: {time: "18:50", speed: 12}
reverb: 0.6
fog: {near: 20, far: 4500, dust: 0.25}
light:
  ambient: "#706c7c"
  sunless: {color: "#ffd8a8", intensity: 0.25, azimuth: 262, elevation: 20}
suns:
  - name: sun
    flares: true
    flare_elements:  # a glare, with none of a lens's ghosts
      - {texture: flare_glow, size: 1.3, offset: 0, color: "#b08858"}
      - {texture: flare_star, size: 0.7, offset: 0, color: "#ffe0b0"}
  - {name: moon}

# The hall stands high above the village's valley, which is seen only through the windows.
terrain: {heightmap: mountains_heights, position: [0, -70, 0], size: [5120, 900, 5120], texture: mountains_colors}

scenery:
  - {mesh: great_hall}

emitters:
  - {emitter: hearth, position: [9.15, 0.3, -0.25]}
  - {emitter: hearth, position: [9.15, 0.3, 0.25]}

lights:
  - {name: daylight, type: spot, position: [-34, 13.5, 2.4], heading: 85, pitch: -22, cone: 11, range: 70,
     color: "#ffc080", intensity: 27, when: day}
  - {name: west chandelier, position: [-6, 4.6, 0], range: 12, flicker: 0.08}
  - {name: east chandelier, position: [6, 4.6, 0], range: 12, flicker: 0.08}
  - {name: north candles, position: [-3, 1.4, -2.8], range: 5, flicker: 0.12}
  - {name: south candles, position: [-3, 1.4, 2.8], range: 5, flicker: 0.12}

sounds:
  - {sound: fire, position: [9.2, 0.6, 0], radius: 18}
