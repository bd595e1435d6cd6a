kind: emitter
format: 1
description: Banks of dark fog, for caves and dungeons.
extends: fog
color: "#666c76"
alpha: [0, 0.5, 0.5, 0]
