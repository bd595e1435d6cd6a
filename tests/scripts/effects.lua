-- Forces, sub-emitters, spaces, shapes, curves, tuning and measures, against closed forms.
local helpers = require("helpers")
local each, GRAVITY = helpers.each, helpers.GRAVITY

local function run(emitter, seconds, options)
  local world = helpers.still_world()
  local spawned = world:spawn(emitter, options)
  world:wait(seconds)
  return spawned, world
end

local function length(v)
  return math.sqrt(v.x ^ 2 + v.y ^ 2 + v.z ^ 2)
end

-- An emitter on an actor that flies 20 m east in two seconds.
local function fly(emitter, seconds)
  local world = helpers.still_world()
  local actor = world:add_actor({ 0, 0, 0 })
  local spawned = world:spawn(emitter, { attach = actor })
  actor:move({ 20, 0, 0 }, { seconds = 2 })
  world:wait(seconds)
  return spawned, world, actor
end

test("attractors and repellers give steady accelerations, from the emitter", function()
  for type, sign in pairs({ attractor = 1, repeller = -1 }) do
    local forces = { { type = type, position = { 0, 30, 0 }, strength = 6 } }
    local spawned = run({ rate = 47, life = 2, forces = forces }, 3, { position = { 500, 0, 0 } })
    each(spawned:particles(), function(p)
      expect(p):to_be_near({ 500, sign * 3 * p.age ^ 2, 0 }, 2e-3)
    end)
  end
end)

test("an orbit keeps its radius", function()
  local orbit = { bursts = 1, life = 99, shape = { position = { 2, 0, 0 } }, velocity = { 0, 0, 4 } }
  orbit.forces = { { type = "attractor", strength = 8 } }
  expect(length(run(orbit, 60):particles()[1])):to_be_near(2, 0.01)
end)

test("a vortex turns particles about its axis, and its pull holds them to a ring", function()
  local forces = { { type = "vortex", strength = 8, pull = 8, lift = 2 } }
  local spawned = run({ bursts = 100, life = 99, shape = "ring", drag = 2, forces = forces }, 30)
  each(spawned:particles(), function(p)
    local radius = math.sqrt(p.x ^ 2 + p.z ^ 2)
    expect(radius):to_be_near(4 ^ 2 / 8, 0.1)
    expect((p.z * p.velocity.x - p.x * p.velocity.z) / radius):to_be_near(4, 0.1)
    expect(p.velocity.y):to_be_near(1, 1e-3)
  end)
end)

test("a placed force reaches only as far as its radius, and only those that feel it", function()
  local world = helpers.still_world({ forces = { type = "repeller", position = { 0, -1, 0 }, radius = 3 } })
  local near = world:spawn({ bursts = 1, life = 9 })
  local far = world:spawn({ bursts = 1, life = 9 }, { position = { 3, 0, 0 } })
  local numb = world:spawn({ bursts = 1, life = 9, placed_forces = 0 })
  world:wait(0.5)
  expect(near:particles()[1].y):to_be_near(8 / 9 * 0.125, 0.005)
  expect(far:particles()[1]):to_be_near({ 3, 0, 0 }, 1e-6)
  expect(numb:particles()[1]):to_be_near({ 0, 0, 0 }, 1e-6)
end)

test("a force on an actor stirs what it passes, is saved, and goes with the actor", function()
  local world = helpers.still_world()
  local actor = world:add_actor({ -10, -0.5, 0 })
  local force = world:add_force({ type = "repeller", strength = 30, radius = 2, attach = actor })
  actor:move({ 10, -0.5, 0 }, { seconds = 4 })
  world:restore(world:save())
  local leaf = world:spawn({ bursts = 1, life = 9, drag = 3 })
  world:wait(1)
  expect(length(leaf:particles()[1])):to_equal(0)
  world:wait(3)
  expect(leaf:particles()[1].y):to_be_above(0.5)
  force:move({ 0, 1, 0 })
  actor:remove()
  expect(function() force:move({ 0, 1, 0 }) end):to_fail("removed")
  force:remove()
  expect(function() world:add_force({ type = "whirl" }) end):to_fail("vortex")
  expect(function() world:add_force({ axis = { 0, 0, 0 } }) end):to_fail("axis")
end)

