-- Runs a script's coroutines, a tick at a time, and gives stages and playbacks the methods that wait.
--
-- On each tick, until nothing is left to do: triggers and events call their listeners, the tasks whose waits have
-- ended go on, triggers notice what those changed, and the tasks in wait_until ask again. Tasks take their turns in the
-- order of their starting.
---@type scrim.Native
local native = ...

local create, running, status, yield = coroutine.create, coroutine.running, coroutine.status, coroutine.yield

local LONGEST_WAIT = 86400

---What a task yields.
---@class scrim.Wait
---@field tick integer The first on which it may go on.
---@field playback scrim.Playback? Which must also have ended.
---@field question integer? Which must also have been answered.
---@field polls boolean? It goes on after all that do not.

---@class scrim.Task
---@field thread thread
---@field wait scrim.Wait? Nil while it runs, and once it has ended.

---@class scrim.Director
---@field stage scrim.Stage
---@field script function? Until it has been started.
---@field tick integer
---@field tasks scrim.Task[]
---@field current scrim.Task?
---@field listeners table<string, function[]>
local Director = {}
Director.__index = Director

---@type scrim.DirectorCore
local core

---Comes first among the values of a yield that is a wait.
local WAITS = {}

---@param task scrim.Task
---@param ... any
function Director:resume(task, ...)
  local outer = self.current
  self.current, task.wait = task, nil
  local succeeded, sign, wait = pcall(native.resume, task.thread, ...)
  self.current = outer
  if not succeeded then
    error(sign, 0)
  elseif status(task.thread) ~= "dead" then
    -- A bare coroutine.yield waits for one tick.
    task.wait = sign == WAITS and wait or { tick = self.tick + 1 }
  end
end

---Runs a function until it first waits.
---@param run function
---@param ... any
function Director:start(run, ...)
  local task = { thread = create(run) }
  self.tasks[#self.tasks + 1] = task
  self:resume(task, ...)
end

---@return boolean any
function Director:call_trigger()
  local callback, trigger, other, reason = core.take_trigger(self.stage)
  if callback then
    self:start(callback, trigger, other, reason)
  end
  return callback ~= nil
end

---@return boolean any
function Director:call_event()
  local name, copy_data = core.take_event(self.stage)
  local listeners = self.listeners[name]
  for index = 1, listeners and #listeners or 0 do
    self:start(listeners[index], copy_data())
  end
  return name ~= nil
end

function Director:call_listeners()
  repeat
  until not (self:call_trigger() or self:call_event())
end

---@param wait scrim.Wait
---@return boolean
function Director:has_ended(wait)
  return wait.tick <= self.tick
    and not (wait.playback and wait.playback:is_playing())
    and not (wait.question and not core.answer(self.stage, wait.question))
end

---Resumes each task of one sort whose wait has ended.
---@param polls true?
---@return boolean any
function Director:resume_ready(polls)
  local any = false
  for _, task in ipairs(self.tasks) do
    local wait = task.wait
    if wait and wait.polls == polls and self:has_ended(wait) then
      self:resume(task)
      self:call_listeners()
      any = true
    end
  end
  return any
end

function Director:forget_ended()
  local tasks, kept = self.tasks, 0
  for index = 1, #tasks do
    local task = tasks[index]
    tasks[index] = nil
    if task.wait then
      kept = kept + 1
      tasks[kept] = task
    end
  end
end

---@param tick integer
---@return string? file, integer? line Where a task still waits.
function Director:run(tick)
  self.tick = tick
  local script = self.script
  if script then
    self.script = nil
    self:start(script, self.stage)
  end
  repeat
    self:call_listeners()
  until not (self:resume_ready(nil) or core.settle_triggers(self.stage) or self:resume_ready(true))
  self:forget_ended()
  if self.tasks[1] then
    return core.place(self.tasks[1].thread)
  end
end

---The director, if the caller is one of its tasks and so can wait.
---@param owner any
---@param method string
---@return scrim.Director
local function waiting_director(owner, method)
  local director = core.director(owner, method)
  if not director.current or director.current.thread ~= running() then
    error(method .. " cannot be called in a coroutine of your own; start it with stage:spawn")
  end
  return director
end

---@param value any
---@param what string
local function check_function(value, what)
  if type(value) ~= "function" then
    error(("%s must be a function, not %s"):format(what, core.describe(value)))
  end
end

local Stage, Playback = {}, {}

---@param seconds number?
function Stage:wait(seconds)
  local director = waiting_director(self, "wait")
  if seconds ~= nil and not (type(seconds) == "number" and seconds >= 0 and seconds <= LONGEST_WAIT) then
    error(("wait: the time must be from 0 to %d seconds, not %s"):format(LONGEST_WAIT, core.describe(seconds)))
  end
  yield(WAITS, { tick = director.tick + (seconds and core.ticks(seconds) or 1) })
end

---@param condition fun(): any
---@return any
function Stage:wait_until(condition)
  local director = waiting_director(self, "wait_until")
  check_function(condition, "wait_until: the condition")
  local tick, result = director.tick, nil
  while not result do
    yield(WAITS, { tick = tick, polls = true })
    result = condition()
    tick = director.tick + 1
  end
  return result
end

---@param run function
---@param ... any
function Stage:spawn(run, ...)
  local director = core.director(self, "spawn")
  check_function(run, "spawn: what it runs")
  director:start(run, ...)
end

---@param name string
---@param listener fun(data: any)
function Stage:on(name, listener)
  local listeners = core.director(self, "on").listeners
  if type(name) ~= "string" then
    error("on: the event's name must be a string, not " .. core.describe(name))
  end
  check_function(listener, "on: the listener")
  listeners[name] = listeners[name] or {}
  listeners[name][#listeners[name] + 1] = listener
end

---@param options string[]
---@return integer
function Stage:choose(options)
  local director = waiting_director(self, "choose")
  local question = core.ask(self, options)
  yield(WAITS, { tick = director.tick, question = question })
  return core.answer(self, question) --[[@as integer]]
end

function Playback:wait()
  if native.type_name(self) ~= "playback" then
    error("wait is a method of a playback; call it with a colon, as value:wait()")
  end
  yield(WAITS, { tick = waiting_director(self, "wait").tick, playback = self })
end

---@param stage scrim.Stage
---@param script function
---@return scrim.Director
local function new_director(stage, script)
  return setmetatable({
    stage = stage,
    script = script,
    tick = 0,
    tasks = {},
    listeners = {},
  }, Director)
end

---@param stage_core scrim.DirectorCore
---@param stage_methods table<string, function>
---@param playback_methods table<string, function>
---@return function new_director
return function(stage_core, stage_methods, playback_methods)
  core = stage_core
  for name, method in pairs(Stage) do
    stage_methods[name] = method
  end
  playback_methods.wait = Playback.wait
  return new_director
end
