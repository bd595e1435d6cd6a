kind: weather
format: 1
description: Steady rain.
clouds: 1
fog: {far_scale: 0.6, far_limit: 1200, color: "#88919c", tint: 0.9}
light: {brightness: {from: 0.95, to: 0.8}, sun: 0.1}
wind: {speed: {from: 1, to: 4}}
precipitation: rain
temperature: 13
layers:
  rain: {from: 0.15, to: 1}
sounds:
  - rain
  - {sound: rain_on_roof, surface: roof}
  - {sound: rain_on_leaves, surface: leaves}
  - {sound: rain_on_water, surface: water}
