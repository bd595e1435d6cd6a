-- No rain or snow is ever under water, a catch plane or a roof, in any wind.
local helpers = require("helpers")

local WINDS = { { 0, 0, 0 }, { 14, 0, -6 }, { -25, 0, 3 } }

-- Checks a world on every third tick, for a second in each wind.
local function in_every_wind(world, check)
  for _, wind in ipairs(WINDS) do
    world:set_wind(wind, { seconds = 0.2 })
    for _ = 1, 20 do
      world:wait(0.05)
      check()
    end
  end
end

local function box(x, low, high)
  return { min = { x[1], low, -1.999 }, max = { x[2], high, 1.999 } }
end

for _, weather in ipairs({ "rain", "snow" }) do
  local options = { weather = weather, intensity = 10 }

  test(weather .. " stays off what is under a catch plane, and falls right beside it", function()
    local zone = { start = { position = { 0, 2, 0 } } }
    zone.catch_planes = { { position = { 0, 3, 0 }, size = { 6, 4 } } }
    local world = squall.load(zone, options)
    local beside, above = 0, 0
    in_every_wind(world, function()
      expect(world:count(weather, box({ -2.999, 2.999 }, -10, 2.999))):to_equal(0)
      beside = beside + world:count(weather, box({ 3, 3.2 }, 0, 3))
      above = above + world:count(weather, box({ -3, 3 }, 3, 3.2))
    end)
    expect(math.min(beside, above)):to_be_above(20)
  end)

  test(weather .. " ends at the surface of water", function()
    local zone = { terrain = "none", start = { position = { 0, 2, 0 } } }
    zone.water = { { position = { 0, 1, 0 }, size = { 6, 4 } } }
    local world = squall.load(zone, options)
    local beside = 0
    in_every_wind(world, function()
      expect(world:count(weather, box({ -2.999, 2.999 }, -50, 0.999))):to_equal(0)
      beside = beside + world:count(weather, box({ 3, 4 }, -3, 1))
    end)
    expect(beside):to_be_above(20)
  end)

  test(weather .. " never passes a roof a millimetre thick, sloped at 30 degrees", function()
    local roof = { shape = "box", position = { 0, 4, 0 }, size = { 6, 0.001, 4 }, rotation = { 0, 0, 30 } }
    local world = squall.load({ start = { position = { 0, 2, 0 } }, scenery = { roof } }, options)
    local reach, slope = 3 * math.cos(math.rad(30)) - 0.002, math.tan(math.rad(30))
    local grazing = 0
    in_every_wind(world, function()
      for _, p in ipairs(world:particles(weather, box({ -reach, reach }, -1, 6))) do
        local height = p.y - (4 + p.x * slope)
        expect(height):to_be_above(-0.002)
        grazing = grazing + (height < 0.2 and 1 or 0)
      end
    end)
    expect(grazing):to_be_above(20)
  end)
end

test("scenery that does not catch rain lets it through", function()
  local net = { shape = "box", position = { 0, 4, 0 }, size = { 6, 0.1, 4 }, catch_rain = false }
  local world = squall.load({ start = { position = { 0, 2, 0 } }, scenery = { net } }, { weather = "rain" })
  expect(world:count("rain", box({ -3, 3 }, 0, 3.9))):to_be_above(10)
end)

test("cover that is added, moved and removed takes effect at once", function()
  local world = helpers.still_world({ start = { position = { 0, 2, 0 } } }, { weather = "rain" })
  local west, east = box({ -3.999, -0.001 }, 0, 2.999), box({ 0.001, 3.999 }, 0, 2.999)
  local umbrella = world:add_catch_plane({ -2, 3, 0 }, { 4, 4 })
  world:wait()
  expect(world:count("rain", west)):to_equal(0)
  assert(world:sample({ -2, 1, 0 }).sheltered)
  umbrella:move({ 2, 3, 0 })
  world:wait()
  expect(world:count("rain", east)):to_equal(0)
  umbrella:remove()
  world:wait(3)
  expect(math.min(world:count("rain", west), world:count("rain", east))):to_be_above(5)
end)

test("a script's own water and roofs count", function()
  local world = helpers.still_world(nil, { weather = "rain" })
  world:add_water({ 50, 2, 0 }, { 4, 4 })
  world:set_roofs({ { 0, 3, 0 }, { 4, 3, 0 }, { 0, 5, 4 } })
  assert(world:sample({ 50, 1, 0 }).underwater)
  expect(world:sample({ 1, 1, 1 }).precipitation):to_equal(0)
  expect(world:sample({ 3, 1, 3 }).precipitation):to_be_above(0)
end)

test("drops that are still falling when the weather ends respect cover", function()
  local world = squall.load({ start = { position = { 0, 2, 0 } } }, { weather = "rain", intensity = 10 })
  world:add_catch_plane({ 0, 3, 0 }, { 6, 4 })
  world:set_weather("clear", { seconds = 0.1 })
  world:wait(0.2)
  expect(world:count("rain")):to_be_above(100)
  in_every_wind(world, function()
    expect(world:count("rain", box({ -2.999, 2.999 }, -1, 2.999))):to_equal(0)
  end)
end)

test("only an emitter that stops at cover does", function()
  local world = helpers.still_world()
  world:add_catch_plane({ 0, 3, 0 }, { 6, 4 })
  local function drip(stops)
    local emitter = { rate = 100, life = 1, velocity = { 0, -4, 0 }, stop_at_cover = stops }
    return world:spawn(emitter, { position = { 0, 5, 0 } })
  end
  local stopped, passing = drip(true), drip(false)
  world:wait(2)
  expect(stopped:count()):to_be_near(50, 2)
  expect(passing:count()):to_be_near(100, 1)
end)

test("a bounce rises to the square of its share of the height", function()
  local world = helpers.still_world()
  local ball = world:spawn({ bursts = { 1 }, life = 5, acceleration = helpers.GRAVITY, bounce = 0.5 },
    { position = { 0, 4.9, 0 } })
  world:wait(1.5)
  expect(ball:particles()[1].y):to_be_near(4.9 / 4, 0.1)
end)

test("sparks burn out, and the porch stays dry", function()
  local world = squall.load("porch.yaml", { seed = 7, time = "14:00" })
  world:set_weather("storm", { intensity = 8, seconds = 4 })
  world:move_camera({ 12, 1.7, 6 })
  local walker = world:add_actor({ 0, 0, 0 })
  local sparks = world:spawn("sparks", { position = { 0, 1, 0 }, seconds = 2, attach = walker })
  walker:move({ 5, 0, 0 }, { seconds = 4 })
  world:wait(10)
  assert(not sparks:alive())
  expect(world:count("rain")):to_be_above(1000)
  expect(world:count("rain", { min = { 9, 0, -2 }, max = { 15, 4, 2 } })):to_equal(0)
end)
