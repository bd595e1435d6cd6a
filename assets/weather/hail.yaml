kind: weather
format: 1
description: A thunderstorm whose hail bounces, and lies until it melts.
extends: storm
fog: {far_scale: 0.55, color: "#808e94"}
light: {brightness: {from: 0.95, to: 0.85}}
wind: {speed: {from: 3, to: 7}}
temperature: 9
layers:
  rain: {from: 0.03, to: 0.08}
  hail: {from: 0.2, to: 1}
lightning: {interval: [14, 40]}
