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

test("a zone that is indoors is enclosed and still", function()
  local world = squall.load({ outdoors = false })
  expect(drift(world, { 0, 0.5, 0 })):to_be_near(0, 0.1)
  expect(world:sample({ 0, 1, 0 }).enclosure):to_equal(1)
end)
