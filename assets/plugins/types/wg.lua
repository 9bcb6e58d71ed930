---@meta
-- Made by `waygate plugin types`.

--- A name, a guid, or a row that has a guid.
---@alias Named string|integer|{ guid: string }

---@alias EventKind
---| "chat"
---| "tell"
---| "entered_world"
---| "arrived"
---| "left_world"
---| "disconnected"
---| "died"
---| "struck"
---| "was_struck"
---| "killed"
---| "spell_learned"
---| "enchantment_ended"
---| "item_gained"
---| "item_lost"
---| "wielded"
---| "container_opened"
---| "shop_opened"
---| "trade_opened"
---| "trade_completed"
---| "trade_closed"
---| "question"
---| "notice"
---| "level_gained"
---| "title_gained"
---| "contract_changed"
---| "quest_changed"
---| "narrated"
---| "reached"
---| "looted"
---| "sold"
---| "stuck"
---| "message"

---@class Vital
---@field current integer
---@field maximum integer

---@class Me
---@field guid string?
---@field name string?
---@field ready boolean
---@field level integer
---@field total_xp integer
---@field health Vital
---@field stamina Vital
---@field mana Vital
---@field coins integer
---@field burden integer
---@field capacity integer
---@field free_slots integer
---@field cell string?
---@field position number[]?
---@field target string?

---@class Object
---@field guid string
---@field name string
---@field kind string
---@field distance number
---@field spent boolean
---@field target string?
---@field cell string
---@field position number[]

---@class Item
---@field guid string
---@field name string
---@field count integer
---@field value integer
---@field wielded boolean
---@field caster boolean

---@class Enchantment
---@field spell integer
---@field name string
---@field beneficial boolean
---@field seconds_left number?

---@class Event.chat
---@field kind "chat"
---@field channel string
---@field text string

---@class Event.tell
---@field kind "tell"
---@field from string
---@field guid string
---@field text string

---@class Event.entered_world
---@field kind "entered_world"
---@field guid string

---@class Event.arrived
---@field kind "arrived"
---@field cell string?

---@class Event.left_world
---@field kind "left_world"

---@class Event.disconnected
---@field kind "disconnected"
---@field reason string
---@field retrying boolean

---@class Event.died
---@field kind "died"

---@class Event.struck
---@field kind "struck"
---@field guid string?
---@field name string
---@field damage integer?
---@field critical boolean

---@class Event.was_struck
---@field kind "was_struck"
---@field guid string?
---@field name string
---@field damage integer?
---@field critical boolean

---@class Event.killed
---@field kind "killed"
---@field text string

---@class Event.spell_learned
---@field kind "spell_learned"
---@field spell integer
---@field name string

---@class Event.enchantment_ended
---@field kind "enchantment_ended"
---@field spell integer
---@field name string

---@class Event.item_gained
---@field kind "item_gained"
---@field guid string
---@field name string
---@field count integer

---@class Event.item_lost
---@field kind "item_lost"
---@field guid string
---@field name string
---@field count integer

---@class Event.wielded
---@field kind "wielded"
---@field guid string
---@field name string

---@class Event.container_opened
---@field kind "container_opened"
---@field guid string
---@field name string

---@class Event.shop_opened
---@field kind "shop_opened"
---@field guid string
---@field name string

---@class Event.trade_opened
---@field kind "trade_opened"
---@field guid string
---@field name string

---@class Event.trade_completed
---@field kind "trade_completed"

---@class Event.trade_closed
---@field kind "trade_closed"

---@class Event.question
---@field kind "question"
---@field text string

---@class Event.notice
---@field kind "notice"
---@field text string

---@class Event.level_gained
---@field kind "level_gained"
---@field level integer

---@class Event.title_gained
---@field kind "title_gained"
---@field name string

---@class Event.contract_changed
---@field kind "contract_changed"
---@field name string
---@field stage integer

---@class Event.quest_changed
---@field kind "quest_changed"
---@field name string
---@field stage string
---@field done boolean

---@class Event.narrated
---@field kind "narrated"
---@field text string

---@class Event.reached
---@field kind "reached"
---@field name string
---@field realm string?

---@class Event.looted
---@field kind "looted"
---@field name string
---@field count integer
---@field rule string?
---@field action string

---@class Event.sold
---@field kind "sold"
---@field name string
---@field count integer

---@class Event.stuck
---@field kind "stuck"
---@field cell string
---@field position number[]

---@class Event.message
---@field kind "message"
---@field from string
---@field value any

wg = {}

--- Let this task wait, on the game's clock.
---@param seconds number
function wg.sleep(seconds) end

--- Seconds on that clock.
---@return number
function wg.now() end

