kind: climate
format: 1
description: "Modifier: ten degrees warmer."
modifiers: [{temperature: 10}]
