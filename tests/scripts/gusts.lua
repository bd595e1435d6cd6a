test("smoke takes the gust at its own place, and not the camera's", function()
  local world = squall.load({ weather = { start = { wind = { speed = 10, heading = 90, gusts = 0.8 } } } })
  local plumes = {}
  for x = 0, 200, 40 do
    plumes[x] = world:spawn({ rate = 20, life = 0.5, wind = 1 }, { position = { x, 50, 0 } })
  end
  world:wait(2)
  local least, most = math.huge, 0
  for x, plume in pairs(plumes) do
    local wind = world:sample({ x, 50, 0 }).wind
    expect(plume:particles()[1].velocity):to_be_near(wind, 0.01)
    least, most = math.min(least, wind[1]), math.max(most, wind[1])
  end
  expect(most - least):to_be_above(2)
end)

test("smoke under a far cell takes that cell's wind", function()
  local world = squall.load({ weather = { start = { wind = { speed = 0 } } } })
  world:add_weather_cell("wind", { position = { 3000, 0, 0 }, radius = 500, intensity = 10 })
  local plume = world:spawn({ rate = 20, life = 0.5, wind = 1 }, { position = { 3000, 50, 0 } })
  world:wait(2)
  local wind = world:sample({ 3000, 50, 0 }).wind
  expect(math.abs(wind[1]) + math.abs(wind[3])):to_be_above(5)
  expect(plume:particles()[1].velocity):to_be_near(wind, 0.01)
end)
