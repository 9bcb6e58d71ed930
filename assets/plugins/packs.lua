-- `/find WORD` searches the packs of all your characters: those that are playing with this plugin
-- loaded (`as all plugin load packs`), and those of their accounts as they were last seen.

--- Notes this character's things, and gives those of its whole account.
---@return table<string, string[]>
local function account_packs()
  local packs, me, names = wg.load("packs") or {}, wg.me(), {}
  for index, item in ipairs(wg.items()) do
    names[index] = item.count > 1 and ("%s (%d)"):format(item.name, item.count) or item.name
  end
  table.sort(names)
  if me.ready and table.concat(names, "\n") ~= table.concat(packs[me.name] or {}, "\n") then
    packs[me.name] = names
    wg.save("packs", packs)
  end
  return packs
end

wg.on("message", function(message)
  local word, found = message.value.word, message.value.found
  for _, line in ipairs(found or {}) do print(line) end
  if not word then return end
  found = {}
  for character, names in pairs(account_packs()) do
    for _, name in ipairs(names) do
      if name:lower():find(word, 1, true) and #found < 20 then found[#found + 1] = character .. ": " .. name end
    end
  end
  wg.send(message.from, { found = found })
end)

wg.command("find", function(text) wg.send("all", { word = text:lower() }) end)
wg.every(30, account_packs)
account_packs()
