kind: weather
format: 1
description: A strong wind under a full sky of cloud.
clouds: 1
fog: {color: "#a9b4c0", tint: 0.7}
light: {sun: 0.2}
wind: {speed: {from: 5, to: 15}, gusts: 0.5}
temperature: 14
sounds:
  - {sound: wind, gusts: 1}
