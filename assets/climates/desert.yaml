kind: climate
format: 1
description: "Hot days and cold nights, with a rare shower or cloudburst."
year: [cool, cool, warm, warm, hot, hot, hot, hot, hot, warm, warm, cool]
night_temperature: -16
check_seconds: [1800, 3600] # frequent checks let the temperature swing widely
profiles:
  cool: {temperature: [20, 27], chances: {small: 0.3, medium: 0.1}, duration_seconds: [900, 5400]}
  warm: {temperature: [27, 35], chances: {small: 0.15, medium: 0.05}, duration_seconds: [900, 3600]}
  hot:
    temperature: [36, 45]
    chances: {small: 0.05, high: 0.1}
    duration_seconds: [900, 3600]
    rain: {high: storm}
