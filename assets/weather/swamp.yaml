kind: weather
format: 1
description: "Ambience: drifting banks of fog, and fireflies by night."
fog: {far_scale: 0.3, far_limit: 300, color: "#86a684", tint: 0.8, mist: 0.8}
light: {sun: 0.5}
wind: 0.4
temperature: 21
layers:
  fog: {}
  fireflies: {when: night}
sounds: [night]
