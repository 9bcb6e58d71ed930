-- At the nearest vendor, sells what the loot profile says to sell, and buys what you are short of.
-- `/stock 20 Health Potion` says how many to keep, and `/restock` goes. Selling needs
-- `plugin allow restock sell`.

---@type table<string, integer>
local wanted = wg.load("wanted") or {}

local function sell()
  for _, item in ipairs(wg.items()) do
    local verdict = not item.wielded and wg.judge(item)
    if verdict and verdict.action == "sell" then
      local deal, problem, code = wg.sell(item)
      print(deal and ("Sold %s for %d."):format(item.name, deal.price) or problem)
      if code == "not_permitted" then return end
    end
  end
end

local function buy()
  for name, count in pairs(wanted) do
    for _, item in ipairs(wg.items()) do
      if item.name:lower() == name then count = count - item.count end
    end
    if count > 0 then
      local deal, problem = wg.buy(name, count)
      print(deal and ("Bought %d %s for %d."):format(count, name, deal.price) or problem)
    end
  end
end

local function restock()
  local shop, problem = wg.shop()
  if not shop then return print(problem) end
  sell()
  buy()
  wg.close_shop()
  print("Done.")
end

wg.command("restock", restock)
wg.command("stock", function(text)
  local count, name = text:match("^(%d+)%s+(.+)$")
  if not name then return print("Say /stock COUNT ITEM.") end
  wanted[name:lower()] = tonumber(count) > 0 and math.tointeger(count) or nil
  wg.save("wanted", wanted)
end)
wg.panel({ { button = "Sell and restock", run = restock } })
