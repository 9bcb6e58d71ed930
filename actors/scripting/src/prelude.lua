-- Gives a plugin its `wg`, and runs its tasks. It returns the functions that the actor calls.

---@type table<string, any>, table<string, any>
local host, globals = ...

local create, resume, running, yield = coroutine.create, coroutine.resume, coroutine.running, coroutine.yield
local error, ipairs, next, pairs, select, tostring, type, xpcall = error, ipairs, next, pairs, select, tostring, type, xpcall
local concat, remove, sort = table.concat, table.remove, table.sort

---@class Wait
---@field number integer Earlier ones go first
---@field task thread?
---@field due number? When it ends, if nothing has ended it before
---@field kind string? The event that ends it
---@field run function? A timer's
---@field every number?

---@type table<integer, Wait>
local waits = {}
---@type table<string, function[]>, table<string, function>, table<string, function>
local handlers, verbs, buttons = {}, {}, {}
local count = 0
local has_stopped, is_typed = false, false
---@type table<string, boolean>
local kinds = { message = true }
for _, kind in ipairs(host.kinds) do kinds[kind] = true end

---@param task thread
local function go_on(task, ...)
  if has_stopped then return end
  local ok, finished, problem = resume(task, ...)
  if not ok then error(finished, 0) end
  if finished == false then
    host.caught(problem)
    error(problem, 0)
  end
end

---@param run function
local function spawn(run, ...)
  host.charge(200)
  go_on(create(xpcall), run, host.placed, ...)
end

---@param wait table
---@return Wait
local function add(wait)
  count = count + 1
  wait.number, waits[count] = count, wait
  return wait
end

--- Raises in the plugin's own line.
---@param value any
---@param expected string
local function check(value, expected)
  if expected == "event" and not kinds[value] then error("there is no kind of event called " .. tostring(value), 3) end
  if expected ~= "event" and (type(value) ~= expected or value ~= value) then error("that is not a " .. expected, 3) end
end

--- The shortest wait is a tick, so that time passes in any loop that waits.
---@param seconds number
---@return number
local function after(seconds)
  return host.now() + (seconds > 0.02 and seconds or 0.02)
end

---@param fits fun(wait: Wait): boolean?
---@return Wait[]
local function waits_that(fits)
  local found = {}
  for _, wait in pairs(waits) do
    if fits(wait) then found[#found + 1] = wait end
  end
  if #found > 1 then sort(found, function(a, b) return a.number < b.number end) end
  return found
end

---@type table<string, function>
local wg = { now = host.now, characters = host.characters, send = host.send, load = host.load, save = host.save }
globals.wg = wg

for index, name in ipairs(host.views) do
  wg[name] = function(argument) return (host.view(index, argument)) end
end

for index, name in ipairs(host.commands) do
  wg[name] = function(...)
    local refusal, result = host.command(count + 1, index, ...), nil
    if not refusal then
      add({ task = running() })
      result, refusal = yield()
    end
    if refusal then return nil, refusal.error, refusal.code end
    return result
  end
end

---@param run function
function wg.spawn(run, ...)
  check(run, "function")
  spawn(run, ...)
  if has_stopped then yield() end
end

---@param seconds number
function wg.sleep(seconds)
  check(seconds, "number")
  add({ task = running(), due = after(seconds) })
  yield()
end

---@param kind string
---@param seconds number?
---@return table?
function wg.wait(kind, seconds)
  check(kind, "event")
  check(seconds or 0, "number")
  add({ task = running(), kind = kind, due = seconds and after(seconds) })
  return (yield())
end

---@param kind string
---@param run fun(event: table)
function wg.on(kind, run)
  check(kind, "event")
  check(run, "function")
  handlers[kind] = handlers[kind] or {}
  handlers[kind][#handlers[kind] + 1] = run
end

for name, repeats in pairs({ after = false, every = true }) do
  wg[name] = function(seconds, run)
    check(seconds, "number")
    check(run, "function")
    local timer = add({ run = run, due = after(seconds), every = repeats and seconds or nil })
    return function() waits[timer.number] = nil end
  end
end

---@param verb string
---@param run fun(text: string)
function wg.command(verb, run)
  check(run, "function")
  if not verbs[verb] then host.verb(verb) end
  verbs[verb] = run
end

---@param rows (string|table)[]?
function wg.panel(rows)
  local shown = {}
  buttons = {}
  for index, row in ipairs(rows or {}) do
    shown[index] = type(row) == "table" and row or { text = tostring(row) }
    if shown[index].button then buttons[tostring(row.button)] = row.run end
  end
  host.panel(shown)
end

function wg.stop()
  has_stopped = true
  yield()
end

function globals.print(...)
  local words = { ... }
  for index = 1, select("#", ...) do words[index] = tostring(words[index]) end
  host.print(concat(words, " "))
end

---@type table<string, function>
local entries = { start = spawn }

---@param id integer
---@param run function
function entries.evaluate(id, run)
  is_typed = true
  spawn(function()
    local ok, value = xpcall(run, host.placed)
    if not ok then host.caught(value) end
    host.result(id, ok, value)
  end)
end

---@param number integer
---@param result table?
---@param refusal table?
function entries.answer(number, result, refusal)
  local wait = waits[number]
  waits[number] = nil
  if wait then go_on(wait.task, result, refusal) end
end

---@param event table
function entries.event(event)
  local kind = event.kind
  for _, wait in ipairs(waits_that(function(it) return it.kind == kind end)) do
    entries.answer(wait.number, event)
  end
  for _, run in ipairs(handlers[kind] or {}) do spawn(run, event) end
end

function entries.tick()
  local now = host.now()
  local due = waits_that(function(it) return it.due and it.due <= now + 1e-6 end)
  while #due > 0 do
    local wait = remove(due, 1)
    if wait.task then
      entries.answer(wait.number)
    elseif waits[wait.number] then
      wait.due = wait.every and after(wait.every)
      waits[wait.number] = wait.every and wait
      spawn(wait.run)
    end
  end
end

---@param verb string
---@param text string
function entries.slash(verb, text)
  if verbs[verb] then spawn(verbs[verb], text) end
end

---@param label string
function entries.press(label)
  if buttons[label] then spawn(buttons[label]) end
end

--- Whether anything could still happen, when its next timer is due, and the events that it listens for.
---@return boolean, number?, string[]
function entries.outlook()
  local soonest, heard = nil, {}
  for _, wait in pairs(waits) do
    if wait.due and (not soonest or wait.due < soonest) then soonest = wait.due end
    heard[#heard + 1] = wait.kind
  end
  for kind in pairs(handlers) do heard[#heard + 1] = kind end
  local is_awaited = (next(waits) or next(handlers) or next(verbs) or next(buttons)) ~= nil
  return (is_awaited or is_typed) and not has_stopped, soonest, heard
end

return entries