--- Start another task at once. This one goes on when that waits.
---@param run function
---@param ... any
function wg.spawn(run, ...) end

--- Start a task later. The function that it gives cancels that.
---@param seconds number
---@param run function
---@return function
function wg.after(seconds, run) end

--- The same, again and again.
---@param seconds number
---@param run function
---@return function
function wg.every(seconds, run) end

--- Start a task for each event of this kind, and pass it the event.
---@param kind EventKind
---@param run function
---@overload fun(kind: "chat", run: fun(event: Event.chat))
---@overload fun(kind: "tell", run: fun(event: Event.tell))
---@overload fun(kind: "entered_world", run: fun(event: Event.entered_world))
---@overload fun(kind: "arrived", run: fun(event: Event.arrived))
---@overload fun(kind: "left_world", run: fun(event: Event.left_world))
---@overload fun(kind: "disconnected", run: fun(event: Event.disconnected))
---@overload fun(kind: "died", run: fun(event: Event.died))
---@overload fun(kind: "struck", run: fun(event: Event.struck))
---@overload fun(kind: "was_struck", run: fun(event: Event.was_struck))
---@overload fun(kind: "killed", run: fun(event: Event.killed))
---@overload fun(kind: "spell_learned", run: fun(event: Event.spell_learned))
---@overload fun(kind: "enchantment_ended", run: fun(event: Event.enchantment_ended))
---@overload fun(kind: "item_gained", run: fun(event: Event.item_gained))
---@overload fun(kind: "item_lost", run: fun(event: Event.item_lost))
---@overload fun(kind: "wielded", run: fun(event: Event.wielded))
---@overload fun(kind: "container_opened", run: fun(event: Event.container_opened))
---@overload fun(kind: "shop_opened", run: fun(event: Event.shop_opened))
---@overload fun(kind: "trade_opened", run: fun(event: Event.trade_opened))
---@overload fun(kind: "trade_completed", run: fun(event: Event.trade_completed))
---@overload fun(kind: "trade_closed", run: fun(event: Event.trade_closed))
---@overload fun(kind: "question", run: fun(event: Event.question))
---@overload fun(kind: "notice", run: fun(event: Event.notice))
---@overload fun(kind: "level_gained", run: fun(event: Event.level_gained))
---@overload fun(kind: "title_gained", run: fun(event: Event.title_gained))
---@overload fun(kind: "contract_changed", run: fun(event: Event.contract_changed))
---@overload fun(kind: "quest_changed", run: fun(event: Event.quest_changed))
---@overload fun(kind: "narrated", run: fun(event: Event.narrated))
---@overload fun(kind: "reached", run: fun(event: Event.reached))
---@overload fun(kind: "looted", run: fun(event: Event.looted))
---@overload fun(kind: "sold", run: fun(event: Event.sold))
---@overload fun(kind: "stuck", run: fun(event: Event.stuck))
---@overload fun(kind: "message", run: fun(event: Event.message))
function wg.on(kind, run) end

--- Wait for the next event of this kind. It gives nil if the time runs out.
---@param kind EventKind
---@param seconds number?
---@return table?
function wg.wait(kind, seconds) end

--- Add a slash command, whose task gets the rest of the line.
---@param verb string
---@param run function
function wg.command(verb, run) end

--- Show a panel, or none. A row is text, `{ text =, bar = }` or `{ button =, run = }`.
---@param rows table?
function wg.panel(rows) end

--- Keep a value for this plugin and account. Nil forgets it.
---@param key string
---@param value any
function wg.save(key, value) end

--- A value that was kept.
---@param key string
---@return any
function wg.load(key) end

--- The names of the characters that this program is playing.
---@return string[]
function wg.characters() end

--- Give a `message` event to this plugin on one of them, or on `all`.
---@param character string
---@param value any
---@return boolean
function wg.send(character, value) end

--- End the plugin, with all its tasks.
function wg.stop() end

--- The character at a glance.
---@return Me
function wg.me() end

--- What is in sight, nearest first: all of it, or one `kind`, as the console's `objects` names them.
---@param kind string?
---@return Object[]
function wg.objects(kind) end

--- What is carried and wielded.
---@return Item[]
function wg.items() end

--- The spells on the character.
---@return Enchantment[]
function wg.enchantments() end

--- Everything that the console's `state` gives.
---@return table
function wg.state() end

--- Use the nearest thing of that name, walking there first.
---@param name Named
---@param on Named?
---@return table? result, string? error, string? code
function wg.use(name, on) end

--- Select something, or nothing.
---@param name Named?
---@return table? result, string? error, string? code
function wg.select(name) end

--- Pick it up, from the ground or the open container.
---@param item Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.get(item, count) end

