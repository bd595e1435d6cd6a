kind: weather
format: 1
description: Driving rain, with lightning at any intensity.
extends: rain
clouds: {cover: 1, storm: 1}
fog: {far_scale: 0.45, far_limit: 700, color: "#78828f", tint: 0.95}
light: {brightness: {from: 0.8, to: 0.62}, sun: 0.05}
wind: {speed: {from: 3, to: 9}, gusts: 0.45}
temperature: 12
layers:
  rain: {from: 0.45, to: 1}
lightning: {interval: [6, 20], distance: [200, 3000], flash_seconds: [0.2, 1]}
sounds:
  - {sound: rain, volume: {from: 0.8, to: 1}}
  - {sound: rain_on_roof, surface: roof, volume: {from: 0.8, to: 1}}
  - {sound: rain_on_leaves, surface: leaves, volume: {from: 0.8, to: 1}}
  - {sound: rain_on_water, surface: water, volume: {from: 0.8, to: 1}}
