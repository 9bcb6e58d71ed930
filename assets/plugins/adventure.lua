-- Plays the sample world's story to its end, and then its side quests, with what any player has:
-- the journal, its marks, and the character's own weapon or wand. It spoils everything.

local FIGHTING_DISTANCE, CASTING_DISTANCE = 22, 16
local PATIENCE = 600 -- Seconds in one stage, after which the story counts as stuck.

local GEAR = { "Ash Hood", "Leather Jerkin", "Silkweave Coat", "Iron Helm", "Forager's Charm", "Tobin's Ring", "Tobin's Bracer" }
local SCROLLS = { "Scroll of Frost Bolt", "Scroll of Flame Bolt II", "Scroll of Heal II", "Scroll of Lightning Bolt" }
local SUPPLIERS = { ["Cinder Pedlar"] = true, Tinker = true, Beachcomber = true }
local COMPONENTS = { "Clay Scarab", "Hedge Sage", "Bitter Root", "Ground Flint", "Ground Coral", "Spring Water",
  "Beech Talisman", "Holly Talisman" }

---@class Calling
---@field weapons string[] Best first.
---@field raises string[]
---@field spells string[]? Best first.
---@type table<string, Calling>
local CALLINGS = {
  sword = { weapons = { "Starfall Blade", "Quenched Sword", "Sword" }, raises = { "Heavy Weapons", "Melee Defense", "health" } },
  bow = { weapons = { "Meridian Bow", "Forge Bow", "Bow" }, raises = { "Missile Weapons", "Melee Defense", "health" } },
  wand = { weapons = { "Wand" }, raises = { "War Magic", "health", "mana" },
    spells = { "Lightning Bolt", "Flame Bolt II", "Frost Bolt", "Force Arc" } },
}

-- What is carried ------------------------------------------------------------------------------

---@param name string
---@return Item?, integer
local function carried(name)
  local found, count = nil, 0
  for _, item in ipairs(wg.items()) do
    if item.name == name then found, count = (found and found.wielded) and found or item, count + item.count end
  end
  return found, count
end

while not wg.me().ready or #wg.items() == 0 do wg.sleep(1) end
local calling = CALLINGS[carried("Bow") and "bow" or carried("Sword") and "sword" or "wand"]

---@param names string[]
local function wield_first(names)
  for _, name in ipairs(names) do
    local item = carried(name)
    if item then return item.wielded or wg.wield(item) end
  end
end

local function arm()
  wield_first(calling.weapons)
  if calling == CALLINGS.bow then wield_first({ "Arrow" }) end
  if calling == CALLINGS.sword then wield_first({ "Round Shield" }) end
end

---@type table<string, boolean>
local tried = {}
local spent_at = 0

--- Wears and reads what is new, and spends experience.
local function improve()
  -- In a fixed order, as in `restock`, so that a seed gives the same run every time.
  for _, name in ipairs(GEAR) do
    if not tried[name] and carried(name) then tried[name] = wg.wield(name) or true end
  end
  for _, name in ipairs(calling.spells and SCROLLS or {}) do
    if not tried[name] and carried(name) then tried[name] = wg.use(name) or true end
  end
  local has_more = wg.me().total_xp > spent_at + 1000
  if has_more then spent_at = wg.me().total_xp end
  while has_more do
    has_more = false
    for _, stat in ipairs(calling.raises) do has_more = wg.raise(stat) and true or has_more end
  end
end

-- What is around -------------------------------------------------------------------------------

---@param kind string?
---@param metres number
---@param fits string|fun(object: Object): boolean A name, or a test.
---@return Object?
local function nearest(kind, metres, fits)
  for _, object in ipairs(wg.objects(kind)) do
    if object.distance > metres then return nil end
    if not object.spent and (fits == object.name or type(fits) == "function" and fits(object)) then return object end
  end
end

local function restock()
  local vendor = nearest("vendor", 25, function(it) return SUPPLIERS[it.name] end)
  local wanted = { { "Health Potion", 4 }, { "Arrow", calling == CALLINGS.bow and 150 or 0 } }
  if calling.spells then
    for _, name in ipairs(COMPONENTS) do table.insert(wanted, { name, 20 }) end
    table.insert(wanted, { "Bronze Scarab", 10 })
    table.insert(wanted, { "Mana Potion", 3 })
  end
  local is_open = false
  for _, want in ipairs(vendor and wanted or {}) do
    local name, count = table.unpack(want)
    local _, held = carried(name)
    if held < count / 2 and wg.me().coins > 200 then
      is_open = is_open or wg.shop(vendor) ~= nil
      wg.buy(name, count - held)
    end
  end
  if is_open then wg.close_shop() end
