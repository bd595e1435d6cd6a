kind: weather
format: 1
description: "Ambience: a sky full of stars, and aurora."
wind: 0.3
temperature: 2
layers:
  stars: {from: 0.4, to: 1}
  aurora: {from: 0.4, to: 1}
sounds:
  - {sound: night, volume: {from: 0.3, to: 0.7}}
