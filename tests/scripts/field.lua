-- The weather has a place: cells, fronts, and what changes with height.
local function at(world, x, y, z)
  return world:sample({ x, y, z or 0 })
end

local function fails(pattern, action, ...)
  local worked, message = pcall(action, ...)
  expect(not worked and message:find(pattern, 1, true) ~= nil or message):to_equal(true)
end

test("a cell's weather is under it and nowhere else, and moves under a held clock", function()
  local world = squall.load(nil, { time = "12:00" })
  local cell = world:add_weather_cell("rain_storm",
    { position = { -3000, 0, 0 }, radius = 1000, velocity = { 100, 0, 0 }, intensity = 10 })
  local under, beside = at(world, -3000, 2), at(world, 6000, 2)
  expect({ under.precipitation, under.cloud_cover, under.temperature }):to_equal({ 1, 1, 14 })
  expect(under.visibility):to_be_below(700)
  expect({ beside.precipitation, beside.cloud_cover, beside.sunlight, beside.visibility })
    :to_equal({ 0, 0, 1, 1500 })
  expect(world:count("rain")):to_equal(0)

  world:wait(30)
  expect(cell:position().x):to_be_near(0, 0.01)
  local state = world:state()
  expect({ state.weather, state.intensity, state.effects.flames_doused }):to_equal({ "rain_storm", 10, 1 })
  expect(state.fog.far):to_be_near(at(world, 0, 1.7).visibility, 0.01)
  expect(state.sounds.storm):to_be_above(0.9)
  expect(world:count("rain")):to_be_above(1000)

  world:wait(20)
  state = world:state()
  expect({ state.weather, state.fog.far, world:count("rain") }):to_equal({ "clear", 1500, 0 })
  expect(state.effects.flames_doused):to_equal(nil)
end)

test("rain is already falling after a teleport into a cell", function()
  local world = squall.load({ weather = { cells = { { weather = "rain", position = { 9000, 0, 0 },
    radius = 500 } } } })
  world:wait(1)
  world:move_camera({ 9000, 2, 0 })
  expect(world:count("rain")):to_be_above(1000)
end)

test("a cell with seconds grows its cloud, rains and dies", function()
  local world = squall.load(nil, { camera = { 0, 9000, 0 } })
  local cell = world:add_weather_cell("rain", { radius = 800, seconds = 40 })
  world:wait(4)
  expect(at(world, 0, 2).precipitation):to_equal(0)
  world:wait(16)
  expect(at(world, 0, 2).precipitation):to_be_above(0.5)
  world:wait(20.1)
  expect(cell:position()):to_equal(nil)
  cell:remove()
end)

test("a removed cell goes at once, or dissolves", function()
  local world = squall.load()
  world:add_weather_cell("fog", { radius = 800 }):remove()
  expect(at(world, 0, 2).visibility):to_equal(1500)
  world:add_weather_cell("fog", { radius = 800 }):remove({ seconds = 2 })
  world:wait(1)
  expect(at(world, 0, 2).visibility):to_be_near(795, 1)
end)

test("a skip moves a cell as a wait at 72 times would", function()
  local world = squall.load()
  local cell = world:add_weather_cell("fog", { radius = 800, velocity = { 0, 0, 10 } })
  world:skip_hours(2)
  expect(cell:position().z):to_be_near(1000, 0.01)
end)

test("a far storm is heard after its distance", function()
  local world = squall.load({ weather = { cells = { { weather = "storm", position = { 0, 0, -7000 },
    radius = 500 } } } })
  world:wait(45)
  local first = {}
  for _, event in ipairs(world:state().events) do
    first[event.type] = first[event.type] or event
  end
  expect(first.lightning.distance):to_be_near(7000, 500)
  expect(first.thunder.t - first.flash.t):to_be_near(first.lightning.distance / 343, 0.02)
end)

test("a front comes from upwind, and is wholly over the origin by the end", function()
  local world = squall.load(nil, { camera = { 0, 9000, 0 } })
  world:set_wind({ 0, 0, -5 }, { seconds = 0 })
  world:set_weather("storm", { seconds = 30, front = true, intensity = 10 })
  world:wait(24)
  expect(at(world, 0, 2, 5000).precipitation):to_be_above(0.8)
  expect(at(world, 0, 2, 0).precipitation):to_equal(0)
  expect(at(world, 0, 2, -7000).visibility):to_equal(1500)
  world:wait(6)
  expect(at(world, 0, 2).precipitation):to_be_near(1, 1e-4)
end)

