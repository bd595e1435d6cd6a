kind: weather
format: 1
description: "Ambience: rain under soft cloud."
extends: rain
clouds: 0.8
light: {sun: 0.3}
layers:
  clouds: {from: 0.5, to: 1}
