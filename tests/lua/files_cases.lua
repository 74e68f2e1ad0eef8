local scrim = require("scrim")
local scripts = require("scripts")
local harness = require("harness")
local expect = scrim.expect

scrim.test("require looks beside the file that calls it, whenever and however it is called", function()
  local printed = scripts.output({
    ["main.lua"] = [[
      local kit = require("props.kit")
      print(require("name"), kit.at_once, kit.later(), kit.caught(), require("props/tail"), require("props"))]],
    ["name.lua"] = 'return "outer"',
    ["props/name.lua"] = 'return "inner"',
    ["props/tail.lua"] = 'return require("../name")',
    ["props/init.lua"] = "return ...",
    ["props/kit.lua"] = [[return {
      at_once = require("name"),
      later = function() return require("name") end,
      caught = function() return (select(2, pcall(_G.require, "name"))) end,
    }]],
  })
  expect(printed).equal("outer\tinner\tinner\tinner\touter\tprops")
end)

scrim.test("a file runs once, by whatever name", function()
  local printed = scripts.output({
    ["main.lua"] = [[
      print(require("a.b") == require("./a/b"), require("a/b.lua") == require("a/../a/b"))
      print(require("none"), require("none"), require("no"), require("no"))]],
    ["a/b.lua"] = 'print("ran") return {}',
    ["none.lua"] = 'print("none")',
    ["no.lua"] = 'print("no") return false',
  })
  expect(printed).equal("ran\ntrue\ttrue\nnone\nno\ntrue\ttrue\tfalse\tfalse")
end)

scrim.test("a cycle is spelt out", function()
  local message = scripts.failure({
    ["main.lua"] = 'require("start")',
    ["start.lua"] = 'require("a")',
    ["a.lua"] = 'require("b")',
    ["b.lua"] = '\nrequire("a")',
  })
  expect(message).equal("b.lua:2: these files require each other: a.lua -> b.lua -> a.lua")
end)

scrim.test("a file that failed is tried again, and is no cycle", function()
  local printed = scripts.output({
    ["main.lua"] = 'print((pcall(require, "part"))) ready = true print(require("part"))',
    ["part.lua"] = 'assert(ready) return "done"',
  })
  expect(printed).equal("false\ndone")
end)

scrim.test("a missing module is named, with the nearest", function()
  for _, is_trusted in ipairs({ false, true }) do
    scripts.assert_starts(
      scripts.failure({ ["main.lua"] = '\nrequire("cast.mria")', ["cast/mira.lua"] = "" }, is_trusted),
      'main.lua:2: cannot require "cast.mria": there is no cast/mria.lua; did you mean "mira"?'
    )
  end
  assert(scripts.failure('require("Scrim")'):find('did you mean "scrim"?', 1, true))
  expect(scripts.failure('require("x/y")')).equal('main.lua:1: cannot require "x/y": there is no x/y.lua')
  expect(scripts.failure("require()")).equal("main.lua:1: require: the name must be a string, not nil")
  expect(scripts.failure('require("main\\0")')).equal("main.lua:1: require: the name may not hold a zero byte")
end)

scrim.test("a missing script, or a folder, is named", function()
  local folder = scripts.write({ ["a.lua"] = "" })
  expect(select(2, harness.play(folder .. "b.lua")))
    .equal("cannot read " .. folder .. "b.lua: No such file or directory")
  expect(select(2, harness.play(folder))).equal("cannot read " .. folder .. ": it is a folder")
end)

local CLEAN = 'print("Zoë の扉", 2 ^ 3, [[a\nb]]) -- ^\nerror("end")'

for name, text in pairs({
  ["a byte order mark"] = "\239\187\191" .. CLEAN,
  ["CRLF"] = CLEAN:gsub("\n", "\r\n") .. "\r\n",
  ["CR"] = (CLEAN:gsub("\n", "\r")),
}) do
  scrim.test(name .. " changes nothing", function()
    local printed, message = scripts.play(text)
    expect({ printed, message }).equal({ "Zoë の扉\t8\ta\nb", "main.lua:3: end" })
  end)
end

scrim.test("a file may be empty, or start with #! or a bracket", function()
  expect(scripts.output("")).equal("")
  expect(scripts.output('(print)("first")')).equal("first")
  expect(scripts.failure('#!/usr/bin/env scrim\nerror("second")')).equal("main.lua:2: second")
end)

scrim.test("other encodings and bytecode are named as the cause", function()
  local little, big = ("return 1"):gsub(".", "%0\0"), ("return 1"):gsub(".", "\0%0")
  for _, text in ipairs({ "\255\254" .. little, "\254\255" .. big, little, big }) do
    expect(scripts.failure(text)).equal("main.lua:1: the file is saved as UTF-16, or is not text; save it as UTF-8")
  end
  expect(scripts.failure(("-- é\r\n"):rep(3000) .. 'print("Zo\235")'))
    .equal("main.lua:3001: this line is not UTF-8; save the file as UTF-8")
  for _, is_trusted in ipairs({ false, true }) do
    scripts.assert_starts(scripts.failure(string.dump(load("")), is_trusted), "main.lua:1: the file is compiled")
  end
end)
