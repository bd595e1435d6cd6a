kind: weather
format: 1
description: "Ambience: embers rising through dark fog."
fog: {far_scale: 0.5, far_limit: 60, color: "#24140e", tint: 1}
light: {brightness: 0.6, tint: "#ffd8c0"}
wind: 0.1
temperature: 14
layers:
  embers: {from: 0.15, to: 1}
  fog: {emitter: dark_fog}
sounds: [cave]
reverb: 0.7
