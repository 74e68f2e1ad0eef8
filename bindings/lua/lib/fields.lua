-- Finds where a field of a table is written, since a table does not remember that.
local fields = {}

---@alias scrim.TokenReader fun(code: string, at: integer): string, integer

---@class scrim.Bracket
---@field name? string|integer What its table is called in the one around it.
---@field item integer The place in its list that has been reached.

local OPENS = { ["("] = true, ["["] = true, ["{"] = true }
local CLOSES = { [")"] = true, ["]"] = true, ["}"] = true }

---How many names at the end of `path` are `name` and the tables around it.
---@param path (string|integer)[]
---@param brackets scrim.Bracket[]
---@param name string|integer
---@return integer
local function likeness(path, brackets, name)
  local count = 0
  while count < #path and path[#path - count] == name do
    local around = brackets[#brackets - count]
    count, name = count + 1, around and around.name or ""
  end
  return count
end

---@param code string Lua that is known to compile.
---@param path (string|integer)[] From the outermost table, such as { "extra", 2, "range" }.
---@param read_token scrim.TokenReader
---@return integer? position in the code, of the name that fits best
function fields.find(code, path, read_token)
  ---@type scrim.Bracket[]
  local brackets = { { item = 1 } }
  local best, found, word, previous = 0, nil, "", ""
  local at = code:find("%S")
  while at do
    local kind, last = read_token(code, at)
    local inner, name = brackets[#brackets], nil
    if kind == "word" and code:find("^%s*=[^=]", last + 1) then
      word = code:sub(at, last)
      name = word
    elseif kind == "{" and previous ~= "=" then
      name = inner.item
    end
    if name and likeness(path, brackets, name) > best then
      best, found = likeness(path, brackets, name), at
    end
    if OPENS[kind] then
      brackets[#brackets + 1] = { name = kind == "{" and (name or word) or nil, item = 1 }
    elseif CLOSES[kind] then
      brackets[#brackets] = nil
    elseif kind == "," or kind == ";" then
      inner.item = inner.item + 1
    end
    previous = kind == "comment" and previous or kind
    at = code:find("%S", last + 1)
  end
  return found
end

return fields
