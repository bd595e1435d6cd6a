kind: weather
format: 1
description: A clear sky and a light breeze.
