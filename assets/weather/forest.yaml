kind: weather
format: 1
description: "Ambience: falling leaves, faint shafts of light, and fireflies by night."
layers:
  leaves: {from: 0.15, to: 1}
  fireflies: {when: night, fair_only: true}
  sun_rays: {from: 0.1, to: 0.35}
sounds:
  - {sound: night, volume: {from: 0.3, to: 0.7}}
