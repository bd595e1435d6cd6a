kind: emitter
format: 1
description: A jet with shock diamonds and hot air, along +Y. Its rate is the throttle.
space: local
rate: 420
life: [0.16, 0.3]
prewarm: true
shape: {type: cone, angle: 1.2, radius: 0.04}
speed: [7, 9]
turbulence: {speed: 0.2, size: 0.5, seconds: 0.08}
size: {0: 0.3, 0.35: 0.36, 1: 0.12}
stretch: 0.055
color: {0: "#3060ff", 0.45: "#5060ff", 0.75: "#e07060", 1: "#ff7020"}
alpha: {0: 0.035, 0.3: 0.055, 0.7: 0.045, 1: 0}
blend: add
glow: 2.2
soft: 0.1
light: {color: "#80a0ff", intensity: 1.8, range: 6, flicker: 0.12, position: [0, 0.5, 0]}
parts:
  - emitter: # The core.
      space: local
      rate: 300
      life: [0.05, 0.09]
      shape: {type: cone, angle: 4, radius: 0.04}
      speed: 7
      size: {0: 0.22, 1: 0.04}
      stretch: 0.012
      color: ["#d0e8ff", "#60a0ff"]
      alpha: [0.16, 0.1]
      blend: add
      glow: 3
  - position: [0, 0.68, 0]
    emitter: &diamond
      space: local
      rate: 60
      life: 0.08
      velocity: [0, 1.2, 0]
      size: 0.085
      stretch: 0.06
      color: "#ffd8c0"
      alpha: [0, 0.22, 0]
      blend: add
      glow: 3
  - {position: [0, 0.96, 0], emitter: *diamond}
  - {position: [0, 1.24, 0], emitter: *diamond}
  - emitter: # Glare at the nozzle.
      space: local
      rate: 20
      life: 0.2
      shape: {position: [0, 0.12, 0]}
      size: 1.7
      texture: glow
      color: "#5080ff"
      alpha: [0, 0.4, 0]
      blend: add
      glow: 2
      soft: 0.3
  - emitter: # Sparks, which are left behind.
      rate: 16
      life: [0.15, 0.4]
      shape: {type: cone, angle: 9, radius: 0.1}
      inherit_velocity: 0.8
      speed: [6, 11]
      drag: 1.5
      size: 0.012
      stretch: 0.015
      color: ["#ffe0b0", "#ff6018"]
      alpha: [1, 1, 0]
      blend: add
      glow: 6
  - emitter: # Hot air.
      rate: 24
      life: [0.4, 0.6]
      shape: {type: cone, angle: 6}
      inherit_velocity: 0.8
      speed: 7
      drag: 1.5
      size: {0: 0.4, 1: 1.1}
      alpha: [0.6, 1, 0]
      distortion: 0.025
