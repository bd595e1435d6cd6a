kind: climate
format: 1
description: "Warm all year, with a dry season and a stormy wet one."
year: [dry, dry, dry, dry, wet, wet, wet, wet, wet, wet, dry, dry]
night_temperature: -5
profiles:
  dry: {temperature: [27, 34], chances: {small: 2, medium: 1, high: 0.5}, duration_seconds: [900, 3600]}
  wet:
    temperature: [25, 31]
    chances: {small: 5, medium: 8, high: 6}
    duration_seconds: [1800, 10800]
    rain: {high: storm}
