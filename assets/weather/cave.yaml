kind: weather
format: 1
description: "Ambience: dark fog, drips and echoes."
wind: 0.1
temperature: 10
layers:
  fog: {emitter: dark_fog}
  drips: {from: 0.15, to: 1}
sounds: [cave]
reverb: 0.9
