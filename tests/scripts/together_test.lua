-- Each feature takes a share of a shader's textures and blocks. They must all fit at once.
local scrim = require("scrim")
local support = require("support")
local puppet = require("puppet")
local clip, expect = scrim.clip, scrim.expect

local function every_map(fields)
  local white = support.write("white.png", "")
  scrim.open(function(stage)
    stage:set({ environment = { 1, 1, 1 }, tone_map = "none" })
  end):render({ width = 2, height = 2 }):save(white)
  for name in ("color roughness metallic occlusion emissive specular sheen clearcoat shading"):gmatch("%a+") do
    fields[name .. "_map"] = white
  end
  fields.normal_map, fields.normal_scale, fields.skin_masks = white, 0, white
  fields.sheen, fields.clearcoat, fields.emissive, fields.metallic = { 0.1, 0.1, 0.1 }, 0.2, { 0.01, 0, 0 }, 0
  return fields
end

scrim.test("a bake, a mirror, skin, every map and the light pre-pass draw together", function()
  local floor, skin = every_map({ mirror = true, roughness = 0.4 }), every_map({ shading = "skin" })
  local stage = scrim.open(function(stage)
    stage:set({ environment = "sky", bake = { texel_size = 0.5, probe_spacing = 2 } })
    stage:prop("floor", { shape = "box", size = { 4, 0.02, 4 }, material = floor, static = true })
    stage:prop("bust", { shape = "sphere", radius = 0.3, position = { 1, 0.3, 0 }, material = skin, static = true })
    stage:actor("mira", { model = puppet.path, sweat = 1, blush = 1, material = skin })
    stage:light("bulb", { position = { 0, 2, 1 }, intensity = 3, shadow = true })
    stage:light("spill", { position = { 1, 2, 1 }, intensity = 1, force_standard = true })
    stage:play(scrim.timeline({ clip.shot({ position = { 0, 2, 5 }, look_at = { 0, 0.7, 0 } }) }))
  end)
  local function picture(light_prepass)
    return stage:render({ width = 64, view = "linear", samples = 1, features = { light_prepass = light_prepass } })
  end
  stage:bake({ quality = "draft", save = false })
  local plain, summed = picture(false), picture(true)
  expect((plain:pixel(32, 30))).at_least(0.1)
  expect((plain:difference(summed))).at_most(0.02 * plain:mean())
end)
