kind: weather
format: 1
description: "Event: the day goes dark, and aurora fills the sky."
light: {brightness: 0, shimmer: {from: 0.42, to: 0.62}}
wind: 0.5
temperature: 34
layers:
  aurora: {from: 0.7, to: 1}
sounds: [static]
effects:
  dry_rate: {from: 2, to: 20}
  plant_aura: {from: 1, to: 2, above: 0.5} # half of the full strength is severity 0.75
  plant_decay: {from: 1, to: 2, above: 0.5}
pulses:
  surge:
    interval: {from: 4, to: 2}
    sound: phaser
    light: {seconds: 1.8, gradient: [black, "#403060", "#184838", black]}
    effects:
      damage_plants: {from: 0, to: 1, above: 0.8} # severity 1.2
      panic: {from: 0, to: 1, above: 0.8}
