-- Rooms keep the weather out, whatever they are made of.

-- Six slabs around a space 12 m square and 4 m high, whose floor is at y = 0.1.
local function slabs()
  return {
    { position = { 0, 4.35, 0 }, size = { 13, 0.5, 13 } },
    { position = { 0, -0.15, 0 }, size = { 13, 0.5, 13 } },
    { position = { -6.25, 2.1, 0 }, size = { 0.5, 5, 13 } },
    { position = { 6.25, 2.1, 0 }, size = { 0.5, 5, 13 } },
    { position = { 0, 2.1, -6.25 }, size = { 13, 5, 0.5 } },
    { position = { 0, 2.1, 6.25 }, size = { 13, 5, 0.5 } },
  }
end

-- The same space within four walls and a roof that have no thickness.
local function shell()
  local corners, around = {}, { { -6, -6 }, { 6, -6 }, { 6, 6 }, { -6, 6 }, { -6, -6 } }
  for i = 1, 4 do
    local a, b = around[i], around[i + 1]
    local high_a, high_b = { a[1], 4.1, a[2] }, { b[1], 4.1, b[2] }
    local low_a, low_b = { a[1], -50, a[2] }, { b[1], -50, b[2] }
    for _, corner in ipairs({ low_a, low_b, high_a, high_a, low_b, high_b, high_a, high_b, { 0, 4.1, 0 } }) do
      table.insert(corners, corner)
    end
  end
  return corners
end

local ROOMS = {
  slabs = function() return squall.load({ scenery = slabs() }) end,
  shell = function()
    local world = squall.load({})
    world:set_roofs(shell())
    return world
  end,
}

-- The mean eastward speed of smoke in a west wind.
local function drift(world, position)
  world:set_wind({ 12, 0, 0 }, { seconds = 0 })
  local smoke = world:spawn({ rate = 30, life = 1, velocity = { 0, 1, 0 }, drag = 2, wind = 0.5 },
    { position = position })
  world:wait(2)
  local sum, particles = 0, smoke:particles()
  for _, particle in ipairs(particles) do sum = sum + particle.velocity.x end
  return sum / #particles
end

local SPARKS = {
  rate = 300, life = 2, speed = 9, shape = { type = "sphere", radius = 0.05 }, bounce = 0.8,
  acceleration = { 0, -2, 0 },
}
local INSIDE = { min = { -6, 0.1, -6 }, max = { 6, 4.1, 6 } }

for name, open in pairs(ROOMS) do
  test("a room of " .. name .. " is enclosed and still", function()
    local world = open()
    expect(drift(world, { 0, 0.5, 0 })):to_be_near(0, 0.1)
    expect(drift(world, { 0, 0.5, 20 })):to_be_above(2)
    for _, place in ipairs({ { 0, 1.7, 0 }, { 5.9, 0.1, -5.9 }, { -5.9, 4, 0 } }) do
      expect(world:sample(place).enclosure):to_equal(1)
      expect(world:sample(place).wind.x):to_equal(0)
    end
    for _, place in ipairs({ { 7, 1.7, 0 }, { 0, 5, 0 }, { 50, 1.7, 0 } }) do
      expect(world:sample(place).enclosure):to_equal(0)
    end
  end)

  test("sparks cross no wall of " .. name .. ", in or out", function()
    local world = open()
    local outer = world:spawn(SPARKS, { position = { 7.5, 2, 1 } })
    local inner = world:spawn(SPARKS, { position = { 4, 2, 4 } })
    for _ = 1, 20 do
      world:wait(0.1)
      expect(outer:count(INSIDE)):to_equal(0)
      expect(inner:count({ min = { -6, -50, -6 }, max = { 6, 4.6, 6 } })):to_equal(inner:count())
    end
    expect(inner:count()):to_be_above(400)
    expect(outer:count()):to_be_above(400)
  end)
end

test("enclosure grows from a porch to a shed to a room with a door", function()
  local function enclosure(walls, extra)
    local scenery = table.move(slabs(), 1, 2 + walls, 1, {})
    table.insert(scenery, extra)
    return squall.load({ scenery = scenery }):sample({ 0, 1.7, 0 }).enclosure
  end
  expect(enclosure(0)):to_be_between(0.05, 0.25)
  expect(enclosure(3)):to_be_between(0.35, 0.75)
  expect(enclosure(3, { position = { -1, 2.1, 6.25 }, size = { 11, 5, 0.5 } })):to_be_between(0.85, 0.999)
end)

test("puffs of smog fade for a camera in a room, unless they are the room's own", function()
  local function thickest(z, regions)
    local zone = { scenery = slabs(), ambience = "urban", regions = regions }
    local world = squall.load(zone, { camera = { 0, 1.7, z } })
    world:wait(0.5)
    local most = 0
    for _, puff in ipairs(world:particles("smog")) do most = math.max(most, puff.alpha) end
    return most
  end
  expect(thickest(0)):to_equal(0)
  expect(thickest(20)):to_be_above(0.02)
  expect(thickest(0, { { size = { 12, 8, 12 }, ambience = "urban" } })):to_be_above(0.02)
end)

