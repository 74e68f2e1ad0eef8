-- scripts/examples/baked_room.lua is lit by its walls.
local scrim = require("scrim")

scrim.test("the red wall tints the floor beside it", function()
  local stage = scrim.open("../../scripts/examples/baked_room.lua")
  stage:bake({ quality = "draft", save = false })
  stage:seek(2)
  local image = stage:render({ width = 96, height = 54, view = "lightmaps" })
  local function redness(x, y)
    local red, green = image:pixel(x, y)
    return red / green
  end
  local by_window, by_wall = redness(15, 45), redness(83, 45)
  assert(by_wall > 1.15 * by_window, ("the floor is %.2f red there, and %.2f by the window"):format(by_wall, by_window))
end)
