kind: weather
format: 1
description: "Ambience: heavy rain and wind, with lightning from intensity 6."
extends: storm
wind: {speed: {from: 5, to: 12}}
layers:
  dark_clouds: {from: 0.6, to: 1}
  rain: {emitter: heavy_rain, amount: {from: 0.3, to: 1}}
  wind: {from: 0.15, to: 1}
lightning: {min_intensity: 6, flash_seconds: 0.18}
sounds: [storm]
