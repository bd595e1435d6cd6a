kind: weather
format: 1
description: Thick fog that hides the sky.
hides_sky: true
fog: {far_scale: 0.1, far_limit: 90, color: "#bcc4ca", tint: 0.85, mist: 1, top: 300}
wind: 0.4
temperature: 9
