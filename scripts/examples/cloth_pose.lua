-- A cut into a storm, twice. The second time, timelines/examples/cloth_pose.lua gives the banner a
-- pose that was stored from the first, with:
--
--   scrim bake scripts/examples/cloth_pose.lua --pose banner --at 2.8 -o timelines/examples/flying.pose

---A swallowtail, pinned down one edge.
---@return scrim.Vector[][] strands
local function swallowtail()
  local strands = {}
  for strand = 1, 9 do
    local length = 1.15 + 0.08 * math.abs(strand - 5)
    strands[strand] = {}
    for point = 1, 16 do
      strands[strand][point] = { length * (point - 1) / 15, 0.09 * (1 - strand), 0 }
    end
  end
  return strands
end

---@param stage scrim.Stage
return function(stage)
  stage:set({ environment = "#9db4d0" })
  stage:light("sun", { type = "sun", direction = { 0.5, -0.7, -0.7 }, color = "#fff0dc", intensity = 2.6 })
  stage:prop("ground", { shape = "plane", material = { color = "#77805c", roughness = 1 } })
  local wood = { color = "#3a2a20" }
  stage:prop("pole", { shape = "capsule", from = { 0, 0, 0 }, to = { 0, 2.5, 0 }, radius = 0.02, material = wood })
  stage:cloth("banner", {
    position = { 0.02, 2.42, 0 },
    rotation = { 0, -10, 0 },
    strands = swallowtail(),
    links = "sheet",
    fabric = "silk",
    bend_side = 1e-4,
    color = "#a80f28",
    warm_up = 2,
  })
  stage:actor("mira", { figure = {}, position = { -0.6, 0, 0.2 }, rotation = { 0, 20, 0 } })
  stage:play("../../timelines/examples/cloth_pose.lua"):wait()
end
