-- Particles against the closed forms of school physics.
local helpers = require("helpers")
local each, GRAVITY = helpers.each, helpers.GRAVITY

local function run(emitter, options, wind)
  local world = helpers.still_world()
  world:set_wind(wind or { 0, 0, 0 }, { seconds = 0 })
  emitter.rate, emitter.life = emitter.rate or 47, emitter.life or 2
  local spawned = world:spawn(emitter, options)
  world:wait(3)
  return spawned:particles()
end

test("with no force a particle keeps its velocity", function()
  each(run({ velocity = { 1, 2, -3 } }, { position = { 10, 5, 0 } }), function(p)
    expect(p):to_be_near({ 10 + p.age, 5 + 2 * p.age, -3 * p.age }, 1e-3)
    expect(p.velocity):to_be_near({ 1, 2, -3 }, 1e-5)
  end)
end)

test("a thrown particle follows a parabola", function()
  each(run({ velocity = { 3, 8, 0 }, acceleration = GRAVITY }), function(p)
    expect(p):to_be_near({ 3 * p.age, 8 * p.age - 4.9 * p.age ^ 2, 0 }, 1e-3)
    expect(p.velocity.y):to_be_near(8 - 9.8 * p.age, 1e-3)
  end)
end)

test("a force that grows steadily gives a cubic", function()
  each(run({ acceleration_change = { 6, 0, 0 } }), function(p)
    expect(p.x):to_be_near(p.age ^ 3, 5e-3)
  end)
end)

test("drag slows a particle exponentially", function()
  each(run({ velocity = { 10, 0, 0 }, drag = 2 }), function(p)
    local left = math.exp(-2 * p.age)
    expect(p.velocity.x):to_be_near(10 * left, 5e-3)
    expect(p.x):to_be_near(5 * (1 - left), 5e-3)
  end)
end)

test("against drag a fall tends to its terminal speed", function()
  each(run({ acceleration = GRAVITY, drag = 4 }), function(p)
    expect(p.velocity.y):to_be_near(-9.8 / 4 * (1 - math.exp(-4 * p.age)), 5e-3)
  end)
end)

test("wind carries a particle by the share that it feels", function()
  each(run({ wind = 0.5 }, nil, { 6, 0, -2 }), function(p)
    expect(p):to_be_near({ 3 * p.age, 0, -p.age }, 1e-2)
  end)
end)

test("a turned emitter throws along its own axes, and gravity stays down", function()
  each(run({ velocity = { 0, 5, 0 }, acceleration = GRAVITY }, { rotation = { 0, 0, -90 } }), function(p)
    expect(p):to_be_near({ 5 * p.age, -4.9 * p.age ^ 2, 0 }, 1e-3)
  end)
end)

test("motion is as exact 25 km from the origin", function()
  each(run({ velocity = { 1, 0, 0 } }, { position = { 25000, 0, -25000 } }), function(p)
    expect(p):to_be_near({ 25000 + p.age, 0, -25000 }, 1e-3)
  end)
end)

test("births fill a sphere's shell evenly", function()
  local inner_half = 0
  local particles = run({ rate = 2000, shape = { type = "sphere", radius = { 1, 2 } } })
  each(particles, function(p)
    local radius = math.sqrt(p.x ^ 2 + p.y ^ 2 + p.z ^ 2)
    expect(radius):to_be_between(1 - 1e-4, 2 + 1e-4)
    inner_half = inner_half + (radius ^ 3 < 4.5 and 1 or 0)
  end)
  expect(inner_half / #particles):to_be_near(0.5, 0.04)
end)

test("size and alpha follow their curves over life", function()
  each(run({ size = { [0] = 1, [1] = 3 }, alpha = { [0] = 0, [0.25] = 1, [1] = 0 } }), function(p)
    local share = p.age / p.life
    expect(p.size):to_be_near(1 + 2 * share, 0.02)
    expect(p.alpha):to_be_near(math.min(4 * share, (1 - share) / 0.75), 0.04)
  end)
end)
