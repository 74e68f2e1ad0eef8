---@meta _

---What a file of lib/ gets as its `...`.
---@class scrim.Native
local Native = {}

---The nearest line of an author's code.
---@return string file, integer line
function Native.caller() end

---Raises `OWNER has no "KEY"`, and offers the keys of `names`.
---@param owner string
---@param key any
---@param names table<string, any>
---@return any
function Native.fail_unknown(owner, key, names) end

---As coroutine.resume, but a failure is raised with the line at which the thread stopped.
---@param thread thread
---@param ... any
---@return any ...
function Native.resume(thread, ...) end

---Whether the value has a __tostring.
---@param value any
---@return boolean
function Native.shows_itself(value) end

---@param values table
---@return any[]
function Native.sorted_keys(values) end

---The name of one of Scrim's types, such as "vec3", or else what `type` gives.
---@param value any
---@return string
function Native.type_name(value) end

---What lib/director.lua needs of a stage.
---@class scrim.DirectorCore
local DirectorCore = {}

---The director of a stage or a playback. Raises unless its script is running.
---@param owner any
---@param method string
---@return scrim.Director
function DirectorCore.director(owner, method) end

---The next event that has fired, if there is one.
---@param stage scrim.Stage
---@return string? name, fun(): any copy_data
function DirectorCore.take_event(stage) end

---The next trigger's callback that is due, if there is one, and its arguments.
---@param stage scrim.Stage
---@return function? callback, scrim.Collider trigger, scrim.Collider other, string? reason
function DirectorCore.take_trigger(stage) end

---Lets the triggers see what the script has changed. Says whether any has fired.
---@param stage scrim.Stage
---@return boolean
function DirectorCore.settle_triggers(stage) end

---Puts a question to the viewer, and gives its number.
---@param stage scrim.Stage
---@param options any
---@return integer
function DirectorCore.ask(stage, options) end

---Nil before the tick of the answer.
---@param stage scrim.Stage
---@param question integer
---@return integer?
function DirectorCore.answer(stage, question) end

---To the nearest.
---@param seconds number
---@return integer
function DirectorCore.ticks(seconds) end

---Where a thread waits.
---@param thread thread
---@return string file, integer line
function DirectorCore.place(thread) end

---Words for a value in a message.
---@param value any
---@return string
function DirectorCore.describe(value) end
