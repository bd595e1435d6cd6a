kind: emitter
format: 1
description: A downpour of large drops. It counts as rain.
name: rain
extends: rain
rate: 8500
raindrop: [2, 5]
size: 0.005
stretch: 0.034
