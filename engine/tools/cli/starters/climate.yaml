# yaml-language-server: $schema=squall.schema.json
# For key completion in your editor, run this beside the file: squall schema > squall.schema.json
#
# Name it in a zone as `climate: FILE`, and see its year with `squall forecast ZONE --days 365`.
kind: climate
format: 1
description: A dry season and a wet one.

year: [dry, wet, wet, dry] # spread evenly over the calendar's months
profiles:
  dry:
    temperature: [18, 30] # degrees Celsius by day; the night is ten colder
    chances: {small: 2} # percent, at each check: every 1 to 3 game hours
  wet:
    temperature: [14, 22]
    chances: {small: 10, medium: 6, high: 2}
    duration_seconds: [1800, 14400]
    rain: {high: storm}
# modifiers: [cold, {chances: {small: -1}}]