end

-- Fighting -------------------------------------------------------------------------------------

local is_fighting, must_dodge, casts, attacker = false, false, 0, nil

wg.on("killed", function() casts = 0 end)
wg.on("was_struck", function(blow)
  attacker = blow.guid or attacker
  if not is_fighting then wg.halt() elseif wg.me().health.current < 0.4 * wg.me().health.maximum then wg.disengage() end
end)
wg.on("chat", function(line)
  if line.text:find("ground under you glows", 1, true) then
    must_dodge = true
    wg.disengage()
  end
end)

---@param vital Vital
---@param share number
---@param potion string
local function drink_below(vital, share, potion)
  if vital.current < share * vital.maximum and carried(potion) then wg.use(potion) end
end

--- Runs sideways from the foe, which takes it off the mark.
---@param foe Object
local function dodge(foe)
  local me = wg.me()
  local x, y, z = table.unpack(me.position)
  local east, north = foe.position[1] - x, foe.position[2] - y
  local scale = 7 / math.max(math.sqrt(east ^ 2 + north ^ 2), 0.1)
  must_dodge = false
  wg.go_to(("%s %f %f %f"):format(me.cell, x + north * scale, y - east * scale, z))
end

---@param foe Object
---@return table?
local function cast_at(foe)
  -- So many casts with no kill have a wall in their way.
  local range = casts > 12 and 3 or CASTING_DISTANCE
  if foe.distance > range then
    local cancel = wg.every(0.3, function()
      if nearest("monster", range, function(it) return it.guid == foe.guid end) then wg.halt() end
    end)
    wg.go_to(foe)
    cancel()
  end
  drink_below(wg.me().mana, 0.15, "Mana Potion")
  local known = {}
  for _, spell in ipairs((wg.spells() or { spells = {} }).spells) do known[spell.name] = true end
  casts = casts + 1
  -- The Weaver stands in front of her Lanterns, and Harm has no bolt for her to stop.
  for _, spell in ipairs(foe.name == "Lantern" and { "Harm" } or calling.spells) do
    local result = known[spell] and wg.cast(spell, foe)
    if result then return result end
  end
end

--- One round: it ends when the foe is dead, or something more urgent comes up.
---@param foe Object
local function fight(foe)
  is_fighting = true
  arm()
  drink_below(wg.me().health, 0.45, "Health Potion")
  drink_below(wg.me().stamina, 0.1, "Bread")
  if must_dodge then dodge(foe) end
  local result
  if calling.spells then result = cast_at(foe) else result = wg.attack(foe) end
  if not result and not must_dodge then wg.sleep(0.5) end
  is_fighting = false
end

---@return boolean is_rested
local function rest()
  local me = wg.me()
  if me.health.current < 0.8 * me.health.maximum then
    if not (calling.spells and wg.cast("Heal") or carried("Healing Kit") and wg.use("Healing Kit", me.guid)) then wg.sleep(3) end
  elseif calling.spells and me.mana.current < 0.6 * me.mana.maximum then
    if me.stamina.current < 0.5 * me.stamina.maximum or not wg.cast("Stamina to Mana") then wg.sleep(3) end
  else
    return true
  end
  return false
end

-- The stages. Each is a step that is repeated until the journal moves on. ---------------------

---@alias Step fun(quest: table)

wg.on("question", function() wg.answer("yes") end)

---@param quest table
local function go_to_mark(quest)
  return quest.mark and wg.go_to(("%s %f %f %f"):format(quest.mark.cell, table.unpack(quest.mark.position)))
end

--- Talks to someone or works something, once it is in sight.
---@param name string
---@return Step
local function use(name)
  return function(quest)
    local thing = nearest(nil, 60, function(it) return it.name == name end)
    if not (thing and wg.go_to(thing) and wg.use(thing)) then return go_to_mark(quest) end
    wg.sleep(2)
  end
end