--- Put it on the ground.
---@param item Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.drop(item, count) end

--- Hand it to a player or a townsperson.
---@param item Named
---@param name Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.give(item, name, count) end

--- Move it to a pack, `main pack` or a chest.
---@param item Named
---@param pack Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.put(item, pack, count) end

--- Make a new stack of so many.
---@param item Named
---@param count integer
---@return table? result, string? error, string? code
function wg.split(item, count) end

--- Move as many as fit onto another stack.
---@param item Named
---@param into Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.merge(item, into, count) end

--- Wear or hold it, taking off what is in the way.
---@param item Named
---@return table? result, string? error, string? code
function wg.wield(item) end

--- Take it off.
---@param item Named
---@return table? result, string? error, string? code
function wg.unwield(item) end

--- Break items, with commas between them, into their materials.
---@param items Named[]
---@return table? result, string? error, string? code
function wg.salvage(items) end

--- Close the open chest or corpse.
---@return table? result, string? error, string? code
function wg.close_container() end

--- Take what the loot profile wants, or all, from the open container or the nearest corpse.
---@return table? result, string? error, string? code
function wg.loot() end

--- Which rule of the loot profile takes it, and what for.
---@param item Named
---@return table? result, string? error, string? code
function wg.judge(item) end

--- Appraise an item, a ware, a creature or a player.
---@param name Named
---@return table? result, string? error, string? code
function wg.examine(name) end

--- Put the appraisal away.
---@return table? result, string? error, string? code
function wg.close_appraisal() end

--- Read a book or a sign.
---@param name Named
---@return table? result, string? error, string? code
function wg.read(name) end

--- Stop reading.
---@return table? result, string? error, string? code
function wg.close_book() end

--- See a vendor's stock; with no name, the nearest's.
---@param name Named?
---@return table? result, string? error, string? code
function wg.shop(name) end

--- Buy from the vendor; commas separate several things.
---@param item Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.buy(item, count) end

--- Sell it, or a pack's contents; commas separate several.
---@param item Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.sell(item, count) end

--- Leave the vendor.
---@return table? result, string? error, string? code
function wg.close_shop() end

--- Open a secure trade with a player.
---@param name Named
---@return table? result, string? error, string? code
function wg.barter(name) end

--- Add it to your side of the trade.
---@param item Named
---@param count integer?
---@return table? result, string? error, string? code
function wg.offer(item, count) end

--- Agree to the trade as it stands.
---@return table? result, string? error, string? code
function wg.accept() end

--- Take back your agreement.
---@return table? result, string? error, string? code
function wg.decline() end

--- Empty both sides of the trade.
---@return table? result, string? error, string? code
function wg.withdraw() end

--- End the trade.
---@return table? result, string? error, string? code
function wg.close_trade() end

--- Spend experience on an attribute, a vital or a skill.
---@param stat Named
---@param ranks integer?
---@return table? result, string? error, string? code
function wg.raise(stat, ranks) end

--- Spend skill credits.
---@param skill Named
---@return table? result, string? error, string? code
function wg.train(skill) end

--- Show one of your titles.
---@param name Named
---@return table? result, string? error, string? code
function wg.title(name) end

--- Give up a contract.
---@param contract Named
---@return table? result, string? error, string? code
function wg.abandon(contract) end

--- Fight with what you wield, until one side dies or you lose it.
---@param name Named?
---@return table? result, string? error, string? code
function wg.attack(name) end

--- Stop attacking.
---@return table? result, string? error, string? code
function wg.disengage() end

--- Take up your weapon's stance, or stand at peace.
---@param choice boolean
---@return table? result, string? error, string? code
function wg.stance(choice) end

--- Set the power bar, from 0 (quick) to 1 (hard).
---@param share number
---@return table? result, string? error, string? code
function wg.power(share) end

--- Choose the height of your attacks.
---@param choice "high"|"middle"|"low"
---@return table? result, string? error, string? code
function wg.aim(choice) end

--- Cast a spell, taking up a wand first.
---@param spell Named
---@param name Named?
---@return table? result, string? error, string? code
function wg.cast(spell, name) end

--- The spells that you know.
---@return table? result, string? error, string? code
function wg.spells() end

--- Take a spell out of your spellbook for good.
---@param spell Named
---@return table? result, string? error, string? code
function wg.forget(spell) end

--- Add a spell to one of the eight spell bars.
---@param bar integer
---@param spell Named
---@return table? result, string? error, string? code
function wg.pin(bar, spell) end

--- Take it off again.
---@param bar integer
---@param spell Named
---@return table? result, string? error, string? code
function wg.unpin(bar, spell) end

