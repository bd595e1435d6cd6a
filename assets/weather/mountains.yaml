kind: weather
format: 1
description: "Ambience: high, thin cloud, wind and birds."
wind: {speed: {from: 4, to: 12}, gusts: 0.5}
temperature: 6
layers:
  thin_clouds: {from: 0.5, to: 1}
  wind: {from: 0.15, to: 1}
  birds: {when: day, fair_only: true}
sounds:
  - {sound: wind, gusts: 1}
