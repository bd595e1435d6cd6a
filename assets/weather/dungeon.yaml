kind: weather
format: 1
description: "Ambience: embers rising through dark fog."
wind: 0.1
temperature: 14
layers:
  embers: {from: 0.15, to: 1}
  fog: {emitter: dark_fog}
sounds: [cave]
reverb: 0.7
