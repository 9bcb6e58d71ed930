-- Gives the globals that a plugin has of Lua's own. No hook can interrupt a C function, so each one
-- that could run for long is charged for before it is called.

---@type table<string, function>
local host = ...

local pcall, setmetatable, rawget, type, error = pcall, setmetatable, rawget, type, error
local find, match, gmatch, gsub, rep, sub = string.find, string.match, string.gmatch, string.gsub, string.rep, string.sub
local concat, insert, move, remove, sort = table.concat, table.insert, table.move, table.remove, table.sort
local select, tonumber = select, tonumber

---@type table<string, any>
local globals = {
  _VERSION = _VERSION, assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs,
  math = math, next = next, pairs = pairs, rawequal = rawequal, rawget = rawget, rawlen = rawlen,
  rawset = rawset, select = select, string = string, table = table, tonumber = tonumber,
  tostring = tostring, type = type, utf8 = utf8,
}
globals._G = globals

--- Raises again an error that came of a limit.
---@param ok boolean
---@return boolean, any ...
local function checked(ok, ...)
  if not ok then host.caught((...)) end
  return ok, ...
end

---@param run function
---@return boolean, any ...
function globals.pcall(run, ...)
  return checked(pcall(run, ...))
end

--- Lua's own would call the handler where hooks are off. This calls it once the stack has unwound.
---@param run function
---@param handler function
---@return boolean, any ...
function globals.xpcall(run, handler, ...)
  return (function(ok, ...)
    if ok then return true, ... end
    return false, (handler((...)))
  end)(checked(pcall(run, ...)))
end

--- Finalisers run where hooks are off.
---@param object table
---@param meta table?
---@return table
function globals.setmetatable(object, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("a plugin cannot use __gc", 2) end
  return setmetatable(object, meta)
end

---@param value any
---@return number
local function number(value)
  return (tonumber(value) or 0) + 0.0
end

---@type table<string, function?>, table<string, function?>
local strings, tables = string, table
strings.dump = nil

---@type fun(text: string, pattern: string, from: integer?, plain: boolean?): any ...
strings.find = function(text, pattern, from, plain)
  if plain then
    host.charge(#("" .. text) / 16 * (1 + #("" .. pattern) / 16))
  else
    host.measure(text, pattern, from, false)
  end
  return find(text, pattern, from, plain)
end

---@type fun(text: string, pattern: string, from: integer?): any ...
strings.match = function(text, pattern, from)
  host.measure(text, pattern, from, false)
  return match(text, pattern, from)
end

---@type fun(text: string, pattern: string, from: integer?): function
strings.gmatch = function(text, pattern, from)
  host.measure(text, sub(pattern, 1, 1) == "^" and "%" .. pattern or pattern, from, true)
  return gmatch(text, pattern, from)
end

---@type fun(text: string, pattern: string, by: any, most: integer?): string, integer
strings.gsub = function(text, pattern, by, most)
  host.measure(text, pattern, 1, true)
  -- Whatever stands for each match goes through Lua, so that the hook sees it.
  if type(by) == "function" then return gsub(text, pattern, function(...) return (by(...)) end, most) end
  if type(by) == "table" then return gsub(text, pattern, function(key) return by[key] end, most) end
  host.charge(#("" .. text) * #("" .. by) / 64)
  return gsub(text, pattern, by, most)
end

---@type fun(text: string, count: integer, between: string?): string
strings.rep = function(text, count, between)
  if text == "" and (between or "") == "" then return "" end
  host.here()
  return rep(text, count, between)
end

---@type fun(list: table, between: string?, first: integer?, last: integer?): string
tables.concat = function(list, between, first, last)
  host.charge(number(last or host.length(list)) - number(first or 1))
  return concat(list, between, first or 1, last or host.length(list))
end

---@type fun(list: table, ...: any)
tables.insert = function(list, ...)
  if select("#", ...) > 1 then host.charge((host.length(list) - number((...))) / 4) end
  return insert(list, ...)
end

---@type fun(list: table, at: integer?): any
tables.remove = function(list, at)
  if at then host.charge((host.length(list) - number(at)) / 4) end
  return remove(list, at)
end

---@type fun(from: table, first: integer, last: integer, at: integer, to: table?): table
tables.move = function(from, first, last, at, to)
  host.charge(number(last) - number(first))
  return move(from, first, last, at, to)
end

---@type fun(list: table, is_before: function?)
tables.sort = function(list, is_before)
  sort(list, function(a, b)
    if is_before then return (is_before(a, b)) end
    return a < b
  end)
end

return globals
