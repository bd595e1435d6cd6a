kind: emitter
format: 1
description: Driven snow. It counts as snow.
name: snow
extends: snow
rate: 3000
wind: 0.9
stretch: 0.012