--- Say how many of a component `fillcomps` buys up to.
---@param count integer
---@param component Named
---@return table? result, string? error, string? code
function wg.keep(count, component) end

--- Buy the components that you lack, from the open shop or the nearest.
---@return table? result, string? error, string? code
function wg.fillcomps() end

--- Found a fellowship that shares experience.
---@param name Named
---@return table? result, string? error, string? code
function wg.fellowship_create(name) end

--- Ask a player into your fellowship, founding one if need be.
---@param name Named
---@return table? result, string? error, string? code
function wg.recruit(name) end

--- Send a fellow away.
---@param name Named
---@return table? result, string? error, string? code
function wg.fellowship_dismiss(name) end

--- Hand over the lead.
---@param name Named
---@return table? result, string? error, string? code
function wg.fellowship_leader(name) end

--- Let any fellow recruit.
---@param choice boolean
---@return table? result, string? error, string? code
function wg.fellowship_open(choice) end

--- Leave it.
---@return table? result, string? error, string? code
function wg.fellowship_quit() end

--- End it for everyone.
---@return table? result, string? error, string? code
function wg.fellowship_disband() end

--- Swear allegiance to a player, walking there first.
---@param name Named
---@return table? result, string? error, string? code
function wg.swear(name) end

--- Break with your patron, or with a vassal.
---@param name Named
---@return table? result, string? error, string? code
function wg.renounce(name) end

--- Your monarch, patron and vassals.
---@return table? result, string? error, string? code
function wg.lineage() end

--- Set one of the options that the server keeps.
---@param option Named
---@param choice boolean
---@return table? result, string? error, string? code
function wg.option(option, choice) end

--- Put an item on the quick bar, or empty the slot.
---@param slot integer
---@param item Named?
---@return table? result, string? error, string? code
function wg.shortcut(slot, item) end

--- Use what is in a slot of the quick bar.
---@param slot integer
---@return table? result, string? error, string? code
function wg.quick(slot) end

--- Your quests, and how far each has got.
---@return table? result, string? error, string? code
function wg.quests() end

--- Answer the oldest open question.
---@param choice boolean
---@return table? result, string? error, string? code
function wg.answer(choice) end

--- Put away the oldest notice.
---@return table? result, string? error, string? code
function wg.close_notice() end

--- Open or close a panel.
---@param choice "inventory"|"character"|"journal"|"salvage"|"spellbook"|"components"|"fellowship"|"allegiance"|"friends"
---@param value boolean
---@return table? result, string? error, string? code
function wg.game_panel(choice, value) end

--- Find a way to a place, a thing, map coordinates or CELL X Y Z, and walk it.
---@param place Named
---@return table? result, string? error, string? code
function wg.go_to(place) end

--- The named places of a waygate host's world.
---@return table? result, string? error, string? code
function wg.places() end

--- Stay with someone, through doors, portals and gates.
---@param name Named
---@return table? result, string? error, string? code
function wg.follow(name) end

--- Follow someone, and attack what they attack.
---@param name Named
---@return table? result, string? error, string? code
function wg.assist(name) end

--- Stop going, following or walking a route.
---@return table? result, string? error, string? code
function wg.halt() end

--- Follow the loaded route.
---@return table? result, string? error, string? code
function wg.route_walk() end

--- Do the loaded route's next waypoint.
---@return table? result, string? error, string? code
function wg.route_next() end

--- The gates that you know of, and how many tickets are held.
---@return table? result, string? error, string? code
function wg.gates() end

--- Dial a gate, by its name or its address, from the DHD in reach.
---@param gate Named
---@return table? result, string? error, string? code
function wg.dial(gate) end

--- End the connection at the DHD in reach.
---@return table? result, string? error, string? code
function wg.hangup() end

--- Send a code to the iris that you have dialled.
---@param code Named
---@return table? result, string? error, string? code
function wg.code(code) end

--- Speak to those nearby. It cannot begin with @ or /.
---@param text string
---@return table? result, string? error, string? code
function wg.say(text) end

--- Speak to one player.
---@param name Named
---@param text string
---@return table? result, string? error, string? code
function wg.tell(name, text) end

--- Act something out.
---@param text string
---@return table? result, string? error, string? code
function wg.emote(text) end

--- Speak to your fellowship.
---@param text string
---@return table? result, string? error, string? code
function wg.fellowship_say(text) end

--- Recall to your lifestone.
---@return table? result, string? error, string? code
function wg.recall() end

--- Turn at once; 0 is north and 90 east.
---@param heading number
---@return table? result, string? error, string? code
function wg.face(heading) end

--- Jump with a power from 0 to 1.
---@param power number
---@return table? result, string? error, string? code
function wg.jump(power) end
