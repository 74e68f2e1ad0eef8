-- The examples of `blend_pose` and `cloth_pose` each show their problem, and its cure.
local scrim = require("scrim")
local skirted = require("skirted")
local support = require("support")
local expect = scrim.expect

scrim.test("the cut whips only the cloth that has no blend_pose", function()
  local stage = scrim.open("../../scripts/examples/blend_pose.lua")
  expect(skirted.worst(support.at(stage, 1), stage:find("problem"):parts(), 15).speed).at_least(5)
  expect(skirted.worst(support.at(stage, 1), stage:find("cure"):parts(), 15).speed).at_most(1)
end)

scrim.test("the storm opens on a limp banner, and then on one that flies", function()
  local stage = scrim.open("../../scripts/examples/cloth_pose.lua")
  local function reach(seconds)
    return support.at(stage, seconds):find("banner"):point(5, 16).x
  end
  expect(reach(1)).at_most(0.3)
  expect(reach(3.98)).at_most(0.3)
  expect(reach(4)).at_least(0.8)
end)
