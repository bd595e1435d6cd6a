kind: weather
format: 1
description: A still, grey sky, as before rain.
clouds: 1
fog: {color: "#a2aab3", tint: 0.85}
light: {brightness: 0.95, sun: 0.15}
wind: {speed: {from: 1.5, to: 4}}
temperature: 15
