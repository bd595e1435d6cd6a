kind: climate
format: 1
description: "A long, bitter winter and a short, cool summer."
year: [winter, winter, winter, thaw, thaw, summer, summer, summer, thaw, thaw, winter, winter]
night_temperature: -5
profiles:
  winter: {temperature: [-32, -14], chances: {small: 5, medium: 3, high: 2}, duration_seconds: [7200, 43200]}
  thaw: {temperature: [-14, 1], chances: {small: 6, medium: 3, high: 1}, duration_seconds: [3600, 28800]}
  summer: {temperature: [3, 12], chances: {small: 5, medium: 2, high: 0.5}, duration_seconds: [1800, 14400]}