test("the air cools with height, and rain is snow on the peak", function()
  local world = squall.load({ sky = { ground_level = 500 } }, { weather = "rain" })
  expect({ at(world, 0, 2).temperature, at(world, 0, 502).temperature }):to_equal({ 13, 13 })
  expect(at(world, 0, 1500).temperature):to_be_near(6.5, 1e-3)
  expect(at(world, 0, 1500).snow):to_equal(0)
  expect(at(world, 0, 2150).snow):to_be_above(0.5)
  world:move_camera({ 0, 2150, 0 })
  expect(world:count("snow")):to_be_above(1000)
  expect(world:count("rain")):to_equal(0)
end)

test("rain that is asked for in a frost is still rain on the ground", function()
  local world = squall.load({ weather = { start = { extends = "rain", temperature = -5 } } })
  expect({ at(world, 0, 2).snow, world:count("snow") }):to_equal({ 0, 0 })
end)

for _, weather in ipairs({ "rain", "storm", "snow", "snowy", "blizzard", "acid_shower", "rainy",
  "stormy" }) do
  test("nothing falls above " .. weather .. ", as a weather, a cell or an ambience", function()
    for _, zone in ipairs({ { weather = weather }, { ambience = weather },
      { weather = { cells = { { weather = weather, radius = 900 } } } } }) do
      local world = squall.load(zone, { camera = { 0, 5000, 0 } })
      expect(at(world, 0, 5000).precipitation + world:count("rain") + world:count("snow")):to_equal(0)
    end
  end)
end

test("one climbs out of fog, into the sun", function()
  local world = squall.load(nil, { weather = "fog" })
  expect({ at(world, 0, 200).visibility, at(world, 0, 200).sunlight }):to_equal({ 90, 0 })
  expect({ at(world, 0, 300).visibility, at(world, 0, 300).sunlight }):to_equal({ 1500, 1 })
  world:move_camera({ 0, 310, 0 })
  local state = world:state()
  expect({ state.fog.far, state.sky.day, state.suns[1].visible }):to_equal({ 1500, 1, true })
end)

test("heights count from the top of the terrain", function()
  local world = squall.load({ terrain = { heightmap = "valley_heights", position = { 0, 100, 0 },
    size = { 50, 900, 50 } } }, { weather = "fog" })
  expect({ at(world, 0, 1200).visibility, at(world, 0, 1300).visibility }):to_equal({ 90, 1500 })
end)

test("a sample is under, in or over a layer of cloud", function()
  local world = squall.load({ weather = { start = { name = "sea",
    clouds = { layers = { { type = "stratus", base = 400, top = 800 } } } } } })
  local under, inside, over = at(world, 0, 2), at(world, 0, 480), at(world, 0, 900)
  expect({ under.in_cloud, inside.in_cloud, over.in_cloud }):to_equal({ false, true, false })
  expect({ under.cloud_cover, over.cloud_cover, over.sunlight }):to_equal({ 1, 0, 1 })
  expect(under.sunlight):to_be_below(0.1)
  expect(inside.visibility):to_be_below(100)
end)

test("the village's schedule brings showers, but a weather that is held does not", function()
  for weather, expected in pairs({ [false] = true, cloudy = false }) do
    local world, patchy = squall.load("village", { weather = weather or nil, camera = { 0, 9000, 0 } }), false
    for _ = 1, 30 do
      world:skip_hours(1)
      world:wait(8)
      for x = -2000, 2000, 500 do
        patchy = patchy or at(world, x, 900).precipitation > 0.2 and
          at(world, x, 900, 6000).precipitation + at(world, x, 900, -6000).precipitation == 0
      end
    end
    expect(patchy):to_equal(expected)
  end
end)

test("mistakes in layers and cells name their cause", function()
  local function layers(...)
    return { weather = { start = { name = "sky", clouds = { layers = { ... } } } } }
  end
  fails("top of this stratus (200) must be at least a metre above its base (900)", squall.load,
    layers({ type = "stratus", base = 900, top = 200 }))
  fails("no room for this cumulonimbus beside the cumulus", squall.load, layers("cumulus", "cumulonimbus"))
  fails("no room", squall.load, layers("stratus", "nimbostratus", "altocumulus"))
  fails("cumulus", squall.load, layers("cumulos"))
  fails("radius", squall.load, { weather = { cells = { { weather = "rain" } } } })
  local world = squall.load()
  fails("needs a radius", world.add_weather_cell, world, "rain")
  fails("radius must be from 1", world.add_weather_cell, world, "rain", { radius = 0 })
  for _ = 1, 64 do
    world:add_weather_cell("fog", { radius = 10 })
  end
  fails("at most 64 weather cells", world.add_weather_cell, world, "fog", { radius = 10 })
end)
