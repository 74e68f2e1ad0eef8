local scrim = require("scrim")
local expect = scrim.expect

-- A white wall with six lamps 1 m from it, each of which shows 0.1 there.
local function wall(material, z, is_forced)
  material.color, material.specular, material.roughness = { 1, 1, 1 }, 0, 1
  return scrim.open(function(stage)
    stage:set({ environment = { 0, 0, 0 }, light_prepass = true })
    stage:prop("wall", { shape = "box", size = { 4, 4, 0.001 }, material = material })
    for index = 1, 6 do
      stage:light("lamp" .. index, { position = { 0, 0, z }, intensity = 0.1 * math.pi, force_standard = is_forced })
    end
    local shot = scrim.clip.shot({ at = 0, position = { 0, 0, 2 }, look_at = { 0, 0, 0 } })
    stage:play(scrim.timeline({ duration = 1, shot }))
  end)
end

local function shown(stage, view, features)
  return (stage:render({ width = 33, height = 33, view = view, features = features }):pixel(16, 16))
end

scrim.test("the stage turns the light pre-pass on, and a picture may turn it off", function()
  local stage = wall({}, 1)
  expect(shown(stage, "linear")).near(0.6, 0.01)
  expect(shown(stage, "summed_light")).near(0.6, 0.02)
  expect(shown(stage, "linear", { light_prepass = false })).near(0.4, 0.01)
end)

scrim.test("skin has four lamps, unless they force the standard model", function()
  expect(shown(wall({ shading = "skin", pores = 0 }, 1), "linear")).near(0.4, 0.01)
  expect(shown(wall({ shading = "skin", pores = 0 }, 1, true), "linear")).near(0.6, 0.01)
end)

scrim.test("foliage passes some of its light to the far side", function()
  expect(shown(wall({ shading = "foliage" }, 1), "linear")).near(0.6 * 0.65, 0.01)
  expect(shown(wall({ shading = "foliage" }, -1), "linear")).near(0.6 * 0.35, 0.01)
end)

scrim.test("a street may have more lamps than a picture can, while few enough reach the view", function()
  local function street(range)
    return scrim.open(function(stage)
      stage:set({ environment = { 0, 0, 0 }, light_prepass = true })
      local material = { color = { 1, 1, 1 }, specular = 0, roughness = 1 }
      stage:prop("wall", { shape = "box", size = { 4, 4, 0.001 }, material = material })
      for index = 599, 0, -1 do
        stage:light("lamp" .. index, { position = { 20 * index, 0, 1 }, intensity = math.pi, range = range })
      end
      stage:play(scrim.timeline({ scrim.clip.shot({ position = { 0, 0, 2 }, look_at = { 0, 0, 0 } }) }))
    end)
  end
  expect(shown(street(10), "linear")).near(1, 0.01)
  require("support").fails(function() street(nil):render({ width = 16 }) end, "600 lights reach the view")
end)
