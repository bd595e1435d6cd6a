---@meta
-- Squall's scripting API, for the Lua language server. See scripting.md.

---`{1, 2, 3}` or `{x = 1, y = 2, z = 3}`, in metres: +X east, +Y up, -Z north.
---@alias squall.Position number[]|{x: number, y: number, z: number}
---`"#ff8800"`, a name such as `"orange"`, or sRGB in 0..1.
---@alias squall.Color string|number[]
---@alias squall.Quality "low"|"medium"|"high"
---@alias squall.Box {min?: squall.Position, max?: squall.Position}
---Seconds that the change takes; 8 unless given.
---@alias squall.Fade {seconds?: number}
---@alias squall.EventType "lightning"|"flash"|"thunder"|"sound"|"event_started"|"event_ended"|"effect_loaded"|"effect_changed"|string

---Answers to both `[1]` and `.x`.
---@class squall.Vector
---@field [integer] number
---@field x number
---@field y number
---@field z number

---@class squall.Particle
---@field angle number Degrees clockwise.
---@field x number
---@field y number
---@field z number
---@field velocity squall.Vector
---@field age number Seconds.
---@field life number Seconds.
---@field size number Width in metres.
---@field color number[] sRGB.
---@field alpha number

---@class squall.Event
---@field t number When it happened, in seconds since the world opened.
---@field type squall.EventType
---@field name? string The weather that it concerns.
---@field flashes? integer
---@field distance? number Metres from the camera to a strike.
---@field position? squall.Vector
---@field sound? string
---@field value? number Of a gameplay event such as `damage_plants`.

---@class squall.Sun
---@field name string
---@field visible boolean
---@field azimuth number
---@field elevation number
---@field light number[]
---@field phase? number Of a moon.
---@field eclipse? number During one, the share of its light that is lost.

---One line of `squall trace`.
---@class squall.State
---@field t number
---@field clock {year: integer, month: integer, day: integer, hour: number}
---@field daylight number
---@field dusk number
---@field weather string
---@field intensity number
---@field temperature number
---@field wind number[]
---@field sky {day: number, stars: number, clouds: number}
---@field fog {near: number, far: number, color: number[]}
---@field suns squall.Sun[]
---@field default_light number[]
---@field brightness number
---@field flash number
---@field camera {position: number[], underwater: boolean, sheltered: boolean}
---@field particles table<string, integer>
---@field sounds table<string, number>
---@field event? {name: string, severity: number}
---@field effects table<string, number>
---@field events squall.Event[] Those since the last call.

---@class squall.Frame
---@field t number
---@field heading number The camera's.
---@field pitch number
---@field rain number How hard it is falling outdoors, 0..1.
---@field snow number
---@field wetness number
---@field snow_cover number
---@field muffle number
---@field reverb number
---@field paused boolean
---@field outdoors boolean
---@field lamps_lit boolean
---@field ambient squall.Vector Linear light.
---@field lights {position: squall.Vector, light: squall.Vector, range: number, cone: number}[]

---@class squall.LoadOptions
---@field seed? integer
---@field time? string|number Such as "18:30", or 18.5.
---@field date? string Such as "2026-06-21".
---@field weather? string Fully there from the start.
---@field intensity? number 0..10.
---@field camera? boolean|number[] Its position. With false, there are no rain or snow particles.
---@field reduced_motion? boolean
---@field quality? squall.Quality

---@class squall.SpawnOptions
---@field rate? number A multiplier, as for `emitter:set`.
---@field scale? number Likewise.
---@field tint? string|number[] Likewise.
---@field position? squall.Position In the actor's space when attached.
---@field rotation? squall.Position Degrees about X, Y and Z.
---@field delay? number Seconds until births start.
---@field seconds? number How long births last; until stopped, unless given.
---@field attach? squall.Actor

squall = {
  ---@type string
  version = "",
}

---Opens a world of the script's own.
---@param zone? string|table A name, a path from the script, or a zone's keys; nil for an empty zone.
---@param options? squall.LoadOptions
---@return squall.World
function squall.load(zone, options) end

---@class squall.World
local World = {}

---The running world, under `--script` or as a zone's `script`.
---@type squall.World
world = nil

