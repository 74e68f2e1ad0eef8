---@meta scrim

---What `require("scrim")` gives.
---@class scrim
---@field version string The release, such as "1.2.3".
---@field clip scrim.ClipMakers
local scrim = {}

---A script file returns one of these. It sets the scene, and then directs it.
---@alias scrim.Script fun(stage: scrim.Stage)

---@param x number
---@param y number
---@param z number
---@return scrim.Vec3
---@overload fun(vector: scrim.Vector): scrim.Vec3
function scrim.vec3(x, y, z) end

---@param x number
---@param y number
---@param z number
---@param w number
---@return scrim.Quat
---@overload fun(rotation: scrim.Rotation): scrim.Quat
function scrim.quat(x, y, z, w) end

---A value that changes over time. The first and last values hold outside the keys.
---@param list scrim.Keyframe[] In order of time.
---@return scrim.Keys
function scrim.keys(list) end

---@param clips scrim.ClipList
---@return scrim.Timeline
function scrim.timeline(clips) end

---A collision world with no stage, and with layers of its own.
---@param options? scrim.WorldOptions
---@return scrim.World
function scrim.world(options) end

---@param got any
---@return scrim.Expectation
function scrim.expect(got) end

---Declares a test, which fails if `run` raises an error. Only for test files.
---@param name string
---@param run fun()
function scrim.test(name, run) end

---An option, which may be chosen some seconds after the question.
---@alias scrim.Choice integer|{ [1]: integer, after: number? }

---@class scrim.OpenOptions
---@field choices? scrim.Choice[] The answers to `stage:choose`, in order.
---@field viewer? boolean Past the `choices`, a question waits for `stage:answer`.
---@field threads? integer 0 is one for each processor.
---@field history? boolean Without it there are no checkpoints, and the playhead only moves forward.
---@field checkpoint_budget? number Megabytes; 256 by default.

---Gives a stage at tick 0, which can be read and its playhead moved, but not changed. Only for test files.
---@param script string|scrim.Script A file, or a function that runs unguarded in the caller's Lua state.
---@param options? scrim.OpenOptions
---@return scrim.Stage
function scrim.open(script, options) end

return scrim