test("a death starts its burst at that very place and moment, with what it inherits", function()
  for _, life in ipairs({ 0.004, 1.007 }) do
    local stars = { name = "stars", bursts = 20, life = 5 }
    local rocket = { bursts = 3, life = life, velocity = { 0, 30, 0 }, acceleration = GRAVITY, color = "red" }
    rocket.on_death = { emitter = stars, inherit_velocity = 0.5, inherit_color = true }
    local _, world = run(rocket, 2)
    expect(world:count("stars")):to_equal(60)
    each(world:particles("stars"), function(p)
      expect(p.age):to_be_near(2 - life, 1e-3)
      expect(p.y):to_be_near(30 * life - 4.9 * life ^ 2 + (30 - 9.8 * life) / 2 * p.age, 0.01)
      expect(p.color):to_be_near({ 1, 0, 0 }, 1e-3)
    end)
  end
end)

test("a sub-emitter's forces count from where it was started", function()
  local child = { bursts = 1, life = 5 }
  child.forces = { { type = "attractor", position = { 0, 50, 0 }, strength = 2 } }
  local _, world = run({ bursts = 1, velocity = { 30, 0, 0 }, on_death = { emitter = child } }, 2)
  expect(world:particles("on_death")[1]):to_be_near({ 30, 1, 0 }, 0.01)
end)

