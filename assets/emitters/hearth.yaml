kind: emitter
format: 1
description: Low flames for a fireplace, with a warm light and no smoke. Rain does not put it out.
extends: campfire
rate: 44
life: [0.4, 0.7]
shape: {position: [0, 0.16, 0], radius: [0, 0.22]}
acceleration: [0, 1.5, 0]
wind: 0
size: {0: 0.22, 0.25: 0.36, 0.7: 0.26, 1: 0.1}
light: {position: [0, 0.45, 0]}
flame: false
parts: []
