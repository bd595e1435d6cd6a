-- Each mistake gets an error that names it, and each check can fail.

local function refused(text, action, ...)
  local arguments = table.pack(...)
  expect(function()
    action(table.unpack(arguments, 1, arguments.n))
  end):to_fail(text)
end

test("a misspelt option is named, with the one that was meant", function()
  local world = squall.load()
  refused('no option "secnds"; did you mean "seconds"?', world.spawn, world, "sparks", { secnds = 2 })
  refused("the options are seconds, intensity", world.set_weather, world, "rain", { zzz = 2 })
  refused("options need their names", world.set_weather, world, "rain", { 2 })
  refused("the options must be a table", world.set_weather, world, "rain", 2)
end)

test("a misspelt key in a table is named", function()
  local world = squall.load()
  refused('"velocity"', world.spawn, world, { velocty = { 0, 1, 0 } })
  refused('"fog"', squall.load, { fogg = { far = 10 } })
end)

test("a name that can match nothing is an error, with the one that was meant", function()
  local world = squall.load(nil, { weather = "storm" })
  refused('no emitter is called "rian"; did you mean "rain"?', world.count, world, "rian")
  refused('did you mean "sparks"?', world.particles, world, "sprks")
  refused('no emitter is called "storm"', world.count, world, "storm")
  refused('no emitter is called "nowhere"', world.count, world, "effects/nowhere.yaml")
  refused('no event is called "acid_brun"; did you mean "acid_burn"?', world.on, world, "acid_brun", print)
  local function read(from, key)
    return from[key]
  end
  local state = world:state()
  refused('did you mean "snow"?', read, state.particles, "snwo")
  refused('lists heavy_rain as "rain"', read, state.particles, "heavy_rain")
  refused('did you mean "flames_doused"?', read, state.effects, "flames_dowsed")
  refused('did you mean "aurora"?', read, state.layers, "arora")
  refused('did you mean "wind"?', read, state.sounds, "wnid")
  refused('no key "wetnes"; did you mean "wetness"?', read, state, "wetnes")
  refused('did you mean "underwater"?', read, state.camera, "under_water")
  refused('did you mean "sheltered"?', read, world:sample({ 0, 0, 0 }), "shelterd")
  refused('did you mean "snow_cover"?', read, world:frame(), "snowcover")
  refused('did you mean "alpha"?', read, world:particles("rain")[1], "alfha")
end)

test("a name that could match is no error while it matches nothing", function()
  local world = squall.load()
  world:spawn({ name = "puff", bursts = { 1 }, life = 0.1, landing = { emitter = { name = "dust" } } })
  world:wait(1)
  for _, name in ipairs({ "puff", "dust", "rain", "Heavy Rain", "spindrift", "sparks.yaml", "landing" }) do
    expect(world:count(name)):to_equal(0)
  end
  local state = world:state()
  expect({ state.particles.snow, state.effects.lights_lit, state.layers.aurora, state.event }):to_equal({})
end)

test("particles are counted by their emitter's file as well as by its name", function()
  local world = squall.load(nil, { weather = "stormy" })
  expect(world:count("heavy_rain")):to_be_above(1000)
  expect(world:count("heavy_rain")):to_equal(world:count("rain"))
  expect(world:state().particles.Rain):to_equal(world:count("rain"))
  expect(squall.load(nil, { weather = "rain" }):count("heavy_rain")):to_equal(0)
end)

test("a value of the wrong kind is refused", function()
  local world = squall.load()
  refused("the position must be three numbers", world.move_camera, world, { 1, 2 })
  refused('y of the position must be a finite number, not "up"', world.add_actor, world, { 1, "up", 2 })
  refused("the position is missing", world.sample, world)
  refused("hours_until must be a whole number", world.add_event, world, "blizzard", { hours_until = 1.5 })
  refused("quality must be low, medium or high", world.set_quality, world, "ultra")
  refused("rate cannot be a function", world.spawn, world, { rate = print })
  refused("texture is not UTF-8", world.spawn, world, { texture = "caf\233.png" })
  refused("must end in .png", world.snapshot, world, "porch.yaml")
  refused("with a colon", world.wait, 1)
  refused("an actor of this world", world.spawn, world, {}, { attach = squall.load():add_actor({ 0, 0, 0 }) })
end)

