-- Garments that are worn together, on the figure.
local scrim = require("scrim")

local function dressed(figure, motion)
  local stage = scrim.open(function(stage)
    local actor = stage:actor("it", { figure = figure })
    actor:wear("skirt", { garment = "skirt", petticoat = true, warm_up = 0.6 })
    actor:wear("cape", { garment = "cape", fabric = "silk", warm_up = 0.6 })
    actor:wear("scarf", { garment = "scarf", warm_up = 0.6 })
    stage:play(scrim.timeline({ scrim.clip.animate({ target = "it", animation = motion, offset = 0.4 }) }))
  end, { history = false })
  return stage, stage:find("it")
end

-- The mean distance of a hem from the upright through the hips, and its mean height.
local function hem(actor, name)
  local strands, hips, radius, height = actor:part(name):strands(), actor:bone("hips"):position(), 0, 0
  for _, strand in ipairs(strands) do
    local tip = strand[#strand]
    radius = radius + scrim.vec3(tip.x - hips.x, 0, tip.z - hips.z):length() / #strands
    height = height + tip.y / #strands
  end
  return radius, height
end

scrim.test("four layers hang in their order, and the petticoat shows below the skirt", function()
  local stage, actor = dressed({ body = "man" }, "idle")
  stage:seek(0.3)
  for _, name in ipairs({ "skirt_petticoat", "skirt", "cape", "scarf" }) do
    scrim.expect(actor:part(name):measure().crossings).equal(0)
  end
  local outer_radius, outer_height = hem(actor, "skirt")
  local inner_radius, inner_height = hem(actor, "skirt_petticoat")
  scrim.expect(outer_height - inner_height).near(0.06, 0.03)
  scrim.expect(inner_radius).at_most(outer_radius)
end)

scrim.test("a twirl flares both layers of a skirt", function()
  local stage, actor = dressed({}, "twirl")
  local outer, inner = hem(actor, "skirt"), hem(actor, "skirt_petticoat")
  stage:seek(1.1)
  scrim.expect(hem(actor, "skirt") / outer).at_least(1.3)
  scrim.expect(hem(actor, "skirt_petticoat") / inner).at_least(1.3)
  scrim.expect(actor:part("skirt_petticoat"):measure().crossings).equal(0)
end)
