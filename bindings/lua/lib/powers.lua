-- Makes `^` exact. LuaJIT gives it to the C library's pow, whose last bit depends on the processor,
-- and has no hook for it. So a script's `a ^ b` is compiled as `scrim_power_base(a) ^ b`, which
-- keeps the operator's precedence and reaches the exact math.pow through a metamethod.
local pow = math.pow

local powers = {}

local BASE = {
  ---@param base { [1]: number }
  ---@param exponent any
  ---@return any
  __pow = function(base, exponent)
    if tonumber(exponent) then
      return pow(base[1], exponent)
    elseif type(exponent) == "table" then
      return base[1] ^ exponent
    end
    error("attempt to raise a number to the power of a " .. type(exponent) .. " value")
  end,
}

---@param value any
---@return any
function powers.base(value)
  return tonumber(value) and setmetatable({ value }, BASE) or value
end

---@type table<string, boolean>
local KEYWORDS = {}
for word in ([[and break do else elseif end for function if in local not or repeat return then
  until while]]):gmatch("%a+") do
  KEYWORDS[word] = true
end

---@param code string
---@param at integer
---@return integer? last of the long bracket that opens here, if one does
local function long_bracket_end(code, at)
  local level = code:match("^%[(=*)%[", at)
  return level and select(2, code:find("]" .. level .. "]", at, true))
end

---@param code string
---@param at integer
---@return integer last
local function quoted_end(code, at)
  local stops = "[\\" .. code:sub(at, at) .. "]"
  local last = assert(code:find(stops, at + 1))
  while code:sub(last, last) == "\\" do
    last = assert(code:find(stops, last + 2))
  end
  return last
end

---@param code string
---@param at integer
---@return integer last
local function number_end(code, at)
  local exponent = code:find("^0[xX]", at) and "^[pP][-+]" or "^[eE][-+]"
  local last = code:match("^[%w.]+()", at) - 1
  return code:find(exponent, last) and code:match("^%w*()", last + 2) - 1 or last
end

---@param code string
---@param at integer
---@return string kind "comment", "string", "word" or "value", or else the token itself
---@return integer last
local function read_token(code, at)
  if code:find("^%-%-", at) then
    return "comment", long_bracket_end(code, at + 2) or code:match("^[^\r\n]*()", at) - 1
  elseif code:find("^%.?%d", at) then
    return "value", number_end(code, at)
  elseif code:find("^[\"']", at) then
    return "string", quoted_end(code, at)
  end
  local last = long_bracket_end(code, at)
  if last then
    return "string", last
  end
  local word = code:match("^[%w_\128-\255]+", at)
  local token = word or code:match("^%.%.?%.?", at) or code:match("^::", at) or code:sub(at, at)
  return token == "..." and "value" or word and not KEYWORDS[word] and "word" or token, at + #token - 1
end

powers.read_token = read_token

local OPENS = { ["("] = true, ["["] = true, ["{"] = true }
local CLOSES = { [")"] = true, ["]"] = true, ["}"] = true }
local TAKES_SUFFIX = { word = true, string = true, [")"] = true, ["]"] = true, ["}"] = true }

---Whether this token begins an operand, and does not go on with one as `.x`, `[1]` and `(y)` do.
---@param kind string
---@param previous string
---@return boolean
local function begins_operand(kind, previous)
  if kind == "word" then
    return previous ~= "." and previous ~= ":"
  end
  return kind == "value" or (kind == "string" or OPENS[kind] == true) and not TAKES_SUFFIX[previous]
end

---Wraps the base of each power. No line moves.
---@param code string Lua that is known to compile, with a "^" somewhere.
---@return string
function powers.rewrite(code)
  -- `starts` holds, for each depth of brackets, the piece that the latest operand begins with.
  local pieces, starts, depth, previous = {}, {}, 1, ""
  local copied, at, after_last_power = 0, code:find("%S"), code:match("^.*%^()")
  while at and at < after_last_power do
    local kind, last = read_token(code, at)
    if kind == "^" or begins_operand(kind, previous) then
      pieces[#pieces + 1], copied = code:sub(copied + 1, at - 1), at - 1
      pieces[#pieces + 1] = kind == "^" and ")" or ""
      if kind == "^" then
        pieces[starts[depth]] = " scrim_power_base("
      else
        starts[depth] = #pieces
      end
    end
    depth = depth + (OPENS[kind] and 1 or CLOSES[kind] and -1 or 0)
    previous = kind == "comment" and previous or kind
    at = code:find("%S", last + 1)
  end
  return table.concat(pieces) .. code:sub(copied + 1)
end

return powers
