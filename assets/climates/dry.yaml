kind: climate
format: 1
description: "Modifier: less rain and snow."
modifiers: [{chances: {small: -3, medium: -2, high: -1}}]
