local scrim = require("scrim")
local scripts = require("scripts")
local expect = scrim.expect

local LONG = "a folder with a rather long name/and, inside it, één with a name that is longer still/"

-- Each is the third line of a file.
local MISTAKES = {
  { "local x = nil + 1", "attempt to perform arithmetic on a nil value" },
  { 'error("plain")', "plain" },
  { 'error("no place", 0)', "no place" },
  { 'error("meet at 12:30: sharp", 0)', "meet at 12:30: sharp" },
  { 'error("want scene.lua:4: in it")', "want scene.lua:4: in it" },
  { 'error("100%s")', "100%s" },
  { 'assert(false, "asserted")', "asserted" },
  { "error()", "an error was raised with nil in place of a message" },
  { "error({})", "an error was raised with a table in place of a message" },
  { 'error({ message = "in a table" })', "in a table" },
  { 'error(setmetatable({}, { __tostring = function() return "shown" end }))', "shown" },
  { "error(42, 0)", "42" },
  { 'string.rep("x")', "bad argument #2 to 'rep' (number expected, got no value)" },
  { "table.sort({ 1, 2 }, string.rep, 3) table.sort({ {}, {} })", "attempt to compare two table values" },
  { 'require("scrim").vec3(1, 2, {})', "scrim.vec3: z must be a number, not a table" },
  { 'require("scrim").expect(1).near(1)', "expect: near needs a tolerance of 0 or more, not nil" },
  { 'coroutine.wrap(function() error("wrapped") end)()', "wrapped" },
  { 'local _, problem = pcall(function() error("raised again") end) error(problem)', "raised again" },
  { "local x = = 1", "unexpected symbol near '='" },
}

for _, mistake in ipairs(MISTAKES) do
  scrim.test("one full path and line for " .. mistake[1], function()
    for _, is_trusted in ipairs({ false, true }) do
      for _, name in ipairs({ "part.lua", LONG .. "part.lua" }) do
        for _, shape in ipairs({ "\n\n%s\nreturn true", "return function()\ncoroutine.yield()\n%s\nend" }) do
          local files = { ["main.lua"] = ("return require(%q)"):format(name), [name] = shape:format(mistake[1]) }
          expect(scripts.failure(files, is_trusted)).equal(name .. ":3: " .. mistake[2])
        end
      end
    end
  end)
end

scrim.test("two long paths that end alike are told apart", function()
  for _, failing in ipairs({ "a/", "b/" }) do
    local message = scripts.failure({
      ["main.lua"] = ('local parts = { ["a/"] = require("a/%s"), ["b/"] = require("b/%s") }\nparts[%q]()')
        :format(LONG .. "part", LONG .. "part", failing),
      ["a/" .. LONG .. "part.lua"] = 'return function() error("here") end',
      ["b/" .. LONG .. "part.lua"] = 'return function() error("here") end',
    })
    expect(message).equal(failing .. LONG .. "part.lua:1: here")
  end
end)

scrim.test("a syntax error has the path in full, and its line", function()
  local message = scripts.failure({
    ["main.lua"] = ("require(%q)"):format(LONG .. "part"),
    [LONG .. "part.lua"] = "if true then\n\nprint(1)\n",
  })
  expect(message).equal(LONG .. "part.lua:4: 'end' expected (to close 'if' at line 1) near '<eof>'")
end)

scrim.test("error's level is kept", function()
  expect(scripts.failure('local function f() error("yours", 2) end\nf()')).equal("main.lua:2: yours")
end)

scrim.test("a tail call names the nearest frame that is left", function()
  local head = 'local vec3 = require("scrim").vec3\n'
  scripts.assert_starts(scripts.failure(head .. "local function f() return vec3() end\nf()\n"), "main.lua:3:")
  scripts.assert_starts(
    scripts.failure({ ["main.lua"] = 'require("part")', ["part.lua"] = head .. "\nreturn vec3(\n1\n)" }),
    "part.lua:3: scrim.vec3"
  )
  scripts.assert_starts(
    scripts.failure(head .. "local function script()\ncoroutine.yield()\nreturn vec3()\nend\n\nreturn script"),
    "main.lua:2: scrim.vec3"
  )
end)

scrim.test("a message from another state keeps its place", function()
  local message = scripts.write({ ["scene.lua"] = "" }) .. "scene.lua:4: first"
  expect(scripts.failure(("error(%q, 0)"):format(message), true)).equal(message)
end)

scrim.test("a fault inside Scrim's own Lua names the author", function()
  local message = scripts.failure('local scrim = require("scrim")\nstring.format = nil\nscrim.expect(1).equal(2)')
  expect(message).equal("main.lua:3: attempt to call method 'format' (a nil value)")
end)

scrim.test("pcall gives a script its own error values", function()
  expect(scripts.output("local own = {} print(select(2, pcall(error, own)) == own)")).equal("true")
end)
