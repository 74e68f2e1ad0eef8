-- Banners in the wind, on a causeway at sunset. The set is only shapes and cloth, so it needs no
-- model file. This script builds it; timelines/banners.lua moves the wind and the camera.
local scrim = require("scrim")
local vec3 = scrim.vec3

local CRIMSON, IVORY = "#a80f28", "#f4e8d0"
local STONE = { color = "#6a6068", roughness = 0.8, specular = 0.3 }
local LACQUER = { color = "#3a1c18", roughness = 0.6 }
local BRASS = { color = "#f0c070", roughness = 0.4, metallic = 0.7 }
local WATER = { color = "#10243c", roughness = 0.37 }
local SKY = { color = "#384878", specular = 0 }
local HAZE = { color = "#000000", specular = 0, emissive = "#443a5c" }
local SUN = { color = "#000000", specular = 0, emissive = { 5, 2.8, 1 } }

---Cuts a rectangle of cloth into strands. The first point of each is pinned.
---@param edge scrim.Vec3 The pinned edge, from the cloth's origin.
---@param fly scrim.Vec3 From that edge to the free end.
---@param notch number A swallowtail's depth, as a share of the length. Below 0 it is a point.
---@param pleat scrim.Vec3 How far its folds stand out.
---@return scrim.Vec3[][] strands
local function cut(edge, fly, notch, pleat)
  local across, along = 12, 20
  local strands = {}
  for s = 0, across do
    local length = 1 - notch * (1 - math.abs(2 * s / across - 1))
    local pin = edge * (s / across) + pleat * math.cos(s * math.pi / 2)
    local strand = {}
    for p = 0, along do
      table.insert(strand, pin + fly * (length * p / along))
    end
    table.insert(strands, strand)
  end
  return strands
end

---A lacquered pole on a stone, with a brass knob. Cloth cannot pass through it.
---@param stage scrim.Stage
---@param name string
---@param foot scrim.Vec3
---@param height number
---@param radius number
local function pole(stage, name, foot, height, radius)
  local top = foot + vec3(0, height, 0)
  stage:prop(name, { shape = "capsule", from = foot, to = top, radius = radius, material = LACQUER, collide = true })
  stage:prop(name .. " knob", { shape = "sphere", position = top, radius = radius + 0.03, material = BRASS })
  stage:prop(name .. " stone", { shape = "box", size = { 0.4, 0.8, 0.4 }, position = foot, material = STONE })
end

---A silk pennant on its pole.
---@param stage scrim.Stage
---@param name string
---@param foot scrim.Vec3
---@param color string
local function pennant(stage, name, foot, color)
  pole(stage, name .. " pole", foot, 3.6, 0.025)
  stage:cloth(name, {
    position = foot + vec3(0.03, 3.5, 0),
    rotation = { 0, -30, 0 },
    strands = cut(vec3(0, -0.75, 0), vec3(1.8, 0, 0), 0.25, vec3(0, 0, 0)),
    links = "sheet",
    fabric = "silk",
    color = color,
  })
end

---A gate, with three long banners that hang from its beam.
---@param stage scrim.Stage
local function gate(stage)
  pole(stage, "west post", vec3(-2.6, 0, 0), 5.6, 0.09)
  pole(stage, "east post", vec3(2.6, 0, 0), 5.6, 0.09)
  stage:prop("beam", { shape = "box", size = { 6.2, 0.16, 0.16 }, position = { 0, 5.2, 0 }, material = LACQUER })
  for i, color in ipairs({ CRIMSON, IVORY, CRIMSON }) do
    stage:cloth("banner " .. i, {
      position = { 1.5 * (i - 2) - 0.55, 5.13, 0 },
      strands = cut(vec3(1.1, 0, 0), vec3(0, -3, 0), -0.15, vec3(0, 0, 0.02)),
      links = "sheet",
      fabric = "cotton",
      color = color,
      -- Fields override the fabric. These are broad and heavy, so they billow but do not fly.
      bend_side = 0.2,
      twist = 0.1,
      drag = 0.1,
      lift = 1.6,
    })
  end
end

---The sky is a backcloth, as in a theatre. A lamp before the sun paints the glow on it and on the sea.
---@param stage scrim.Stage
local function landscape(stage)
  for i = 0, 14 do
    local position = { 0, -0.5, 1.5 * i }
    stage:prop("slab " .. i, { shape = "box", size = { 6, 1, 1.42 }, position = position, material = STONE })
  end
  for i, x in ipairs({ -160, -95, 75, 140, 210 }) do
    local scale = { 110, 20 + 0.15 * math.abs(x), 20 }
    stage:prop("island " .. i, { shape = "sphere", position = { x, -7, -200 }, scale = scale, material = HAZE })
  end
  stage:prop("sun", { shape = "sphere", radius = 11, position = { -10, 5, -285 }, material = SUN })
  stage:prop("sea", { shape = "box", size = { 1200, 1, 330 }, position = { 0, -1.1, -135 }, material = WATER })
  stage:prop("sky", { shape = "box", size = { 1200, 400, 1 }, position = { 0, 199, -300 }, material = SKY })
  stage:light("glow", { position = { -8, 5, -220 }, color = { 1, 0.25, 0.03 }, intensity = 6e5, range = 360 })
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#7874a0" })
  stage:light("key", {
    type = "sun",
    direction = { 1, -0.3, -0.55 },
    color = "#ffc890",
    intensity = 3.5,
    shadow = false, -- This saves a third of the time on a machine with no GPU.
  })

  for row = 1, 3 do
    local color = row == 2 and IVORY or CRIMSON
    pennant(stage, "west pennant " .. row, vec3(-2.6, 0, 4 * row + 2), color)
    pennant(stage, "east pennant " .. row, vec3(2.6, 0, 4 * row + 2), color)
  end
  gate(stage)
  landscape(stage)

  stage:play("../timelines/banners.lua"):wait()
end