test("a trail is evenly spaced along the particle's way, by time or by distance", function()
  for _, trail in ipairs({ { rate = 400, life = 5 }, { rate_per_metre = 8, life = 5 } }) do
    local bullet = { bursts = 1, life = 0.99, velocity = { 50, 0, 0 }, trail = { emitter = trail } }
    local spawned, world = run(bullet, 2)
    local left = world:particles("trail")
    expect(#left):to_be_near(396, 1)
    table.sort(left, function(a, b) return a.x < b.x end)
    for i = 2, #left do
      expect(left[i].x - left[i - 1].x):to_be_near(0.125, 2e-3)
      expect(left[i].age):to_be_near(2 - left[i].x / 50, 1e-3)
    end
    expect(spawned:stats().lost):to_equal(0)
  end
end)

test("particles in local space ride with their emitter as it moves, turns and jumps", function()
  local spawned, _, actor = fly({ rate = 47, space = "local", velocity = { 0, 0, -2 } }, 1.5)
  each(spawned:particles(), function(p)
    expect(p):to_be_near({ 15, 0, -2 * p.age }, 1e-3)
  end)
  actor:turn(90)
  actor:move({ 1e6, 0, 0 })
  each(spawned:particles(), function(p)
    expect(p):to_be_near({ 1e6 + 2 * p.age, 0, 0 }, 1e-3)
  end)
end)

test("particles inherit a share of their emitter's velocity, however short the host's frames", function()
  each(fly({ rate = 47, inherit_velocity = 0.5 }, 1.5):particles(), function(p)
    expect(p):to_be_near({ 15 - 5 * p.age, 0, 0 }, 2e-3)
  end)
  for _, fps in ipairs({ 30, 144, 240 }) do
    local world = helpers.still_world()
    local actor = world:add_actor({ 0, 0, 0 })
    local spawned = world:spawn({ rate_per_metre = 10, life = 5 }, { attach = actor })
    for frame = 1, fps do
      actor:move({ 10 * frame / fps, 0, 0 }, { seconds = 1 / fps })
      world:update(1 / fps)
    end
    world:wait(0.1)
    expect(spawned:count()):to_be_near(100, 1)
  end
end)

test("births by distance stop with the emitter, and a jump gives none", function()
  local spawned, world, actor = fly({ rate_per_metre = 50, life = 9 }, 3)
  actor:move({ 500, 0, 0 })
  world:wait(1)
  expect(spawned:count()):to_equal(1000)
  expect(spawned:bounds().max.x):to_be_near(20, 0.02)
end)

test("a cone aims evenly within its angle, by speed or by velocity", function()
  for _, emitter in ipairs({ { speed = 3 }, { velocity = { 0, 3, 0 } } }) do
    emitter.bursts, emitter.life, emitter.shape = 1000, 9, { type = "cone", angle = 20 }
    local least, inner = math.cos(math.rad(20)), 0
    each(run(emitter, 1):particles(), function(p)
      expect(length(p)):to_be_near(3, 1e-3)
      expect(p.y / 3):to_be_above(least - 1e-4)
      inner = inner + (p.y / 3 > (1 + least) / 2 and 1 or 0)
    end)
    expect(inner):to_be_near(500, 60)
  end
end)

test("a ring is a circle, and a mesh gives its surface", function()
  local ring = { type = "ring", axis = "z", radius = 2 }
  each(run({ bursts = 50, life = 9, speed = 1, shape = ring }, 1):particles(), function(p)
    expect({ length(p), p.z, 0 }):to_be_near({ 3, 0, 0 }, 1e-3)
  end)
  local function height(size)
    local box = run({ bursts = 500, life = 9, shape = { mesh = "crate", size = size } }, 0.1):bounds()
    return box.max.y - box.min.y
  end
  expect(height(1)):to_be_above(0.3)
  expect(height(3)):to_be_near(3 * height(1), 1e-3)
end)

test("curves shape the rate and the light over the emitter's life", function()
  local emitter = { rate = 200, life = 9, rate_curve = { 0, 1 }, light = { curve = { 0, 1 } } }
  local spawned, world = run(emitter, 1, { seconds = 2 })
  expect(spawned:count()):to_equal(50)
  expect(world:frame().lights[1].light.x):to_be_near(0.5, 1e-3)
  emitter.duration = 2
  spawned, world = run(emitter, 3)
  expect(spawned:count()):to_equal(200)
  expect(#world:frame().lights):to_equal(0)
  world:wait(9)
  expect(spawned:alive()):to_equal(false)
  emitter.loop = true
  expect(run(emitter, 5):count()):to_equal(450)
end)

test("curves shape a particle's speed and spin", function()
  local emitter = { rate = 47, life = 2, velocity = { 4, 0, 0 }, speed_curve = { 1, 0 }, spin = 90 }
  emitter.spin_curve = { 0, 1 }
  each(run(emitter, 3):particles(), function(p)
    expect(p.x):to_be_near(4 * p.age - p.age ^ 2, 2e-3)
    expect(p.velocity.x):to_be_near(4 - 2 * p.age, 1e-3)
    expect(p.angle):to_be_near(22.5 * p.age ^ 2, 0.01)
  end)
end)

local WHOLE = {
  rate = 30, life = { 0.5, 1 }, shape = "sphere", speed = 2, acceleration = GRAVITY, drag = 1,
  light = "#ffffff",
  forces = { { type = "vortex", position = { 1, 0, 0 }, strength = 5, pull = 3, radius = 6 } },
  on_death = { emitter = { bursts = 3, speed = 1 }, inherit_velocity = 1 },
  trail = { emitter = { rate_per_metre = 2.1 } }, ribbon = 0.3,
}

test("scale enlarges a whole effect, and tint colours it and its light", function()
  local small = run(WHOLE, 2):particles()
  local spawned, world = run(WHOLE, 2, { scale = 4, tint = "#00ff00" })
  local large = spawned:particles()
  expect(#large):to_equal(#small)
  for i, p in ipairs(small) do
    expect(large[i]):to_be_near({ 4 * p.x, 4 * p.y, 4 * p.z }, 0.01)
    expect(large[i].size):to_be_near(4 * p.size, 1e-5)
    expect(large[i].color):to_be_near({ 0, 1, 0 }, 1e-3)
  end
  expect(world:frame().lights[1].light):to_be_near({ 0, 1, 0 }, 1e-3)
  expect(world:frame().lights[1].range):to_equal(24)
end)

test("all of it is the same at any frame rate", function()
  local expected = run(WHOLE, 2):particles()
  for _, fps in ipairs({ 7, 144 }) do
    local spawned, world = run(WHOLE, 0)
    helpers.play(world, 2, fps)
    expect(spawned:particles()):to_equal(expected)
  end
end)

test("set changes a running emitter, makes room for its rate, and is saved", function()
  local spawned, world = run({ rate = 100 }, 2)
  spawned:set({ rate = 5, scale = 2, tint = { 1, 0, 0 } })
  expect(spawned:count()):to_be_near(100, 1)
  for _ = 1, 2 do
    world:wait(2)
    expect(spawned:count()):to_be_near(500, 2)
    expect(spawned:particles()[1].size):to_be_near(0.2, 1e-6)
    expect(spawned:particles()[1].color):to_be_near({ 1, 0, 0 }, 1e-3)
    world:restore(world:save())
  end
  expect(function() spawned:set({ scale = 0 }) end):to_fail("scale")
  expect(function() world:spawn({ rate = 1e4 }):set({ rate = 1000 }) end):to_fail("particles")
end)

test("stats count a whole effect, and outlast it", function()
  local world = helpers.still_world()
  local drops = { bursts = 50, max_particles = 30, life = 5, acceleration = GRAVITY }
  drops.landing = { emitter = { bursts = 2, life = 0.5 } }
  local spawned = world:spawn(drops, { position = { 0, 2, 0 } })
  local stream = world:spawn({ rate = 100, life = 9, max_particles = 10 }, { seconds = 1 })
  world:wait(3)
  world:spawn("sparks")
  expect(spawned:bounds()):to_equal(nil)
  expect(spawned:stats()):to_equal({ births = 90, deaths = 90, landings = 30, peak = 60, lost = 20 })
  expect(stream:stats()):to_equal({ births = 10, deaths = 0, landings = 0, peak = 10, lost = 90 })
end)

test("the shipped effects lose no births, and stay within a budget", function()
  for _, name in ipairs({ "firework", "explosion", "comet", "thruster", "portal", "dust_devil" }) do
    local stats = fly(name, 6):stats()
    expect(stats.peak):to_be_between(50, 2000)
    expect(stats.lost):to_equal(0)
  end
end)

test("hail falls, bounces and lies in the open, and melts when it has passed", function()
  local world = helpers.still_world({ catch_planes = { position = { 3, 3, 0 }, size = { 4, 4 } } })
  world:set_weather("hail", { seconds = 0 })
  world:wait(1)
  local falling, rising, lying = 0, 0, 0
  for _, p in ipairs(world:particles("hail", { min = { -4, -9, -4 }, max = { 4, 2, 4 } })) do
    expect(p.y):to_be_above(0)
    falling = falling + (p.velocity.y < -10 and 1 or 0)
    rising = rising + (p.velocity.y > 0.5 and 1 or 0)
    lying = lying + (length(p.velocity) == 0 and p.y < 0.02 and 1 or 0)
  end
  expect(math.min(falling, rising, lying)):to_be_above(50)
  expect(world:count("hail", { min = { 1.1, -9, -1.9 }, max = { 4.9, 2.9, 1.9 } })):to_equal(0)
  world:set_weather("clear", { seconds = 1 })
  world:wait(18)
  expect(world:count("hail")):to_equal(0)
end)

test("a tornado's funnel comes down as its cell grows, goes along with it, and is restored", function()
  local world = helpers.still_world(nil, { camera = false })
  local cell = world:add_weather_cell("tornado",
    { position = { 0, 0, -3000 }, radius = 1000, velocity = { 20, 0, 0 }, seconds = 120 })
  local function funnel(low, high)
    local x = cell:position().x
    return world:count("funnel", { min = { x - 150, low, -3150 }, max = { x + 150, high, -2850 } })
  end
  world:wait(15)
  expect(world:count("funnel")):to_equal(0)
  world:wait(5)
  expect(funnel(400, 600)):to_be_above(10)
  expect(funnel(260, 300)):to_be_below(5)
  world:wait(15)
  for _ = 1, 2 do
    for low = 0, 450, 50 do
      expect(funnel(low, low + 50)):to_be_above(15)
    end
    world:restore(world:save())
  end
  cell:remove()
  world:wait(0.1)
  expect(world:count("funnel")):to_equal(0)
end)
