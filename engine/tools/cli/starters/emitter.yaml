# yaml-language-server: $schema=squall.schema.json
# For key completion in your editor, run this beside the file: squall schema > squall.schema.json
#
# Watch it with `squall emitter FILE`; each save shows at once. Every key is optional.
# Metres and seconds, with +Y up. rate, life, size, speed and radius may be a [min, max] pair.
kind: emitter
format: 1

rate: 100 # births a second
life: 2 # so 200 are alive at once
shape: {type: sphere, radius: [0, 0.2]} # point, sphere, cylinder or box

velocity: [0, 4, 0]
velocity_spread: [1, 0.5, 1] # plus or minus, on each axis
acceleration: [0, -4, 0]

size: {0: 0.16, 1: 0.06} # from birth to death; or [0.06, 0.16] for a mix of sizes
color: ["#ffe0a0", "#ff6020"] # these two lists run over each particle's life
alpha: [1, 1, 0]
blend: add # alpha, multiply or add

light: {color: "#ff9040", range: 6}
# stop_at_cover: true # die on water, catch planes, roofs and ground
