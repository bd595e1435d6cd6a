kind: climate
format: 1
description: "Modifier: ten degrees colder."
modifiers: [{temperature: -10}]
