kind: climate
format: 1
description: "Four seasons: snow in winter, showers in spring, storms in summer."
year: [winter, winter, thaw, spring, mild, summer, high_summer, summer, mild, autumn, thaw, winter]
night_temperature: -6
profiles:
  winter: {temperature: [-4, 6], chances: {small: 5, medium: 3, high: 1}, duration_seconds: [3600, 21600]}
  thaw: {temperature: [3, 12], chances: {small: 6, medium: 3, high: 1}, duration_seconds: [3600, 18000]}
  spring: {temperature: [8, 18], chances: {small: 7, medium: 3, high: 1}, duration_seconds: [1800, 7200]}
  mild: {temperature: [14, 23], chances: {small: 4, medium: 2, high: 1}, duration_seconds: [1800, 10800]}
  summer: &summer
    temperature: [18, 28]
    chances: {small: 2, medium: 2, high: 2}
    duration_seconds: [1800, 7200]
    rain: {high: storm}
  high_summer: {<<: *summer, temperature: [21, 31]}
  autumn:
    temperature: [9, 17]
    chances: {small: 6, medium: 4, high: 1}
    duration_seconds: [3600, 21600]
    rain: {high: storm}
