-- Other ways in which people say the same thing.

test("a pair of sizes is a range, and each particle keeps its own", function()
  local world = squall.load()
  local puff = world:spawn({ bursts = 500, life = 9, size = { 1, 3 } })
  world:wait(1)
  local first = puff:particles()
  world:wait(5)
  local least, most = math.huge, 0
  for i, particle in ipairs(puff:particles()) do
    expect(particle.size):to_equal(first[i].size)
    least, most = math.min(least, particle.size), math.max(most, particle.size)
  end
  expect(least):to_be_between(1, 1.1)
  expect(most):to_be_between(2.9, 3)
end)

test("a falling pair of sizes is told how to shrink", function()
  expect(function()
    squall.load():spawn({ size = { 3, 1 } })
  end):to_fail("write {0: 3, 1: 1}")
end)

test("a pair of rates is drawn anew each second", function()
  local world = squall.load()
  local stream = world:spawn({ rate = { 100, 200 }, life = 100 })
  local least, most = math.huge, 0
  for _ = 1, 40 do
    local before = stream:count()
    world:wait(1)
    least, most = math.min(least, stream:count() - before), math.max(most, stream:count() - before)
  end
  expect(least):to_be_between(99, 125)
  expect(most):to_be_between(175, 201)
end)

test("a time may be an hour, as the state gives it", function()
  local world = squall.load(nil, { time = 6 })
  expect(world:state().clock.hour):to_equal(6)
  world:set_time(18.25)
  expect(world:state().clock.hour):to_equal(18.25)
  expect(function()
    world:set_time(1830)
  end):to_fail("from 0 up to 24")
end)

test("a world opens with the camera and any seed that the flags would take", function()
  local world = squall.load({ start = { heading = 90 } }, { camera = { 1, 2, 3 }, seed = 4294967295 })
  expect(world:state().camera.position):to_equal({ 1, 2, 3 })
  expect(world:state().camera.heading):to_equal(90)
end)

test("a file's keys take a position by its axes", function()
  local world = squall.load({ start = { position = { x = 4, y = 5, z = 6 } } })
  expect(world:state().camera.position):to_equal({ 4, 5, 6 })
end)

test("particles are counted by their file's name too", function()
  local world = squall.load()
  world:spawn("sparks.yaml")
  world:wait(1)
  expect(world:count("sparks.yaml")):to_be_above(0)
  expect(world:count("sparks.yaml")):to_equal(world:count("sparks"))
end)

test("a calendar of one's own has the real sky's seasons, in its own hours", function()
  local zone = {
    location = { latitude = 40, longitude = 0, utc_offset = 0 },
    calendar = { months = { days = 36 } },
  }
  local function sun(date, time)
    return squall.load(zone, { date = date, time = time }):state().suns[1]
  end
  for _, year in ipairs({ 1, 2, 900 }) do
    expect(sun(("%04d-1-17"):format(year), "12:00").elevation):to_be_near(90 - 40 + 23.2, 0.5)
    expect(sun(("%04d-1-35"):format(year), "12:00").elevation):to_be_near(90 - 40 - 23.3, 0.5)
    expect(sun(("%04d-1-9"):format(year), "12:00").azimuth):to_be_near(180, 5)
  end
  expect(sun("0001-1-10", "00:00").elevation):to_be_near(sun("0001-1-9", "23:59:59").elevation, 0.01)
end)

test("a held weather has intensity 5, whatever the zone's own has", function()
  local world = squall.load({ weather = { intensity = 0 } }, { weather = "storm" })
  expect(world:state().intensity):to_equal(5)
  world:set_weather(nil)
  expect(world:state().intensity):to_equal(0)
end)
