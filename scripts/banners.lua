-- Banners in the wind, on a causeway at sunset. The set is all boxes, capsules and cloth, so it needs no model file.
-- This script builds it; timelines/banners.lua moves the camera, the wind and the light.
local scrim = require("scrim")
local vec3 = scrim.vec3

local CRIMSON, SAFFRON, IVORY = "#b3162b", "#f29a16", "#f0e2c4"
local STONE = { color = "#b9a890", roughness = 0.85 }
local LACQUER = { color = "#2a1a18", roughness = 0.4 }
local BRASS = { color = "#e8b860", roughness = 0.3, metallic = 1 }
local WATER = { color = "#0c2433", roughness = 0.2 }

---Cuts a rectangle of cloth into strands, with a swallowtail at its free end.
---@param edge scrim.Vec3 The pinned edge, from the cloth's origin.
---@param fly scrim.Vec3 From that edge to the free end.
---@param notch number The depth of the swallowtail, as a share of the length; below 0 it is a point.
---@return scrim.Vec3[][] strands
local function cut(edge, fly, notch)
  local across, along = 12, 24
  local strands = {}
  for s = 0, across do
    local length = 1 - notch * (1 - math.abs(2 * s / across - 1))
    local strand = {}
    for p = 0, along do
      table.insert(strand, edge * (s / across) + fly * (length * p / along))
    end
    table.insert(strands, strand)
  end
  return strands
end

---A lacquered rod with a brass knob on its end. Cloth cannot pass through it.
---@param stage scrim.Stage
---@param name string
---@param from scrim.Vec3
---@param to scrim.Vec3
---@param radius number
local function rod(stage, name, from, to, radius)
  stage:prop(name, { shape = "capsule", from = from, to = to, radius = radius, material = LACQUER })
  stage:prop(name .. " knob", { shape = "sphere", position = to, radius = 1.8 * radius, material = BRASS })
end

---A pole that flies a silk pennant.
---@param stage scrim.Stage
---@param name string
---@param foot scrim.Vec3
---@param color string
local function pennant(stage, name, foot, color)
  stage:prop(name .. " base", { shape = "box", size = { 0.4, 0.7, 0.4 }, position = foot, material = STONE })
  rod(stage, name .. " pole", foot, foot + vec3(0, 4, 0), 0.03)
  stage:cloth(name, {
    position = foot + vec3(0.03, 3.9, 0),
    strands = cut(vec3(0, -0.75, 0), vec3(2, 0, 0), 0.25),
    links = "sheet",
    fabric = "silk",
    color = color,
  })
end

---A gate, with long cotton banners that hang from its beam.
---@param stage scrim.Stage
---@param z number Where it stands on the causeway.
local function gate(stage, z)
  for side = -1, 1, 2 do
    rod(stage, "post " .. side, vec3(1.9 * side, 0, z), vec3(1.9 * side, 5.2, z), 0.08)
  end
  stage:prop("beam", { shape = "box", size = { 4.6, 0.14, 0.14 }, position = { 0, 4.8, z }, material = LACQUER })
  for i, color in ipairs({ SAFFRON, CRIMSON, SAFFRON }) do
    stage:cloth("banner " .. i, {
      position = { 1.1 * (i - 2) - 0.45, 4.74, z },
      strands = cut(vec3(0.9, 0, 0), vec3(0, -3, 0), -0.12),
      links = "sheet",
      fabric = "cotton",
      color = color,
    })
  end
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#7d9cc4" })
  stage:light("sun", { type = "sun", direction = { 1, -0.35, -0.5 }, color = "#ffd2a0", intensity = 5 })
  stage:prop("sea", { shape = "box", size = { 2000, 1, 2000 }, position = { 0, -1, 0 }, material = WATER })
  stage:prop("causeway", { shape = "box", size = { 4.6, 1, 40 }, position = { 0, -0.5, 5 }, material = STONE })

  gate(stage, -6)
  for row = 1, 4 do
    local z = 3.5 * row - 6
    pennant(stage, "west pennant " .. row, vec3(-1.9, 0, z), row % 2 == 0 and CRIMSON or IVORY)
    pennant(stage, "east pennant " .. row, vec3(1.9, 0, z), row % 2 == 0 and IVORY or CRIMSON)
  end

  stage:play("../timelines/banners.lua"):wait()
end
