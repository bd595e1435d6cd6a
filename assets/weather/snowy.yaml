kind: weather
format: 1
description: "Ambience: light snow under thin cloud."
fog: {far_scale: 0.5, far_limit: 400, color: "#d0d8e4", tint: 0.9}
light: {sun: 0.45}
wind: {speed: {from: 0.6, to: 2}}
precipitation: snow
temperature: -4
layers:
  thin_clouds: {from: 0.5, to: 1}
  snow: {from: 0.15, to: 1}
sounds:
  - {sound: wind, volume: {from: 0.25, to: 0.6}, gusts: 1}
