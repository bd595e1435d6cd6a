kind: emitter
format: 1
description: Banks of dark fog, for caves and dungeons.
extends: fog
color: "#70767e"