test("no number that is infinite, negative or not a number changes anything", function()
  local world = squall.load()
  local before = world:save()
  for _, bad in ipairs({ 0 / 0, math.huge, -1, 1e300 }) do
    refused("seconds", world.wait, world, bad)
    refused("intensity", world.set_weather, world, "rain", { intensity = bad })
    refused("seconds", world.set_wind, world, { 1, 0, 0 }, { seconds = bad })
    refused("seconds", world.spawn, world, "sparks", { seconds = bad })
    refused("rate", world.spawn, world, { rate = bad })
    refused("size", world.add_water, world, { 0, 0, 0 }, { bad, 1 })
    refused("seed", squall.load, nil, { seed = bad })
  end
  refused("intensity", world.set_weather, world, "rain", { intensity = 11 })
  expect(world:save()):to_equal(before)
end)

test("every call refuses a number that is not finite, or is huge, and changes nothing", function()
  local world = squall.load()
  local here = { 0, 0, 0 }
  local actor, area = world:add_actor(here), world:add_catch_plane(here, { 1, 1 })
  local before = world:save()
  for _, bad in ipairs({ 0 / 0, math.huge, -math.huge, 1e300 }) do
    local point = { 0, bad, 0 }
    for _, call in ipairs({
      { world, "update", bad },
      { world, "skip_hours", bad },
      { world, "set_clock_speed", bad },
      { world, "set_intensity", bad },
      { world, "set_weather", "rain", { seconds = bad } },
      { world, "set_wind", point },
      { world, "strike", point },
      { world, "add_event", "fog", { severity = bad } },
      { world, "add_event", "fog", { priority = bad } },
      { world, "add_event", "fog", { duration_hours = bad } },
      { world, "move_camera", point },
      { world, "sample", point },
      { world, "add_actor", point },
      { world, "add_water", point, { 1, 1 } },
      { world, "spawn", "sparks", { position = point } },
      { world, "spawn", "sparks", { rotation = point } },
      { world, "spawn", "sparks", { delay = bad } },
      { actor, "move", point },
      { actor, "move", here, { seconds = bad } },
      { actor, "turn", bad },
      { area, "move", point },
    }) do
      local object, name = call[1], call[2]
      assert(not pcall(assert(object[name]), object, table.unpack(call, 3)), name .. " took " .. bad)
    end
  end
  expect(world:save()):to_equal(before)
end)

test("what the world refuses says why", function()
  local world = squall.load()
  refused("drizle", world.set_weather, world, "drizle")
  refused("nowhere.yaml", squall.load, "nowhere.yaml")
  refused("25:99", world.set_time, world, "25:99")
  refused("save", world.restore, world, "rubbish")
end)

test("a table that holds itself is refused", function()
  local zone = {}
  zone.fog = zone
  refused("holds itself", squall.load, zone)
end)

test("text in a table stays text", function()
  local name = 'a "b": {c} #d \\ \n é'
  local world = squall.load()
  world:spawn({ name = name, rate = 60 })
  world:wait(0.5)
  expect(world:state().particles[name]):to_be_near(30, 1)
end)

test("a script cannot reach files, programs or the debugger", function()
  for _, name in ipairs({ "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" }) do
    expect(_G[name]):to_equal(nil)
  end
end)

test("only so many worlds may be held at once", function()
  local held = {}
  refused("at most 16 worlds", function()
    for i = 1, 17 do
      held[i] = squall.load()
    end
  end)
  expect(#held):to_equal(16)
end)

test("each check fails when it should, saying what it expected and got", function()
  local function fails(text, value, check, ...)
    local expectation = expect(value)
    refused(text, expectation[check], expectation, ...)
  end
  fails("expected 2, but got 1", 1, "to_equal", 2)
  fails('expected 1, but got "1"', "1", "to_equal", 1)
  fails("expected 0.3, but got 0.30000000000000004", 0.1 + 0.2, "to_equal", 0.3)
  fails("expected 3 at .a[2], but got 2", { a = { 1, 2 } }, "to_equal", { a = { 1, 3 } })
  fails("expected nil at .b, but got true", { b = true }, "to_equal", {})
  fails("expected 1 +/- 0.1, but got 1.2", 1.2, "to_be_near", 1, 0.1)
  fails("nan", 0 / 0, "to_be_near", 1, math.huge)
  fails("expected 1 to 2, but got nil", nil, "to_be_between", 1, 2)
  fails("expected above 1, but got 1", 1, "to_be_above", 1)
  fails("expected below 1, but got 1", 1, "to_be_below", 1)
  refused("there is no check called to_be", function()
    expect(1):to_be(1)
  end)
  fails("expected an error, but got no error", math.random, "to_fail")
  fails('expected an error that says "other words"', math.floor, "to_fail", "other words")
end)
