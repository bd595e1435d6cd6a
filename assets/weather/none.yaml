kind: weather
format: 1
description: "Ambience: nothing at all."