---Lets time pass.
---@param seconds? number One tick unless given.
function World:wait(seconds) end

---Runs one frame as a game would, dropping what is over 0.25 s. For a loaded world only.
---@param seconds number
function World:update(seconds) end

---For a loaded world only.
---@param paused boolean
function World:set_paused(paused) end

---@param position squall.Position
---@param options? {heading?: number, pitch?: number} What is left out stays as it is.
function World:move_camera(position, options) end

---@param reduced boolean
function World:set_reduced_motion(reduced) end

---@param quality squall.Quality
function World:set_quality(quality) end

---Tells the particle budget how long a frame's work took.
---@param seconds number
---@return number budget 0.25..1.
function World:report_frame(seconds) end

---@return string
function World:save() end

---@param saved string
function World:restore(saved) end

---@param time string|number Such as "18:30", or 18.5.
function World:set_time(time) end

---@param date string Such as "2026-06-21".
function World:set_date(date) end

---@param hours number Negative goes back.
function World:skip_hours(hours) end

---@param speed number Game seconds to each second; 0 holds the hour.
function World:set_clock_speed(speed) end

---@param weather string|nil A name or a path; nil hands weather and intensity back to the zone.
---@param options? {intensity?: number, seconds?: number, front?: boolean} A front sweeps in from upwind.
function World:set_weather(weather, options) end

---Puts a weather over a round patch that moves. With no `seconds` it starts full-grown and never dies.
---@param weather string A name or a path.
---@param options {radius: number, position?: squall.Position, velocity?: squall.Position, intensity?: number, seconds?: number}
---@return squall.Cell
function World:add_weather_cell(weather, options) end

---@param intensity number|nil 0..10; nil hands it back.
---@param options? squall.Fade
function World:set_intensity(intensity, options) end

---@param wind squall.Position|nil Metres a second, pointing downwind; nil hands it back.
---@param options? squall.Fade
function World:set_wind(wind, options) end

---Starts a lightning strike.
---@param position? squall.Position
function World:strike(position) end

---@param weather string Such as "blizzard".
---@param options? {hours_until?: integer, duration_hours?: integer, priority?: integer, severity?: number}
function World:add_event(weather, options) end

---Adds a colour to the ambient light, running through the gradient.
---@param gradient squall.Color[]
---@param options? {seconds?: number} One second unless given.
function World:add_lighting_effect(gradient, options) end

---@return squall.State
function World:state() end

---@return squall.Frame
function World:frame() end

---@param position squall.Position
---@return {sheltered: boolean, enclosure: number, underwater: boolean, precipitation: number, snow: number, wind: squall.Vector, temperature: number, cloud_cover: number, sunlight: number, visibility: number, in_cloud: boolean, water_height: number?}
function World:sample(position) end

---@param x number
---@param z number
---@return number|nil height Nil where there is no terrain.
function World:ground(x, z) end

---@return number layers The most particles that lie over one place in the camera's view.
function World:overdraw() end

---@param type squall.EventType
---@param listener fun(event: squall.Event)
function World:on(type, listener) end

---@param position squall.Position
---@return squall.Actor
function World:add_actor(position) end

---@param emitter string|table A name, a path from the script, or an emitter's keys.
---@param options? squall.SpawnOptions
---@return squall.Emitter
function World:spawn(emitter, options) end

---Places a vortex, an attractor or a repeller, which acts on all particles.
---@param options table `type`, `position`, `strength`, `axis`, `pull`, `lift`, `radius` and `attach`.
---@return squall.Force
function World:add_force(options) end

---@param name? string An emitter's name; nil for all.
---@param box? squall.Box
---@return integer
function World:count(name, box) end

---@param name? string An emitter's name; nil for all.
---@param box? squall.Box
---@return squall.Particle[]
function World:particles(name, box) end

---@param position squall.Position The centre of the surface.
---@param size number[] Metres along x and z.
---@return squall.Area
function World:add_water(position, size) end

---@param position squall.Position Its centre.
---@param size number[] Metres along x and z.
---@return squall.Area
function World:add_catch_plane(position, size) end

