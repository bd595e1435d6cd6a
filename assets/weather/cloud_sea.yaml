kind: weather
format: 1
description: A low deck of cloud under a clear sky, for mountains to stand above.
clouds:
  layers:
    - {type: stratocumulus, base: 280, top: 660, cover: {from: 0.8, to: 1}}
    - {type: cirrus, cover: 0.12}
wind: {speed: {from: 1, to: 3}}
temperature: 11
sounds:
  - {sound: wind, volume: 0.15}
