kind: climate
format: 1
description: "Modifier: more rain and snow."
modifiers: [{chances: {small: 10, medium: 6, high: 3}}]
