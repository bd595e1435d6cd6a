kind: weather
format: 1
description: "Event: a storm that waters the ground and puts out flames."
clouds: {cover: 1, storm: {from: 0.5, to: 1}}
fog: {far_scale: 0.45, far_limit: 700, color: "#78828f", tint: 0.95}
light: {brightness: {from: 0.9, to: 0.6}, sun: 0.05}
wind: {speed: {from: 2, to: 10}, gusts: 0.45}
precipitation: rain
temperature: 14
layers:
  rain: {from: 0.3, to: 1}
lightning:
  interval: {from: [5, 14], to: [2, 6]}
  flash_seconds: {from: [0.2, 0.8], to: [0.4, 1.2]}
sounds: [storm]
effects:
  dry_rate: {from: 0, to: -4}
  flames_doused: true
pulses:
  lightning: {effects: {panic: true}}
