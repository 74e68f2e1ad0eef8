-- A line as a subtitle alone, then lines that are spoken, and a question.
-- scrim render scripts/examples/dialogue.lua -o dialogue.mp4 --choose 1@2
local scrim = require("scrim")

---@param stage scrim.Stage
return function(stage)
  stage:actor("mira", { figure = {}, position = { -0.3, 0, 0 }, rotation = { 0, 50, 0 } })
  stage:actor("ren", { figure = { body = "man" }, position = { 0.3, 0, 0 }, rotation = { 0, -50, 0 } })
  stage:play("../../timelines/examples/dialogue.lua"):wait()

  local replies = { "I will stay.", "Not tonight, Mira." }
  local reply = replies[stage:choose(replies)]
  stage:play(scrim.timeline({ scrim.clip.say({ at = 0.2, target = "ren", speaker = "Ren", text = reply }) }))
end
