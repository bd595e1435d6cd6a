-- What the tests in this folder share.
local helpers = { GRAVITY = { 0, -9.8, 0 } }

-- A world with nothing in it, and no wind unless a test asks for some.
function helpers.still_world(zone, options)
  local world = squall.load(zone, options)
  world:set_wind({ 0, 0, 0 }, { seconds = 0 })
  return world
end

-- Calls `check` with each particle, and fails when there are none to check.
function helpers.each(particles, check)
  expect(#particles):to_be_above(0)
  for _, particle in ipairs(particles) do
    check(particle)
  end
end

-- Runs a world as a game would, a frame at a time.
function helpers.play(world, seconds, fps)
  for _ = 1, math.floor(seconds * fps + 0.5) do
    world:update(1 / fps)
  end
end

return helpers
