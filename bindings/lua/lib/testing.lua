-- scrim.test and scrim.expect. The command's `test` verb runs what is declared here.
---@type scrim.Native
local native = ...

---@class scrim.DeclaredTest
---@field name string
---@field run fun()
---@field file string
---@field line integer

local testing = {
  ---@type scrim.DeclaredTest[]
  declared = {},
}

local MOST_SHOWN_ITEMS, MOST_SHOWN_DEPTH = 8, 3
local AXES = { vec3 = { "x", "y", "z" }, quat = { "x", "y", "z", "w" } }

---With the fewest digits that tell it from every other number.
---@param number number
---@return string
local function show_number(number)
  for digits = 14, 17 do
    local text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then
      return text
    end
  end
  return "nan"
end

---@param value any
---@param depth integer?
---@return string
local function show(value, depth)
  depth = depth or 1
  if type(value) == "number" then
    return show_number(value)
  elseif type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif type(value) ~= "table" or native.shows_itself(value) then
    return tostring(value)
  end
  local items = {}
  for index, key in ipairs(native.sorted_keys(value)) do
    if index > MOST_SHOWN_ITEMS or depth > MOST_SHOWN_DEPTH then
      items[index] = "..."
      break
    end
    local label = type(key) == "string" and key or "[" .. show(key, depth + 1) .. "]"
    items[index] = (key == index and "" or label .. " = ") .. show(value[key], depth + 1)
  end
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

---The numbers of a number, a vec3, a quat or a list of numbers.
---@param value any
---@return number[]?
local function numbers_of(value)
  local axes, numbers = AXES[native.type_name(value)], {}
  if type(value) == "number" then
    return { value }
  elseif not axes and (type(value) ~= "table" or #value == 0 or #value ~= #native.sorted_keys(value)) then
    return nil
  end
  for index = 1, #(axes or value) do
    numbers[index] = value[axes and axes[index] or index]
    if type(numbers[index]) ~= "number" then
      return nil
    end
  end
  return numbers
end

---Where two values first differ, as a path of keys and the two values there, or nil if nowhere.
---Plain tables are compared by their contents, and all else with `==`.
---@param got any
---@param wanted any
---@param met table<table, table<table, boolean>> The pairs of tables that are being compared.
---@return string? path, any got, any wanted
local function find_difference(got, wanted, met)
  local a, b = got, wanted
  if type(a) ~= type(b) and type(a) ~= "number" and type(b) ~= "number" then
    a, b = numbers_of(a) or a, numbers_of(b) or b
  end
  if a == b then
    return nil
  elseif type(a) ~= "table" or type(b) ~= "table" or getmetatable(a) or getmetatable(b) then
    return "", got, wanted
  elseif met[a] and met[a][b] then
    return nil
  end
  met[a] = met[a] or {}
  met[a][b] = true
  for _, side in ipairs({ a, b }) do
    for _, key in ipairs(native.sorted_keys(side)) do
      local path, inner_got, inner_wanted = find_difference(a[key], b[key], met)
      if path then
        return (type(key) == "string" and "." .. key or "[" .. show(key) .. "]") .. path, inner_got, inner_wanted
      end
    end
  end
  return nil
end

---@param a number[]
---@param b number[]
---@param sign number What to multiply `b` by.
---@return number
local function distance(a, b, sign)
  local sum, gap = 0, 0
  for index = 1, #a do
    -- Equal infinities are no distance apart.
    gap = a[index] == sign * b[index] and 0 or a[index] - sign * b[index]
    sum = sum + gap * gap
  end
  return #a == 1 and math.abs(gap) or math.sqrt(sum)
end

---@param got any
---@param wanted any
---@return number[]? got, number[] wanted Nil unless the two can be compared number by number.
local function match_numbers(got, wanted)
  local a, b = numbers_of(got), numbers_of(wanted)
  if not b then
    error("expect: the value to compare with must be a number or a vector, not " .. show(wanted))
  end
  return a and #a == #b and a or nil, b
end

---Each gives what was expected, and maybe a remark, if `got` falls short of it.
---@type table<string, fun(got: any, wanted: any, tolerance: any): string?, string?>
local CHECKS = {}

function CHECKS.equal(got, wanted)
  local path, inner_got, inner_wanted = find_difference(got, wanted, {})
  if path then
    return show(wanted), path ~= "" and ("%s is %s, not %s"):format(path, show(inner_got), show(inner_wanted)) or nil
  end
end

function CHECKS.near(got, wanted, tolerance)
  local a, b = match_numbers(got, wanted)
  if type(tolerance) ~= "number" or tolerance < 0 or tolerance ~= tolerance then
    error("expect: near needs a tolerance of 0 or more, not " .. show(tolerance))
  end
  local gap = a and distance(a, b, 1)
  -- A quaternion and its negative are one rotation.
  if a and native.type_name(got) == "quat" and distance(a, b, -1) < gap then
    gap = distance(a, b, -1)
  end
  if not (gap and gap <= tolerance) then
    return show(wanted) .. " within " .. show(tolerance), gap and ("they are %.3g apart"):format(gap)
  end
end

---@param words string
---@param holds fun(number: number, limit: number): boolean
---@return fun(got: any, wanted: any): string?
local function bound(words, holds)
  return function(got, wanted)
    local a, b = match_numbers(got, wanted)
    for index = 1, #b do
      if not (a and holds(a[index], b[index])) then
        return words .. " " .. show(wanted)
      end
    end
  end
end

CHECKS.at_most = bound("at most", function(number, limit)
  return number <= limit
end)

CHECKS.at_least = bound("at least", function(number, limit)
  return number >= limit
end)

---@param got any
---@return scrim.Expectation
function testing.expect(got)
  -- Taken now, since the check itself may be a tail call.
  local file, line = native.caller()
  return setmetatable({}, {
    __index = function(expectation, name)
      local check = CHECKS[name] or native.fail_unknown("an expectation", name, CHECKS)
      return function(wanted, tolerance)
        if rawequal(wanted, expectation) then
          error(("expect: write .%s(...), with a dot and not a colon"):format(name))
        end
        local expected, remark = check(got, wanted, tolerance)
        if expected then
          local message = ("%s:%d: expected %s, but got %s"):format(file, line, expected, show(got))
          error(remark and message .. "; " .. remark or message, 0)
        end
        return expectation
      end
    end,
  })
end

---@param name string
---@param run fun()
function testing.test(name, run)
  if type(name) ~= "string" then
    error("scrim.test: the name must be a string, not " .. show(name))
  elseif type(run) ~= "function" then
    error("scrim.test: the second argument must be a function, not " .. show(run))
  end
  local file, line = native.caller()
  table.insert(testing.declared, { name = name, run = run, file = file, line = line })
end

return testing
