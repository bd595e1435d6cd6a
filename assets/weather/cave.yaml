kind: weather
format: 1
description: "Ambience: dark fog, drips and echoes."
fog: {far_scale: 0.5, far_limit: 70, color: "#1c2830", tint: 1}
light: {brightness: 0.7}
wind: 0.1
temperature: 10
layers:
  fog: {emitter: dark_fog}
  drips: {from: 0.15, to: 1}
sounds: [cave]
reverb: 0.9