---Replaces the roofs and ground that the zone's scenery gave.
---@param corners squall.Position[] Three to a triangle.
function World:set_roofs(corners) end

---Adds cover that can move and turn: a roof, a vehicle or a hull.
---@param corners squall.Position[] Three to a triangle, in its own space.
---@return squall.Cover
function World:add_cover(corners) end

---Draws the view from the camera.
---@param file? string A PNG file to write, from the script's folder.
---@param options? {size?: integer[]} 640 by 360 unless given.
---@return squall.Picture
---@overload fun(self: squall.World, options: {size?: integer[]}): squall.Picture
function World:snapshot(file, options) end

---@class squall.Actor
local Actor = {}

---@param position squall.Position
---@param options? {seconds?: number} Without them it is a jump.
function Actor:move(position, options) end

---@param heading number Degrees clockwise from north.
function Actor:turn(heading) end

---Its emitters stop, and their particles live out.
function Actor:remove() end

---@class squall.Emitter
local Emitter = {}

---@param box? squall.Box
---@return integer
function Emitter:count(box) end

---@param box? squall.Box
---@return squall.Particle[]
function Emitter:particles(box) end

---@return squall.Vector|nil position Nil once it has ended.
function Emitter:position() end

---Until its births have ended and its last particle has died.
---@return boolean
function Emitter:alive() end

---Ends its births; the particles live out.
function Emitter:stop() end

---Multipliers for this one effect. Those that are left out stay as they are.
---@param options { rate?: number, scale?: number, tint?: string|number[] }
function Emitter:set(options) end

---The box around its live particles' centres; nil while it has none.
---@return { min: number[], max: number[] }?
function Emitter:bounds() end

---Counts since it was spawned or restored. They outlast it, until 1024 later emitters have ended.
---@return { births: integer, deaths: integer, landings: integer, peak: integer, lost: integer }?
function Emitter:stats() end

---@class squall.Force
local Force = {}

---@param position number[] In its actor's space when attached.
function Force:move(position) end

function Force:remove() end

---@class squall.Cover
local Cover = {}

---@param position squall.Position
---@param options? {rotation?: squall.Position} Degrees; without it, the cover stays turned as it was.
function Cover:move(position, options) end

function Cover:remove() end

---@class squall.Area
local Area = {}

---@param position squall.Position
function Area:move(position) end

function Area:remove() end

---@class squall.Cell
local Cell = {}

---@return squall.Position|nil centre nil once it has died or been removed.
function Cell:position() end

---@param options? {seconds?: number} In which it dissolves; by default it goes at once.
function Cell:remove(options) end

---@class squall.Picture
local Picture = {}

---@return integer width
---@return integer height
function Picture:size() end

---The mean sRGB colour, of all of it or of a box of pixels counted from the top left.
---@param box? {min?: integer[], max?: integer[]}
---@return number[]
function Picture:color(box) end

---@param other squall.Picture
---@param options? {threshold?: number}
---@return number share Of the pixels, those that differ by more than the threshold.
function Picture:difference(other, options) end

---Defines a test, for `squall test`.
---@param name string
---@param body fun()
function test(name, body) end

---Ends the test that is running, without failing it.
---@param reason? string
function skip(reason) end

---@param value any
---@return squall.Expectation
function expect(value) end

---@class squall.Expectation
local Expectation = {}

---Tables are compared by their contents.
---@param expected any
function Expectation:to_equal(expected) end

---@param expected number|table
---@param tolerance? number 0.000001 unless given.
function Expectation:to_be_near(expected, tolerance) end

---Both ends are included.
---@param low number
---@param high number
function Expectation:to_be_between(low, high) end

---@param limit number
function Expectation:to_be_above(limit) end

---@param limit number
function Expectation:to_be_below(limit) end

---Calls the function, which must raise an error.
---@param text? string Words that the error must hold.
function Expectation:to_fail(text) end

---The value is an emitter, as for `spawn`.
---@param budget {particles?: integer, overdraw?: number, distance?: number, seconds?: number}
function Expectation:to_stay_within(budget) end

---@param file string A stored PNG file, from the script's folder.
---@param options? {tolerance?: number, threshold?: number}
function Expectation:to_match_picture(file, options) end
