local scrim = require("scrim")
local scripts = require("scripts")
local expect = scrim.expect

-- Each case runs with `each` as pairs, and as next.
local function test_both(name, code, wanted)
  for walker, each in pairs({ pairs = "pairs", next = "function(t) return next, t end" }) do
    scrim.test(walker .. " " .. name, function()
      expect((scripts.output("local each = " .. each .. "\n" .. code):gsub("\n", " "))).equal(wanted)
    end)
  end
end

test_both("gives numbers, strings, booleans and then objects", [[
  local t = { "one", "two", b = 1, a = 1, ab = 1, B = 1, [""] = 1, ["é"] = 1, [{}] = 1 }
  t[10], t[-1], t[1.5], t[true], t[false] = 1, 1, 1, 1, 1
  for key in each(t) do print(key) end]], "-1 1 1.5 2 10  B a ab b é false true table: #1")

test_both("gives objects in the order of their making", [[
  local vec3, made, set = require("scrim").vec3, {}, {}
  local makers = {
    function() return {} end,
    function(i) return function() return i end end,
    function() return coroutine.create(print) end,
    function(i) return vec3(-i, 0, 0) end,
  }
  for i = 1, 2000 do
    made[i] = makers[math.random(4)](i)
    -- Freed blocks are used again, so addresses do not rise.
    for _ = 1, math.random(0, 5) do local _ = makers[math.random(4)](i) end
    if i % 100 == 0 then collectgarbage() end
  end
  for i = 2000, 1, -1 do set[made[i] ] = i end
  local count = 0
  for key, i in each(set) do count = count + 1 assert(i == count and rawequal(key, made[i])) end
  print(count)]], "2000")

test_both("agrees with table.sort on random keys", [[
  for _ = 1, 100 do
    local t, sorted, count = {}, {}, 0
    for _ = 1, math.random(0, 40) do
      local key = ("%c%c%c"):format(math.random(0, 2), math.random(0, 2) * 120, math.random(255)):sub(1, math.random(3))
      if not t[key] then t[key], sorted[#sorted + 1] = true, key end
    end
    table.sort(sorted)
    for key in each(t) do count = count + 1 assert(key == sorted[count]) end
    assert(count == #sorted)
  end
  print("agreed")]], "agreed")

test_both("allows clearing and changing keys on the way", [[
  local t = { a = 1, b = 2, c = 3, d = false }
  for key, value in each(t) do print(key .. tostring(value)) t[key], t.b, t.c = nil, nil, t.c and 9 end
  print(next(t))]], "a1 c9 dfalse nil")

test_both("nests on one table", [[
  local t = { b = 1, a = 1, c = 1 }
  for outer in each(t) do for inner in each(t) do if inner ~= "c" then print(outer .. inner) end end end]],
  "aa ab ba bb ca cb")

-- A quadratic walk of this table would pass the budget many times over.
test_both("walks a large table", [[
  local t, count = {}, 0
  for i = 1, 30000 do t["k" .. i] = i end
  for key in each(t) do count = count + 1 next(t, key) end
  print(count)]], "30000")

scrim.test("next sees keys that were added after a walk was left", function()
  local printed = scripts.output([[
    local t = { a = 1, c = 1, e = 1, g = 1 }
    next(t, next(t))
    t.b, t.f = 2, 2
    print(next(t, "e"))
    t.a = nil
    print(next(t))
    t.ba = 3
    print(next(t, "b"))
    print(next(t, "g"))]])
  expect(printed).equal("f\t2\nb\t2\nba\t3\nnil")
end)

scrim.test("pairs of nothing names the line", function()
  scripts.assert_starts(scripts.failure("\nfor _ in pairs(nil) do end"), "main.lua:2: bad argument #1 to 'pairs'")
end)
