-- Overdraw, and budgets for an effect.
local function pile(count, size)
  return { bursts = { { count = count } }, life = 2, size = size, velocity = { 0, 0, 0 } }
end

local function overdraw_of(emitter, camera, heading)
  local world = squall.load(nil, { camera = camera })
  world:move_camera(camera, { heading = heading })
  world:spawn(emitter, { position = { 0, 1, 0 } })
  world:wait(0.5)
  return world:overdraw()
end

test("overdraw counts the particles over one place", function()
  expect(overdraw_of(pile(12, 1), { 0, 1, 5 }, 0)):to_equal(12)
  expect(overdraw_of(pile(12, 1), { -5, 1, 0 }, 90)):to_equal(12)
  expect(overdraw_of(pile(12, 1), { 0, 1, 5 }, 180)):to_equal(0)
end)

test("specks count by the area that they cover", function()
  local cell = 2 * 5 * math.tan(math.rad(30)) / 90
  expect(overdraw_of(pile(400, cell / 10), { 0.01, 1.01, 5 }, 0)):to_be_near(4, 0.01)
end)

test("ribbons count too", function()
  local comet = { bursts = { { count = 5 } }, life = 2, size = 0.001, velocity = { 2, 0, 0 } }
  expect(overdraw_of(comet, { 0, 1, 5 }, 0)):to_be_below(0.1)
  comet.ribbon = { seconds = 0.4, width = 0.5 }
  expect(overdraw_of(comet, { 0, 1, 5 }, 0)):to_be_between(4, 10)
end)

test("a budget says what was passed, and when", function()
  local function check(budget)
    return function()
      expect(pile(12, 1)):to_stay_within(budget)
    end
  end
  check({ particles = 12, overdraw = 12 })()
  expect(check({ particles = 11 })):to_fail("at most 11 particles, but got 12 at 0.05 s")
  expect(check({ overdraw = 8, distance = 3 })):to_fail("at most 8 layers from 3 m, but got 12.0")
  expect(check({ particles = 20, overdrawn = 1 })):to_fail("no overdrawn")
  expect(check({ seconds = 1 })):to_fail("needs a budget")
end)
