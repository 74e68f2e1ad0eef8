-- Baked probes, as an author meets them.
local scrim = require("scrim")
local clip = scrim.clip

local WHITE = { color = { 1, 1, 1 }, roughness = 1, specular = 0 }

-- A closed black room, 3 m each way, under a bright sky. Only its floor glows.
local function room(fill, lightmaps)
  local stage = scrim.open(function(stage)
    stage:set({
      environment = { 0, 0, 5 },
      ambient_occlusion = 0,
      bake = { lightmaps = lightmaps or "none", texel_size = 0.5, reflections = false },
    })
    for axis = 1, 3 do
      for side = -1, 1, 2 do
        local position, size = { 0, 1.5, 0 }, { 3.4, 3.4, 3.4 }
        position[axis], size[axis] = position[axis] + 1.6 * side, 0.2
        local glow = axis == 2 and side < 0 and 1 or 0
        stage:prop("wall" .. axis .. side, {
          shape = "box",
          size = size,
          position = position,
          static = true,
          material = { color = { 0, 0, 0 }, specular = 0, emissive = { glow, 0, 0 } },
        })
      end
    end
    fill(stage)
    stage:play(scrim.timeline({
      duration = 2,
      clip.shot({ at = 0, position = { 0, 1, 1.4 }, look_at = { 0, 1, 0 }, lens = 18 }),
    }))
  end)
  stage:bake({ quality = "draft", save = false })
  return stage
end

local function seen_at(stage, ...)
  local image, reds, blue = stage:render({ width = 128, height = 128, view = "linear", quality = "draft" }), {}, 0
  for index, point in ipairs({ ... }) do
    local depth = 1.4 - point[3]
    local r, _, b = image:pixel(math.floor(64 + 64 * point[1] / depth), math.floor(64 - 64 * (point[2] - 1) / depth))
    reds[index], blue = r, math.max(blue, b)
  end
  scrim.expect(blue).at_most(0.01)
  return unpack(reds)
end

scrim.test("an actor's legs have more of the floor's light than its chest, and its cloth follows it", function()
  local function light(points)
    local stage = room(function(stage)
      stage:actor("mira", { figure = {}, probe_points = points })
      stage:cloth("sash", {
        parent = "mira",
        strands = {
          { { 0.5, 1.7, 0 }, { 0.5, 1, 0 }, { 0.5, 0.2, 0 } },
          { { 0.9, 1.7, 0 }, { 0.9, 1, 0 }, { 0.9, 0.2, 0 } },
        },
        links = "sheet",
        material = WHITE,
      })
    end)
    return { seen_at(stage, { 0.7, 0.35, 0 }, { 0.7, 1.55, 0 }, { 0.09, 0.65, 0.05 }) }
  end
  local blended, single = light(nil), light(1)
  scrim.expect(blended[1] / blended[2]).at_least(2)
  scrim.expect(single[1] / single[2]).near(1, 0.1)
  scrim.expect(blended[3] / single[3]).at_least(1.1)
end)

scrim.test("a prop takes its light at the points that it lists", function()
  local stage = room(function(stage)
    local function card(name, x, y, points)
      stage:prop(name, {
        shape = "box",
        size = { 0.3, 0.3, 0.01 },
        position = { x, y, 0 },
        material = WHITE,
        probe_points = points,
      })
    end
    card("low", 0.5, 0.4)
    card("high", 0.5, 1.8)
    card("borrower", -0.5, 1.8, { { 1, -1.4, 0 } })
  end)
  local low, high, borrower = seen_at(stage, { 0.5, 0.4, 0 }, { 0.5, 1.8, 0 }, { -0.5, 1.8, 0 })
  scrim.expect(low / high).at_least(2)
  scrim.expect(borrower / low).near(1, 0.03)
end)

scrim.test("a static prop that comes after the bake is lit by probes, beside one with a lightmap", function()
  local stage = room(function(stage)
    local function card(name, x)
      stage:prop(name, {
        shape = "box",
        size = { 0.3, 0.3, 0.01 },
        position = { x, 0.9, 0 },
        material = WHITE,
        static = true,
      })
    end
    card("early", 0.8)
    stage:spawn(function()
      stage:wait(1)
      card("late", 0)
    end)
  end, "indirect")
  stage:seek(1.5)
  -- The form factor from an upright surface to the half of the floor that is before it.
  local slant = math.sqrt(0.9 ^ 2 + 1.5 ^ 2)
  local expected = (math.atan(1.5 / 0.9) - 0.9 / slant * math.atan(1.5 / slant)) / math.pi
  scrim.expect(seen_at(stage, { 0, 0.9, 0 })).near(expected, 0.15 * expected)
end)

scrim.test("wrong probe_points are refused", function()
  local count = "must be 1, 2, 3 or 4"
  local cases = { [5] = count, [1.5] = count, [{}] = count, [{ { 0, 0, 0 }, "x" }] = "probe_points[2]" }
  for points, message in pairs(cases) do
    local is_well, problem = pcall(scrim.open, function(stage)
      stage:prop("ball", { shape = "sphere", radius = 1, probe_points = points })
    end)
    assert(not is_well and tostring(problem):find(message, 1, true), tostring(problem))
  end
end)
