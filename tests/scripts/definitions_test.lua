-- The editor's definitions name exactly what each value has.
local scrim = require("scrim")
local puppet = require("puppet")

local FOLDER = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "../../bindings/lua/definitions/"

-- For each class, its `parents` as they are written and the set of its own `names`.
local classes = {}
for _, file in ipairs({ "collision", "objects", "scrim", "stage", "timeline", "values" }) do
  local class
  local by_variable = {}
  for line in io.lines(FOLDER .. file .. ".lua") do
    local name, parents = line:match("^%-%-%-@class ([%w.]+):?(.*)")
    local field, variable = line:match("^%-%-%-@field ([%w_]+)"), line:match("^local (%w+) = {}")
    local owner, method = line:match("^function (%w+)[.:]([%w_]+)")
    if name then
      class = { parents = parents, names = {} }
      classes[name] = class
    elseif field then
      class.names[field] = true
    elseif variable then
      by_variable[variable] = class
    elseif method then
      local names = by_variable[owner].names
      names[method] = true
    end
  end
end

local function defined_names(name, names)
  for own in pairs(classes[name].names) do
    names[own] = true
  end
  for parent in classes[name].parents:gmatch("[%w.]+") do
    defined_names(parent, names)
  end
  return names
end

-- The error for an unknown name lists the known ones.
local function real_names(value)
  local _, message = pcall(function() return value.no_such_name end)
  local names = {}
  for name in assert(message:match("The names are: (.*)"), message):gmatch("[%w_]+") do
    names[name] = true
  end
  return names
end

scrim.test("each class has the names of its values", function()
  local values = { Vec3 = scrim.vec3(0, 0, 0), Quat = scrim.quat(0, 0, 0, 1) }
  values.World = scrim.world()
  values.Stage = scrim.open(function(stage)
    values.Node, values.Light = stage:node("node"), stage:light("light")
    values.Emitter = stage:emitter("emitter")
    values.Prop = stage:prop("prop", { shape = "box" })
    values.Collider = stage:collider("collider", { shape = "box" })
    values.Cloth = stage:cloth("cloth", { strands = { { { 0, 0, 0 }, { 0, -1, 0 } } } })
    values.Actor = stage:actor("actor", { model = puppet.path })
    values.Bone, values.Garment = values.Actor:bone("hips"), values.Actor:wear("cape", { garment = "cape" })
    values.Mesh = values.Actor:mesh("Body")
    values.Chains = values.Actor:cloth("arm", { roots = { "left_hand" } })
    values.Playback = stage:play(scrim.timeline({}))
  end)
  scrim.expect({ scrim = defined_names("scrim", {}) }).equal({ scrim = real_names(scrim) })
  for name, value in pairs(values) do
    scrim.expect({ [name] = defined_names("scrim." .. name, {}) }).equal({ [name] = real_names(value) })
  end
  scrim.expect(real_names(values.World:collider("a", { shape = "box" }))).equal(real_names(values.Collider))
  -- The camera's `set` only says to use a shot.
  scrim.expect(defined_names("scrim.Camera", { set = true })).equal(real_names(values.Stage:camera()))
end)
