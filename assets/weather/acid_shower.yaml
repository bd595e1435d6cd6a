kind: weather
format: 1
description: "Event: green, hissing rain that burns plants."
clouds: {cover: 1, storm: 0.4}
fog: {far_scale: 0.4, far_limit: 500, color: "#9aa860", tint: 0.85}
light: {brightness: {from: 0.95, to: 0.75}, sun: 0.12, tint: "#e6ffb4"}
wind: {speed: {from: 1, to: 4}}
precipitation: rain
temperature: 17
layers:
  rain: {emitter: acid_rain, amount: {from: 0.3, to: 1}}
sounds: [storm]
effects:
  dry_rate: {from: 1, to: -1}
  flames_doused: true
pulses:
  acid_burn:
    interval: {from: 4, to: 2}
    sound: hiss
    light: {seconds: 1.5, gradient: [black, "#2c4808", black]}
    effects: {damage_plants: 1, panic: true}
