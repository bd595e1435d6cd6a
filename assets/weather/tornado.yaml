kind: weather
format: 1
description: For a cell. A funnel reaches down from a thundercloud, and lifts dust and debris.
clouds:
  layers: [{type: cumulonimbus, base: 500, top: 8000, cover: 0.95}]
  storm: 1
light: {brightness: {from: 0.85, to: 0.7}, sun: 0.08, tint: "#f0fff4"}
wind: {speed: {from: 12, to: 26}, gusts: 0.5}
temperature: 20
layers:
  wind: {from: 0.03, to: 0.1}
  leaves: {from: 0.1, to: 0.35}
center: {emitter: funnel, height: 500, position: [0, 0, -900]}
lightning: {interval: [10, 30]}
sounds: [{sound: wind, gusts: 0.5}]
