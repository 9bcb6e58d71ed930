-- Hunts along the loaded route (`route load FILE`), or with none around where it was started.
-- It loots by the loaded profile (`loot-profile FILE`), or with none takes everything.

local ON_ROUTE, OFF_ROUTE = 20, 250 -- How far it goes for a monster, in metres.
local LEVELS_ABOVE = 3 -- It leaves alone what is more levels above you than this, unless attacked.
local REST_BELOW = 0.6

local kills, has_route, is_paused = 0, true, false
---@type table<string, integer>, table<string, number>
local levels, shunned_until = {}, {}
---@type string?, string?, string?
local home, attacker, fighting

wg.on("was_struck", function(blow) attacker = blow.guid end)
-- It does not go back for more of what has killed it.
wg.on("died", function()
  if fighting then levels[fighting] = 1000 end
  attacker, fighting = nil, nil
end)

---@param doing string
local function show(doing)
  local toggle = { button = is_paused and "Resume" or "Pause", run = function() is_paused = not is_paused end }
  wg.panel({ doing, ("%d killed"):format(kills), toggle })
end

---@param monster Object
---@return boolean
local function is_fair_game(monster)
  if not levels[monster.name] then
    local seen = wg.examine(monster)
    wg.close_appraisal()
    levels[monster.name] = seen and seen.properties.level or 0
  end
  return levels[monster.name] <= wg.me().level + LEVELS_ABOVE and (shunned_until[monster.guid] or 0) < wg.now()
end

--- The nearest of a kind that is neither dead nor looted.
---@param kind string
---@param metres number
---@param fits fun(object: Object): boolean
---@return Object?
local function nearest(kind, metres, fits)
  for _, object in ipairs(wg.objects(kind)) do
    if object.distance > metres then return nil end
    if not object.spent and fits(object) then return object end
  end
end

--- With a wand in hand, the strongest war spell that there is mana for.
---@return table?
local function war_spell()
  local has_wand, best = false, nil
  for _, item in ipairs(wg.items()) do has_wand = has_wand or item.wielded and item.caster end
  for _, spell in ipairs(has_wand and (wg.spells() or {}).spells or {}) do
    local is_war = spell.school == "War" and spell.mana <= wg.me().mana.current
    if is_war and (not best or spell.level > best.level) then best = spell end
  end
  return best
end

---@param monster Object
local function fight(monster)
  fighting = monster.name
  show("Fighting " .. monster.name)
  local spell = war_spell()
  local result
  if spell and monster.distance > 20 then
    result = wg.go_to(monster)
  elseif spell then
    result = wg.cast(spell.id, monster)
  else
    result = wg.attack(monster)
  end
  if not result or result.outcome == "lost" then
    for guid, time in pairs(shunned_until) do shunned_until[guid] = time > wg.now() and time or nil end
    shunned_until[monster.guid] = wg.now() + 60
    wg.sleep(1)
  end
end

wg.on("killed", function() kills = kills + 1 end)

local function move_on()
  show(has_route and "Following the route" or "Waiting for monsters")
  local _, problem, code = true, nil, "no_route"
  if has_route then _, problem, code = wg.route_next() end
  if code == "route_finished" then wg.stop() end
  assert(code ~= "untrusted_route", problem)
  has_route = code ~= "no_route"
  if not has_route then wg.go_to(home) end
  if code then wg.sleep(2) end
end

local function step()
  local me = wg.me()
  home = home or ("%s %f %f %f"):format(me.cell, table.unpack(me.position))
  local foe = nearest("monster", 30, function(it) return it.guid == attacker or it.target == me.guid and it.distance < 5 end)
  if foe then return fight(foe) end
  if me.free_slots > 0 and me.burden < me.capacity and nearest("corpse", ON_ROUTE, function() return true end) then
    show("Looting")
    return wg.loot() or wg.sleep(1)
  end
  if me.health.current < REST_BELOW * me.health.maximum or me.stamina.current < 5 then
    show("Resting")
    return wg.sleep(2)
  end
  foe = nearest("monster", has_route and ON_ROUTE or OFF_ROUTE, is_fair_game)
  if foe then return fight(foe) end
  move_on()
end

while true do
  if wg.me().ready and not is_paused then
    step()
  else
    show(is_paused and "Paused" or "Waiting")
    wg.sleep(1)
  end
end
