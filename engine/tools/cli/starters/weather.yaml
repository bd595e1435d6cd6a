# yaml-language-server: $schema=squall.schema.json
# For key completion in your editor, run this beside the file: squall schema > squall.schema.json
#
# Try it with `squall view --weather FILE`; each save shows at once. Every key is optional.
# [a, b] is drawn at random each time. {from: a, to: b} follows the intensity, from 0 to 10.
kind: weather
format: 1
description: A passing shower with the sun still out.
# extends: rain # start from another weather, and give only what differs

clouds: 0.7 # 0 is clear, 0.5 scattered and 1 overcast
fog: {far_scale: 0.8} # multiplies how far the zone sees
light: {brightness: {from: 1, to: 0.85}, sun: 0.6}
wind: {speed: {from: 1, to: 5}}
precipitation: rain # wets the ground

layers: # emitters that fill the air, and sky effects; `squall list` names them
  rain: {from: 0.1, to: 0.5}
  sun_rays: 0.4
sounds:
  - {sound: rain, volume: {from: 0.3, to: 0.7}}
  - {sound: rain_on_roof, surface: roof, volume: 0.5} # or leaves, or water

# lightning: {interval: [6, 20], min_intensity: 8}
# effects: {dry_rate: {from: 0, to: -1}} # gameplay values, for the host
