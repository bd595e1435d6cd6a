kind: weather
format: 1
description: "Ambience: high, thin cloud, birds by day, and fireflies by night."
layers:
  thin_clouds: 0.5
  birds: {when: day, fair_only: true}
  fireflies: {amount: {from: 0.1, to: 0.45}, when: night, fair_only: true}
