-- expect(value) and its checks. A failed one raises a table, from which the runner reports what was
-- expected and what there was.
local match_picture = ...

local SHOWN_ITEMS, SHOWN_DEPTH = 12, 3
local LONGEST_PATH = 1000

local function sorted_keys(value)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) == "number" and type(b) == "number" then
      return a < b
    end
    return type(a) .. tostring(a) < type(b) .. tostring(b)
  end)
  return keys
end

-- With enough digits that two numbers which differ never look alike.
local function show_number(number)
  local short = ("%.14g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

local function show(value, depth)
  depth = depth or 0
  if type(value) == "number" then
    return show_number(value)
  elseif type(value) == "string" then
    return (("%q"):format(value):gsub("\n", "n"))
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif depth == SHOWN_DEPTH then
    return "{...}"
  end
  local items = {}
  for i, key in ipairs(sorted_keys(value)) do
    if i > SHOWN_ITEMS then
      items[i] = "..."
      break
    end
    items[i] = (key == i and "" or tostring(key) .. " = ") .. show(value[key], depth + 1)
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

local Failure = {
  __tostring = function(failure)
    return failure.message
  end,
}

local function failure_of(expected, actual, where)
  local place = where and where ~= "" and " at " .. where or ""
  local message = ("expected %s%s, but got %s"):format(expected, place, actual)
  return setmetatable({ message = message, expected = expected, actual = actual }, Failure)
end

local function fail(expected, actual, where)
  error(failure_of(expected, actual, where))
end

-- A particle has x, y and z among its keys, and may stand for its position.
local function as_position(actual, expected)
  if #expected == 3 and #actual == 0 and actual.x then
    return { actual.x, actual.y, actual.z }
  elseif #actual == 3 and #expected == 0 and expected.x then
    return { x = actual[1], y = actual[2], z = actual[3] }
  end
  return actual
end

-- Returns nothing when the two are alike all the way down; else the path to the first difference, and
-- the two values there.
local function first_difference(actual, expected, tolerance, path)
  if #path > LONGEST_PATH then
    error("these tables hold themselves, or are too deep to compare", 0)
  elseif type(actual) == "table" and type(expected) == "table" and actual ~= expected then
    actual = as_position(actual, expected)
    for _, owner in ipairs({ expected, actual }) do
      for _, key in ipairs(sorted_keys(owner)) do
        local step = type(key) == "string" and "." .. key or "[" .. tostring(key) .. "]"
        local where, found, wanted = first_difference(actual[key], expected[key], tolerance, path .. step)
        if where then
          return where, found, wanted
        end
      end
    end
    return nil
  end
  local numbers = type(actual) == "number" and type(expected) == "number"
  if actual ~= expected and not (numbers and math.abs(actual - expected) <= tolerance) then
    return path, actual, expected
  end
end

local function need_number(value, what)
  if type(value) ~= "number" or value ~= value then
    error(("%s must be a number, not %s"):format(what, show(value)), 0)
  end
end

local checks = {}

function checks.to_equal(actual, expected)
  local where, found, wanted = first_difference(actual, expected, 0, "")
  if where then
    fail(show(wanted), show(found), where)
  end
end

function checks.to_be_near(actual, expected, tolerance)
  tolerance = tolerance or 1e-6
  need_number(tolerance, "the tolerance")
  local where, found, wanted = first_difference(actual, expected, tolerance, "")
  if where then
    fail(show(wanted) .. " +/- " .. show(tolerance), show(found), where)
  end
end

function checks.to_be_between(actual, low, high)
  need_number(low, "the low end")
  need_number(high, "the high end")
  if not (type(actual) == "number" and actual >= low and actual <= high) then
    fail(show(low) .. " to " .. show(high), show(actual))
  end
end

function checks.to_be_above(actual, limit)
  need_number(limit, "the limit")
  if not (type(actual) == "number" and actual > limit) then
    fail("above " .. show(limit), show(actual))
  end
end

function checks.to_be_below(actual, limit)
  need_number(limit, "the limit")
  if not (type(actual) == "number" and actual < limit) then
    fail("below " .. show(limit), show(actual))
  end
end

function checks.to_fail(action, text)
  if type(action) ~= "function" then
    error("to_fail needs a function to call, as in expect(function() ... end):to_fail()", 0)
  end
  local wanted = text and "an error that says " .. show(text) or "an error"
  local succeeded, problem = pcall(action)
  if succeeded then
    fail(wanted, "no error")
  elseif text and not tostring(problem):find(text, 1, true) then
    fail(wanted, show(tostring(problem)))
  end
end

function checks.to_match_picture(picture, file, options)
  local reason, expected, actual, difference = match_picture(picture, file, options)
  if reason then
    local found = ("%s (%s); --update accepts it"):format(actual, reason)
    local failure = failure_of("the picture " .. expected, found)
    failure.expected_picture, failure.actual_picture = expected, actual
    failure.difference_picture = difference
    error(failure)
  end
end

local BUDGET_DEFAULTS = { particles = math.huge, overdraw = math.huge, distance = 5, seconds = 10 }
local TICKS_BETWEEN_LOOKS = 3

local function overdraw_from(world, emitter, distance)
  local box = emitter:bounds()
  if not box then
    return 0
  end
  local low, high = box.min, box.max
  world:move_camera({ (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, (low[3] + high[3]) / 2 + distance })
  return world:overdraw()
end

function checks.to_stay_within(description, budget)
  if type(budget) ~= "table" or not (budget.particles or budget.overdraw) then
    error("to_stay_within needs a budget, such as { particles = 2000, overdraw = 8 }", 0)
  end
  for key, value in pairs(budget) do
    if not BUDGET_DEFAULTS[key] then
      error(("a budget has no %s, but %s"):format(key, table.concat(sorted_keys(BUDGET_DEFAULTS), ", ")), 0)
    end
    need_number(value, key)
  end
  local limits = {}
  for key, usual in pairs(BUDGET_DEFAULTS) do
    limits[key] = budget[key] or usual
  end
  local world = squall.load(nil, { weather = "clear", camera = { 0, 0, limits.distance } })
  local emitter = world:spawn(description)
  for look = 1, math.ceil(limits.seconds * 60 / TICKS_BETWEEN_LOOKS) do
    world:wait(TICKS_BETWEEN_LOOKS / 60)
    local when = (" at %.2f s"):format(look * TICKS_BETWEEN_LOOKS / 60)
    if emitter:stats().peak > limits.particles then
      fail(("at most %s particles"):format(show(limits.particles)), emitter:stats().peak .. when)
    end
    local layers = budget.overdraw and overdraw_from(world, emitter, limits.distance) or 0
    if layers > limits.overdraw then
      local wanted = ("at most %s layers from %s m"):format(show(limits.overdraw), show(limits.distance))
      fail(wanted, ("%.1f"):format(layers) .. when)
    end
  end
  if emitter:stats().births == 0 then
    fail("some particles to measure", "none")
  end
end

local Expectation = {}
local unchecked = {} -- For each expectation that has had no check yet, its file and line.

function Expectation.__index(owner, name)
  unchecked[owner] = nil
  local check = checks[name]
  if not check then
    local all = table.concat(sorted_keys(checks), ", ")
    error(("there is no check called %s; the checks are %s"):format(name, all), 2)
  end
  return function(expectation, ...)
    if getmetatable(expectation) ~= Expectation then
      error(("call a check with a colon, as in expect(x):%s(...)"):format(name), 2)
    end
    check(rawget(expectation, "value"), ...)
  end
end

function _G.expect(value)
  local expectation = setmetatable({ value = value }, Expectation)
  unchecked[expectation] = select(2, pcall(error, "", 3))
  return expectation
end

-- A bare expect(a == b) looks like a check, and could never fail.
return function()
  local _, place = next(unchecked)
  if place then
    error(place .. "this expect has no check, such as :to_equal(true)", 0)
  end
end
