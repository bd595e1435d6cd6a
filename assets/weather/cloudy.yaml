kind: weather
format: 1
description: Scattered clouds, with sun between them.
clouds: 0.5
light: {sun: 0.9}
wind: {speed: {from: 2, to: 5}}
temperature: 16
layers:
  clouds: {from: 0.3, to: 0.8}
  sun_rays: {from: 0.1, to: 0.35}
sounds:
  - {sound: wind, volume: {from: 0.2, to: 0.5}, gusts: 1}
