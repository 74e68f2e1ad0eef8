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

---"vec3", "quat" or "image", or else what `type` gives.
---@param value any
---@return string
function Native.type_name(value) end
