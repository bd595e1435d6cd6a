kind: weather
format: 1
description: "Ambience: wind over warm grass, and birds."
wind: {speed: {from: 3, to: 8}, gusts: 0.5}
temperature: 26
layers:
  wind: {from: 0.15, to: 1}
  heat_haze: {amount: {from: 0.3, to: 0.7}, when: day}
  birds: {when: day, fair_only: true}
sounds:
  - {sound: wind, volume: {from: 0.3, to: 0.7}, gusts: 1}
