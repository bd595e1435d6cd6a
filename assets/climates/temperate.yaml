kind: climate
format: 1
description: "Four seasons: snow in winter, showers in spring, storms in summer."
year: [winter, winter, spring, spring, spring, summer, summer, summer, autumn, autumn, autumn, winter]
night_temperature: -6
profiles:
  winter: {temperature: [-4, 6], chances: {small: 5, medium: 3, high: 1}, duration_seconds: [3600, 21600]}
  spring: {temperature: [9, 18], chances: {small: 6, medium: 3, high: 1}, duration_seconds: [1800, 10800]}
  summer:
    temperature: [19, 29]
    chances: {small: 2, medium: 2, high: 2}
    duration_seconds: [1800, 7200]
    rain: {high: storm}
  autumn:
    temperature: [8, 16]
    chances: {small: 6, medium: 4, high: 1}
    duration_seconds: [3600, 21600]
    rain: {high: storm}
