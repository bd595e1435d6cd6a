kind: weather
format: 1
description: "Event: driven snow, so dark that the lamps are lit."
hides_sky: true
fog: {far_scale: 0.12, far_limit: 90, color: "#c4ccd8", tint: 1}
light: {brightness: {from: 0.7, to: 0.5}, tint: "#e8f0ff"}
wind: {speed: {from: 6, to: 16}, gusts: 0.5}
precipitation: snow
temperature: -12
layers:
  snow: {emitter: blizzard, amount: {from: 0.35, to: 1}}
  fireflies: {amount: 0.5, when: from_day}
sounds:
  - {sound: blizzard, gusts: 1}
effects:
  dry_rate: {from: 1, to: 2}
  plant_aura: {from: -1, to: -2, above: 0.5} # half of the full strength is severity 0.75
  plant_decay: {from: 1, to: 2, above: 0.5}
  lights_lit: true
  fireflies: {value: true, when: from_day}
  move_speed: {from: 0.95, to: 0.45}
