kind: weather
format: 1
description: Snow, out of a pale grey sky.
hides_sky: true
fog: {far_scale: 0.3, far_limit: 250, color: "#c8c8c8", tint: 1}
wind: {speed: {from: 0.4, to: 1.6}}
precipitation: snow
temperature: -3
layers:
  snow: {from: 0.15, to: 1}
