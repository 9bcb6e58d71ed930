-- Buffs whoever sends a tell with "buff" in it, one after another.
-- What they say is only ever looked at: the spells are your own best, whatever they ask for.

local MAX_WAITING = 20
local MAX_TRIES = 5

---@type Event.tell[]
local waiting = {}

wg.on("tell", function(tell)
  if not tell.text:lower():find("buff", 1, true) or #waiting == MAX_WAITING then return end
  for _, earlier in ipairs(waiting) do
    if earlier.guid == tell.guid then return end
  end
  waiting[#waiting + 1] = tell
  if #waiting > 1 then wg.tell(tell.from, ("You are number %d in line."):format(#waiting)) end
end)

---@return table<integer, table>
local function best_spells()
  local best = {}
  for _, spell in ipairs(assert(wg.spells()).spells) do
    local rival = best[spell.category]
    if spell.beneficial and not spell.self_only and spell.duration > 0 and spell.school ~= "Item" then
      best[spell.category] = rival and rival.level >= spell.level and rival or spell
    end
  end
  return best
end

--- Gives what went wrong, if anything did.
---@param guid string
---@return string?
local function buff(guid)
  for _, spell in pairs(best_spells()) do
    for _ = 1, MAX_TRIES do
      while wg.me().mana.current < math.min(spell.mana, wg.me().mana.maximum) do wg.sleep(2) end
      local result, problem = wg.cast(spell.id, guid)
      if not result then return problem end
      if result.outcome ~= "fizzled" then break end
    end
  end
end

while true do
  local next_in_line = waiting[1]
  wg.panel({ next_in_line and ("Buffing %s, with %d waiting"):format(next_in_line.from, #waiting - 1) or "Waiting for a tell" })
  if next_in_line and wg.me().ready then
    local problem = buff(next_in_line.guid)
    -- An answer with "buff" in it would set off another such plugin, for ever.
    wg.tell(next_in_line.from, problem and "I could not finish. Come nearer, and ask again." or "All done.")
    table.remove(waiting, 1)
  else
    wg.sleep(1)
  end
end
