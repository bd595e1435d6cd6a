kind: emitter
format: 1
description: Banks of dark fog, for caves and dungeons.
extends: fog
color: "#5a606a"
alpha: [0, 0.5, 0.5, 0]
