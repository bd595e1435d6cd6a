kind: weather
format: 1
description: "Ambience: falling leaves, fireflies and faint shafts of light."
layers:
  leaves: {from: 0.15, to: 1}
  fireflies: {fair_only: true}
  sun_rays: {from: 0.1, to: 0.35}
sounds:
  - {sound: night, volume: {from: 0.3, to: 0.7}}