---@param ... string In the order in which to kill them.
---@return Step
local function hunt(...)
  local names = { ... }
  return function(quest)
    for _, name in ipairs(names) do
      local foe = nearest("monster", FIGHTING_DISTANCE, name)
      if foe then return fight(foe) end
    end
    local far = nearest("monster", 60, names[#names])
    if far and calling.spells then return fight(far) end
    return far and wg.go_to(far) or go_to_mark(quest) and wg.sleep(3)
  end
end

--- Hands over what monsters drop, and goes back for any that have been lost.
---@param count integer
---@param item string
---@param person string
---@param monster string
---@param place string
---@return Step
local function bring(count, item, person, monster, place)
  return function(quest)
    if select(2, carried(item)) >= count then return use(person)(quest) end
    if nearest("monster", 60, monster) or wg.go_to(place) then hunt(monster)({}) end
  end
end

--- Comes first in a stage, once.
---@param name string
---@param step Step
---@param place string? Where to look for it, if not at the mark.
---@return Step
local function after_using(name, step, place)
  return function(quest)
    if tried[name] then return step(quest) end
    local thing = nearest(nil, 80, function(it) return it.name == name end)
    if not thing then return place and wg.go_to(place) or go_to_mark(quest) end
    tried[name] = wg.go_to(thing) and wg.use(thing) and true
    wg.sleep(1)
  end
end

local quenched_at = -math.huge

---@type Step
local function quench_and_fight(quest)
  local lever, boss = nearest(nil, 16, function(it) return it.name == "Quench Lever" end), nearest("monster", 25, "Slagheart")
  if not (lever and boss) then return go_to_mark(quest) end
  if wg.now() > quenched_at + 19 then
    is_fighting = true
    if wg.go_to(lever) and wg.use(lever) then quenched_at = wg.now() end
  end
  local cancel = wg.after(quenched_at + 19 - wg.now(), function() wg.disengage() end)
  fight(boss)
  cancel()
end

---@param rings string
---@param step Step? What to do if they are not near.
---@return Step
local function ride(rings, step)
  return function(quest)
    local platform = nearest(nil, 60, function(it) return it.name == rings end)
    if not platform then return (step or go_to_mark)(quest) end
    if wg.go_to(platform) and wg.use(platform) then wg.sleep(4) end
  end
end

---@type Step
local function climb_tower(quest)
  if wg.me().position[3] < quest.mark.position[3] + 6 then return ride("Tower Rings")(quest) end
  after_using("Stargazer's Chest", use("Starlit Tablet"))(quest)
end

---@type Step
local function dial_first_gate()
  local loft = nearest(nil, 8, function(it) return it.name == "Loft Rings" end)
  if loft then return ride("Loft Rings")({}) end
  if not carried("Star Shard") then return wg.go_to("shardlings") and hunt("Shardling")({}) end
  if wg.go_to("Last Shore") and wg.dial("First Gate") then
    wg.sleep(8)
    wg.code("LUNCH")
    wg.sleep(2)
    wg.go_to("First Gate")
  end
end

---@type table<string, table<string, Step>>
local STAGES = {
  ["A Caller at the Gate"] = {
    greet = use("Gatekeeper"), dress = function() wg.wield("Ash Hood") end,
    cross = function() wg.go_to("Ember Reach") end, warden = use("Ash Warden"),
    fight = after_using("Ember Lifestone", hunt("Ash Rat")), loot = hunt("Ash Rat"),
    embers = bring(3, "Ember", "Ash Warden", "Ash Rat", "ash-rats"),
    cast = function() return wg.cast("Ash Ward") or use("Ash Warden")({}) end,
  },
  ["The Cold Forge"] = {
    sword = arm, bow = arm, enter = use("The Cold Forge"),
    key = after_using("Bellows Lever", hunt("Imp Foreman"), "bellows"), boss = quench_and_fight,
    tablet = after_using("Forge Rack", use("Scorched Tablet")), report = use("Ash Warden"),
  },
  ["The Hollow"] = {
    forager = use("Forager"), glowcaps = after_using("Glade Lifestone", hunt("Glow Slime")),
    key = bring(3, "Glowcap", "Forager", "Glow Slime", "slimes"),
    enter = use("The Hollow"), sluice = use("Sluice Lever"), boss = hunt("Lantern", "The Weaver"),
    tablet = after_using("Wrapped Bundle", use("Mossy Tablet")), report = use("Forager"),
  },
  ["Oriel's Workshop"] = {
    librarian = use("Librarian"), tomb = use("Old Librarian's Tomb"), crystal = use("Librarian"),
    rings = ride("Library Rings"), ["first lever"] = use("Dawn Lever"),
    ["second lever"] = use("Dusk Lever"), diary = use("Oriel's Diary"), key = after_using("Oriel's Trunk", use("Tool Shelf")),
    chevron = use("Chevron Mount"), confront = ride("Workshop Rings", use("Gatekeeper")),
  },
  ["The Last Shore"] = {
    stargazer = use("Stargazer"), shards = after_using("Shore Lifestone", hunt("Shardling")),
    power = bring(2, "Star Shard", "Stargazer", "Shardling", "shardlings"), tablet = climb_tower,
  },
  ["The Ninth Chevron"] = {
    cross = dial_first_gate, oriel = after_using("Oriel's Lifestone", use("Oriel")),
    custodians = hunt("Custodian"), boss = hunt("The Sentinel"), freed = use("Oriel"), home = use("Gatekeeper"),
  },
  ["A Gate of Your Own"] = { plant = function() return wg.go_to("south-road") and wg.use("Gate Seed") end },
  ["Slag Iron"] = { deliver = bring(3, "Slag Iron", "Smith", "Imp Foreman", "foreman") },
  ["Rats on the South Road"] = { rats = hunt("Rat"), reward = use("Innkeeper") },
  ["The High Tarn"] = { read = function() return wg.use("Walks in the Hills") and wg.close_book() end },
  ["Five Sheep"] = { hunt = hunt("Greymuzzle"), reward = use("Shepherd") },
  ["The Last Fare"] = { deliver = use("Stargazer"), reply = use("Ferrywoman") },
}
local ORDER = { "A Caller at the Gate", "The Cold Forge", "The Hollow", "Oriel's Workshop", "The Last Shore",
  "The Ninth Chevron", "A Gate of Your Own",
  "Slag Iron", "Rats on the South Road", "The High Tarn", "Five Sheep", "The Last Fare" }
local OFFERS = { ["Rats on the South Road"] = "Innkeeper", ["Five Sheep"] = "Shepherd", ["The Last Fare"] = "Ferrywoman" }
local HOMES = { Innkeeper = "inn-inside", Shepherd = "farm", Ferrywoman = "harbour" }

---@param name string
---@return table?
local function journal(name)
  for _, quest in ipairs((wg.quests() or { quests = {} }).quests) do
    if quest.name == name then return quest end
  end
end

---@param name string
---@param quest table?
local function step(name, quest)
  local me = wg.me()
  local function is_attacking(it) return it.guid == attacker or it.target == me.guid and it.distance < 6 end
  local foe = nearest("monster", FIGHTING_DISTANCE, is_attacking)
  local is_boss = foe and (foe.name == "Slagheart" or foe.name == "The Weaver") and quest and quest.stage == "boss"
  if foe and not is_boss then return fight(foe) end
  if not foe then
    local corpse = nearest("corpse", FIGHTING_DISTANCE, function(it) return not tried[it.guid] end)
    if corpse then
      tried[corpse.guid] = true
      return wg.go_to(corpse) and wg.loot()
    end
    improve()
    if not rest() then return end
    restock()
  end
  if quest then return (STAGES[name][quest.stage] or go_to_mark)(quest) end
  local person = OFFERS[name]
  if person and wg.go_to(HOMES[person]) then use(person)({}) end
end

local started = wg.now()
for _, name in ipairs(ORDER) do
  local stage, since = nil, wg.now()
  repeat
    local quest = journal(name)
    if quest and quest.done then break end
    if quest and quest.stage ~= stage then stage, since = quest.stage, wg.now() end
    assert(wg.now() < since + PATIENCE, ("stuck in %s, at %s"):format(name, stage))
    wg.panel({ name, stage or "" })
    if wg.me().ready and wg.me().health.current > 0 then step(name, quest) end
    wg.sleep(0.2)
  until false
  print(("%s: done after %.1f minutes, at level %d"):format(name, (wg.now() - started) / 60, wg.me().level))
end
wg.stop()
