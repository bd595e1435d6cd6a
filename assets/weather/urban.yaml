kind: weather
format: 1
description: "Ambience: low smog, far windows and a few faint stars."
fog: {far_scale: 0.8, far_limit: 1800, color: "#b8a490", tint: 0.8}
light: {sun: 0.7}
layers:
  smog: {emitter: smog, amount: {from: 0.4, to: 1}}
  stars: {from: 0.1, to: 0.3}
sounds:
  - {sound: wind, volume: {from: 0.2, to: 0.5}, gusts: 1}
