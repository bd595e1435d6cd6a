kind: climate
format: 1
description: "Modifier: next to no rain or snow."
modifiers: [{chances: {small: -20, medium: -20, high: -20}}]