test("a zone that is indoors is enclosed and still", function()
  local world = squall.load({ outdoors = false })
  expect(drift(world, { 0, 0.5, 0 })):to_be_near(0, 0.1)
  expect(world:sample({ 0, 1, 0 }).enclosure):to_equal(1)
end)

-- The triangles of a box about the origin. Without a lid it is a hull.
local function box(x, y, z, lid)
  local corners = {}
  local function face(a, b, c, d)
    for _, i in ipairs({ a, b, c, a, c, d }) do
      table.insert(corners, { i & 1 == 0 and -x or x, i & 2 == 0 and -y or y, i & 4 == 0 and -z or z })
    end
  end
  face(0, 1, 3, 2) face(4, 5, 7, 6) face(0, 2, 6, 4) face(1, 3, 7, 5) face(0, 1, 5, 4)
  if lid then face(2, 3, 7, 6) end
  return corners
end

test("a covered lorry stays dry as it drives and turns, and only where it is", function()
  local world = squall.load({}, { weather = "rain", intensity = 10, camera = { 0, 1.7, 0 } })
  local lorry = world:add_cover(box(4, 1.5, 1.25, true))
  local beside = 0
  for step = 1, 60 do
    local x, degrees = step * 0.1 - 3, step * 3
    lorry:move({ x, 2, 0 }, { rotation = { 0, degrees, 0 } })
    world:wait(1 / 60)
    local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
    for _, drop in ipairs(world:particles("rain", { min = { x - 4, 0.5, -4 }, max = { x + 4, 3.4, 4 } })) do
      local along, across = (drop.x - x) * cosine - drop.z * sine, (drop.x - x) * sine + drop.z * cosine
      expect(math.abs(along) < 3.99 and math.abs(across) < 1.24):to_equal(false)
      beside = beside + 1
    end
  end
  expect(beside):to_be_above(1000)
  expect(world:sample({ 3, 2, 0 }).enclosure):to_equal(1)
  lorry:move({ 0, 2, 0 }, { rotation = { 0, 0, 90 } })
  expect(world:state().camera.sheltered):to_equal(true)
  lorry:move({ 20, 2, 0 })
  expect(world:state().camera.sheltered):to_equal(false)
  expect(world:sample({ 20, 5.5, 0 }).sheltered):to_equal(true)
  lorry:remove()
  expect(world:sample({ 20, 2, 0 }).sheltered):to_equal(false)
  expect(pcall(lorry.move, lorry, { 0, 0, 0 })):to_equal(false)
end)

test("a hull keeps water out until it sinks, and a submarine even then", function()
  local world = squall.load({ water = { { position = { 0, 0, 0 }, size = { 30, 30 } } } })
  world:set_wind({ 0, 0, 0 }, { seconds = 0 })
  local hull = world:add_cover(box(3, 1, 1, false))
  hull:move({ 0, 0, 0 }, { rotation = { 5, 45, 0 } })
  expect(world:sample({ 1, -0.5, -1 }).underwater):to_equal(false)
  expect(world:sample({ 1.5, -0.5, 1.5 }).underwater):to_equal(true)
  expect(world:sample({ 0, -1.5, 0 }).underwater):to_equal(true)
  hull:move({ 0, -3, 0 })
  expect(world:sample({ 0, -3, 0 }).underwater):to_equal(true)
  world:add_cover(box(3, 1, 1, true)):move({ 0, -3, 8 })
  expect(world:sample({ 0, -3, 8 }).underwater):to_equal(false)
end)

test("a save keeps added cover, and its handles", function()
  local world = squall.load({})
  world:add_cover(box(1, 1, 1, true)):remove()
  local gone, kept = world:add_cover(box(1, 1, 1, true)), world:add_cover(box(4, 1, 0.5, true))
  gone:remove()
  kept:move({ 10, 5, 0 }, { rotation = { 0, 90, 0 } })
  local saved = world:save()
  kept:remove()
  world:add_cover(box(9, 9, 9, true))
  for _, restored in ipairs({ world, squall.load({}) }) do
    restored:restore(saved)
    expect(restored:sample({ 10, 0, 3 }).sheltered):to_equal(true)
    expect(restored:sample({ 0, 0, 0 }).sheltered):to_equal(false)
    expect(restored:save()):to_equal(saved)
  end
  kept:remove()
  expect(world:sample({ 10, 0, 3 }).sheltered):to_equal(false)
  expect(pcall(world.add_cover, world, {})):to_equal(false)
  expect(pcall(world.add_cover, world, { { 0, 0, 0 } })):to_equal(false)
end)
