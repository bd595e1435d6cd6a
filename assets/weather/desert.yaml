kind: weather
format: 1
description: "Ambience: blown sand and shimmering heat."
fog: {far_scale: 0.6, far_limit: 420, color: "#f8c880", tint: 0.75}
wind: {speed: {from: 4, to: 11}, gusts: 0.5}
temperature: 38
layers:
  sand: {from: 0.15, to: 1}
  heat_haze: {amount: {from: 0.5, to: 1}, when: day}
  sun_rays: {from: 0.1, to: 0.35}
sounds:
  - {sound: wind, gusts: 1}
