-- Run it with `squall test FILE`. Each test starts afresh, and `wait` takes no real time.

local emitter = "sparks" -- a name, a path, or a table of an emitter file's keys

test("it gives particles, and ends once its time is up", function()
  local world = squall.load() -- with no name, the zone is flat ground
  local effect = world:spawn(emitter, { position = { 0, 1, 0 }, seconds = 1 })

  world:wait(0.5)
  expect(effect:count()):to_be_above(0)

  world:wait(60)
  assert(not effect:alive())
end)

test("a catch plane keeps the rain off", function()
  local world = squall.load({ catch_planes = { { position = { 0, 3, 0 }, size = { 4, 4 } } } })
  world:set_weather("rain", { seconds = 0 })
  world:wait(2)

  assert(world:count("rain") > 0)
  expect(world:count("rain", { min = { -2, 0, -2 }, max = { 2, 2.99, 2 } })):to_equal(0)
end)
