kind: emitter
format: 1
description: Rain of a sickly yellow green, which glows at night and fizzes where it lands. It counts as rain.
name: rain
extends: rain
color: "#b8f040"
lit: false
glow: 0.45
alpha: 0.22
landing:
  emitter: {extends: splash, color: "#c0ff50", lit: false, glow: 0.6, life: [0.25, 0.4]}
  on_water: {extends: ripple, color: "#c0ff50", lit: false, glow: 0.5}
