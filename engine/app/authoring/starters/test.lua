-- Run it with `squall test FILE`. Each test starts afresh, and `wait` takes no real time.

test("sparks fly, and then burn out", function()
  -- With no name, the zone is flat ground. An emitter may be a name, a path or a table.
  local world = squall.load()
  local sparks = world:spawn("sparks", { position = { 0, 1, 0 }, seconds = 1 })

  world:wait(0.5)
  expect(sparks:count()):to_be_between(50, 150)

  world:wait(10)
  assert(not sparks:alive())
end)

test("a catch plane keeps the rain off", function()
  local world = squall.load({ catch_planes = { { position = { 0, 3, 0 }, size = { 4, 4 } } } })
  world:set_weather("rain", { seconds = 0 })
  world:wait(2)

  assert(world:count("rain") > 0)
  expect(world:count("rain", { min = { -2, 0, -2 }, max = { 2, 2.99, 2 } })):to_equal(0)
end)
