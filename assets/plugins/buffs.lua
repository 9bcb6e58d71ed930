-- Keeps you buffed: casts the best spell of each kind that you know, again before it ends.

local RECAST_SECONDS = 60

--- Of two that are as strong, the one that is only for yourself costs less.
---@param spell table
---@return number
local function rank(spell)
  return spell.level + (spell.self_only and 0.5 or 0)
end

--- The best lasting spell of each category that can be cast on yourself.
---@return table[]
local function best_spells()
  local best, list = {}, {}
  for _, spell in ipairs(assert(wg.spells()).spells) do
    local rival = best[spell.category]
    local is_a_buff = spell.beneficial and spell.duration > 0 and (spell.self_only or spell.school ~= "Item")
    if is_a_buff and (not rival or rank(spell) > rank(rival)) then
      best[spell.category] = spell
    end
  end
  for _, spell in pairs(best) do list[#list + 1] = spell end
  table.sort(list, function(a, b) return a.id < b.id end)
  return list
end

---@param spell table
---@return number
local function seconds_left(spell)
  for _, enchantment in ipairs(wg.enchantments()) do
    if enchantment.spell == spell.id then return enchantment.seconds_left or math.huge end
  end
  return 0
end

---@return Item[]
local function wielded()
  local items = {}
  for _, item in ipairs(wg.items()) do
    if item.wielded then items[#items + 1] = item end
  end
  return items
end

local function renew()
  local rows, before, has_cast = {}, wielded(), false
  for _, spell in ipairs(best_spells()) do
    local me = wg.me()
    if seconds_left(spell) < RECAST_SECONDS and me.mana.current >= spell.mana and not me.target then
      local _, problem = wg.cast(spell.id, me)
      has_cast = true
      rows[#rows + 1] = problem
    end
    rows[#rows + 1] = { text = spell.name, bar = seconds_left(spell) / spell.duration }
  end
  -- Casting takes up a wand, so whatever it took the place of goes back.
  if has_cast then
    for _, item in ipairs(before) do
      if not item.caster then wg.wield(item) end
    end
  end
  wg.panel(#rows > 0 and rows or { "You know no spell that lasts." })
end

while true do
  if wg.me().ready then renew() end
  wg.sleep(10)
end
