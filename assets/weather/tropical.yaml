kind: weather
format: 1
description: "Ambience: a bright shore, with birds and the sea."
extends: sunny
wind: 3
temperature: 30
layers:
  birds: {when: day, fair_only: true}
sounds: [ocean]
