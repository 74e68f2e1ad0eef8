-- Replaces the standard functions through which a script could dodge its budget, or see something
-- that differs from run to run. It runs only in a guarded state.
---@type scrim.Native
local native = ...

local standard = { collectgarbage = collectgarbage, format = string.format, tostring = tostring }

---@param handler fun(problem: any): any
---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function handle(handler, succeeded, ...)
  if succeeded then
    return true, ...
  end
  return false, (select(2, pcall(handler, (...))))
end

---Calls the handler after the stack is unwound. The standard one may call it inside the budget's
---hook, where nothing could stop it.
---@param run function
---@param handler fun(problem: any): any
---@param ... any
---@return boolean, any ...
local function guarded_xpcall(run, handler, ...)
  if type(handler) ~= "function" then
    error("xpcall: the handler must be a function, not " .. type(handler))
  end
  return handle(handler, pcall(run, ...))
end

---@param succeeded boolean
---@param ... any
---@return any ...
local function raise_again(succeeded, ...)
  if not succeeded then
    error((...), 0)
  end
  return ...
end

---The standard one adds its place to each error, so an endless recursion takes seconds to unwind.
---@param run function
---@return function
local function guarded_wrap(run)
  local thread = coroutine.create(run)
  return function(...)
    return raise_again(coroutine.resume(thread, ...))
  end
end

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true, userdata = true }
---@type table<any, string>
local labels = setmetatable({}, { __mode = "k" })
local label_count = 0

---The value, or a label in its place if Lua would show its address. Labels count up as values are
---first shown.
---@param value any
---@return any
local function without_address(value)
  if not HAS_ADDRESS[type(value)] or native.shows_itself(value) then
    return value
  end
  if not labels[value] then
    label_count = label_count + 1
    labels[value] = type(value) .. ": #" .. label_count
  end
  return labels[value]
end

---@param value any
---@return string
local function guarded_tostring(value)
  return standard.tostring(without_address(value))
end

---@param pattern string
---@param ... any
---@return string
local function guarded_format(pattern, ...)
  if type(pattern) ~= "string" or not pattern:find("%%[-+ #.%d]*[sp]") then
    return standard.format(pattern, ...)
  end
  local values, index = { ... }, 0
  for conversion in pattern:gmatch("%%[-+ #.%d]*(.)") do
    index = conversion == "%" and index or index + 1
    if conversion == "p" then
      error("scripts have no %p, since an address differs from run to run; use %s")
    elseif conversion == "s" then
      values[index] = without_address(values[index])
    end
  end
  return standard.format(pattern, unpack(values, 1, select("#", ...)))
end

---@param option string?
---@return integer?
local function guarded_collectgarbage(option)
  if option ~= nil and option ~= "collect" then
    error('a script may only call collectgarbage("collect"), since its memory differs from run to run')
  end
  return standard.collectgarbage()
end

rawset(_G, "xpcall", guarded_xpcall)
rawset(_G, "tostring", guarded_tostring)
rawset(_G, "collectgarbage", guarded_collectgarbage)
rawset(coroutine, "wrap", guarded_wrap)
rawset(string, "format", guarded_format)
rawset(string, "dump", nil)
-- It visits keys in the order of their hashes.
rawset(table, "foreach", nil)

return true
