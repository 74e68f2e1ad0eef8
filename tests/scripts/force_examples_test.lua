-- The examples of wind and of the collider clip show a problem, and then its cure.
local scrim = require("scrim")
local expect = scrim.expect

-- The mean, the least and the most of a number over these seconds.
local function watch(stage, from, to, read)
  local sum, count, least, most = 0, 0, math.huge, -math.huge
  for seconds = from, to, 0.1 do
    stage:seek(seconds)
    local value = read()
    sum, count, least, most = sum + value, count + 1, math.min(least, value), math.max(most, value)
  end
  return { mean = sum / count, least = least, most = most }
end

-- Gives a function for how far the tips are downwind of the pins.
local function lean_of(cloth)
  return function()
    local sum, strands = 0, cloth:strands()
    for _, strand in ipairs(strands) do
      sum = sum + strand[#strand].x - strand[1].x
    end
    return sum / #strands
  end
end

scrim.test("aimed winds keep the hair flying and let the skirt hang, and a whirlwind stirs the skirt", function()
  local stage = scrim.open("../../scripts/examples/wind.lua")
  local hair, skirt = stage:find("mira"):part("hair"), stage:find("mira"):part("skirt")
  local flat = { hair = watch(stage, 0.5, 2.4, lean_of(hair)), skirt = watch(stage, 0.5, 2.4, lean_of(skirt)) }
  local aimed = { hair = watch(stage, 4.2, 6.4, lean_of(hair)), skirt = watch(stage, 4.2, 6.4, lean_of(skirt)) }
  expect(flat.skirt.mean).at_least(0.15)
  expect(aimed.skirt.mean).at_most(flat.skirt.mean / 2.5)
  expect(aimed.hair.mean).at_least(0.8 * flat.hair.mean)
  expect(aimed.hair.most - aimed.hair.least).at_least(2 * (flat.hair.most - flat.hair.least))
  expect(watch(stage, 8.5, 9.5, function() return skirt:measure().speed end).mean).at_least(1)
  expect(watch(stage, 8.5, 9.5, lean_of(hair)).mean).at_most(flat.hair.mean / 2)
end)

scrim.test("a collider clears the hair from a face", function()
  local stage = scrim.open("../../scripts/examples/collider.lua")
  local mira = stage:find("mira")
  local function points_over_face()
    local count, head = 0, mira:bone("head"):position()
    for _, strand in ipairs(mira:part("hair"):strands()) do
      for _, point in ipairs(strand) do
        local offset = point - head
        local is_over = math.abs(offset.x) < 0.05 and math.abs(offset.y - 0.04) < 0.06 and offset.z > 0.05
        count = count + (is_over and 1 or 0)
      end
    end
    return count
  end
  expect(watch(stage, 0.5, 2.9, points_over_face).least).at_least(4)
  expect(watch(stage, 4.8, 7, points_over_face).most).equal(0)
end)
