kind: emitter
format: 1
description: A small flame for a torch or a brazier, with its light.
extends: campfire
rate: 36
life: [0.28, 0.45]
shape: {position: [0, 0.08, 0], radius: [0, 0.04]}
velocity: [0, 0.3, 0]
speed: -0.06
acceleration: [0, 2.2, 0]
turbulence: {speed: 0.12, size: 0.2, seconds: 0.2}
size: [0.13, 0.2, 0.15, 0.06]
soft: 0.04
light: {intensity: 1.1, range: 6, position: [0, 0.25, 0]}
parts:
  - emitter:
      rate: 2.5
      life: [0.6, 1.3]
      velocity: [0, 0.9, 0]
      velocity_spread: 0.25
      wind: 0.15
      sway: {speed: 0.25, seconds: 0.6}
      size: {0: 0.012, 1: 0.005}
      stretch: 0.03
      color: ["#ffc060", "#e04010"]
      alpha: [1, 1, 0]
      blend: add
      glow: 5
