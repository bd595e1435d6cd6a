kind: weather
format: 1
description: "Ambience: shafts of sunlight and glints."
temperature: 24
layers:
  sun_rays: {from: 0.5, to: 1}
  sparkles: {when: day, fair_only: true}
