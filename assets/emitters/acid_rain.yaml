kind: emitter
format: 1
description: Rain of a sickly yellow green. It counts as rain.
name: rain
extends: rain
color: "#c8f060"
