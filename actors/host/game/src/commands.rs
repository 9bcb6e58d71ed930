//! The `@` commands, from a player's chat or from the host's own console.

use types::{MapCoordinates, ObjectId, Position, gate::GateAction, stats::Vital};
use wire::{ChatType, ServerMessage, names};

use crate::{
    advancement,
    creatures::Creatures,
    death,
    effect::{Effect, Moderation},
    fog::{self, ENVIRONS},
    gates::requests::{Requests, build_ahead},
    movement::valid_position,
    placement::To,
    plots,
    purpose::Purpose,
    shard::Shard,
    surroundings::Surroundings,
    teleport,
    thrown::Stones,
};

/// What to tell the caller, which may be nothing.
type Answer = Result<String, String>;

type Run = fn(&mut Commands<'_>, &Call) -> Answer;

/// The parts of the game that commands can reach.
pub(crate) struct Commands<'a> {
    pub(crate) shard: &'a mut Shard,
    pub(crate) around: Surroundings<'a>,
    pub(crate) creatures: &'a mut Creatures,
    pub(crate) stones: &'a mut Stones,
    pub(crate) gate_requests: &'a mut Requests,
}

struct Command {
    name: &'static str,
    arguments: &'static str,
    for_admins: bool,
    help: &'static str,
    run: Run,
}

struct Call<'a> {
    /// `None` at the host's console.
    caller: Option<ObjectId>,
    command: &'static Command,
    arguments: &'a str,
}

const fn anyone(
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
    run: Run,
) -> Command {
    Command { name, arguments, for_admins: false, help, run }
}

const fn admin(
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
    run: Run,
) -> Command {
    Command { name, arguments, for_admins: true, help, run }
}

const GATE_ARGUMENTS: &str = "list | iris ADDRESS open|shut | link ADDRESS | name ADDRESS [NAME] | code ADDRESS [CODE] | camouflage [MATERIAL] \
                              | build [CELL X Y Z FACING] | dial FROM TO | close FROM | break ADDRESS";

#[rustfmt::skip]
static COMMANDS: [Command; 27] = [
    anyone("help", "", "lists these commands", |it, call| it.help(call)),
    anyone("who", "", "lists the players in the world", |it, call| it.who(call)),
    anyone("myloc", "", "tells you where you are", |it, call| it.myloc(call)),
    anyone("at", "", "tells you where you are, as the world's source would say it", |it, call| it.at(call)),
    anyone("dial", "[GATE]", "dials a name or an address from the DHD in reach; with none, closes", |it, call| it.dial(call)),
    anyone("code", "CODE", "sends a code to the iris that you have dialled", |it, call| it.send_code(call)),
    anyone("gate", GATE_ARGUMENTS, "works gates; the last four are for admins", |it, call| it.gate(call)),
    anyone("throw", "", "throws a stone", |it, call| it.throw_stone(call)),
    admin("tele", "42.1N, 33.6E", "teleports you to map coordinates", |it, call| it.tele(call)),
    admin("teleloc", "CELL X Y Z [W X Y Z]", "teleports you to a position", |it, call| it.teleloc(call)),
    admin("telepoi", "PLACE | list", "teleports you to a named place", |it, call| it.telepoi(call)),
    admin("teleto", "PLAYER", "teleports you to a player", |it, call| it.teleto(call)),
    admin("teletome", "PLAYER", "teleports a player to you", |it, call| it.teletome(call)),
    admin("setlbenviron", "[CHANGE] [LANDBLOCK]", "sets or clears fog, or plays a sound", |it, call| it.setlbenviron(call)),
    admin("effect", "TYPE", "plays a script type, such as 0x75, from your effect table", |it, call| it.effect(call)),
    admin("smite", "PLAYER", "kills a player", |it, call| it.smite(call)),
    admin("heal", "[PLAYER]", "restores a player's vitals", |it, call| it.heal(call)),
    admin("ci", "ITEM [COUNT]", "creates an item, by its name in the world's source, in your pack", |it, call| it.create_item(call)),
    admin("addspell", "SPELL", "teaches you a spell, by its name", |it, call| it.add_spell(call)),
    admin("grantxp", "AMOUNT", "gives you experience", |it, call| it.grant_experience(call)),
    admin("recalls", "on|off PLAYER", "lets a player recall, or not, until they log off", |it, call| it.recalls(call)),
    admin("call", "CREATURE", "makes the nearest creature of that name walk to you", |it, call| it.call(call)),
    admin("boot", "PLAYER", "disconnects a player", |it, call| it.boot(call)),
    admin("ban", "NAME[, REASON]", "shuts out a character's account, or an account, for good", |it, call| it.ban(call)),
    admin("unban", "NAME", "lets it in again", |it, call| it.moderate(call, Moderation::Unban(call.arguments.to_owned()))),
    admin("bans", "", "lists the bans", |it, call| it.moderate(call, Moderation::ListBans)),
    admin("broadcast", "TEXT", "tells everyone", |it, call| it.broadcast(call)),
];

/// ACE's names for the same things.
const ALIASES: [(&str, &str); 4] =
    [("acehelp", "help"), ("acecommands", "help"), ("pop", "who"), ("gamecast", "broadcast")];

impl Call<'_> {
    fn body(&self) -> Result<ObjectId, String> {
        self.caller
            .ok_or_else(|| format!("Only a player in the world can use @{}.", self.command.name))
    }

    fn usage(&self) -> String {
        format!("Usage: @{} {}", self.command.name, self.command.arguments)
    }
}

impl Commands<'_> {
    pub(crate) fn run(&mut self, caller: Option<ObjectId>, line: &str) -> Answer {
        let (typed, arguments) = first_word(line.trim().trim_start_matches('@'));
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(typed));
        let name = alias.map_or(typed, |(_, name)| name);
        match COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name)) {
            None => Err(format!("Unknown command @{typed}. Try @help.")),
            Some(command) if !self.may_use(caller, command) => {
                Err(format!("Only an admin can use @{}.", command.name))
            }
            Some(command) => (command.run)(self, &Call { caller, command, arguments }),
        }
    }

    fn may_use(&self, caller: Option<ObjectId>, command: &Command) -> bool {
        !command.for_admins || caller.is_none_or(|id| self.shard.players[&id].is_admin)
    }

    fn named(&self, call: &Call, name: &str) -> Result<ObjectId, String> {
        match self.shard.player_named(name) {
            None if name.is_empty() => Err(call.usage()),
            found => found.ok_or_else(|| format!("No player called {name} is in the world.")),
        }
    }

    fn send_to(&mut self, id: ObjectId, place: Position) -> Answer {
        teleport::begin(self.shard, id, place).map(|()| String::new())
    }

    /// For a position that the world does not vouch for, and so may be in mid-air.
    fn send_anywhere(&mut self, id: ObjectId, place: Position) -> Answer {
        teleport::begin(self.shard, id, place)?;
        self.shard.player_mut(id).may_be_aloft = true;
        Ok(String::new())
    }

    fn help(&mut self, call: &Call) -> Answer {
        let line = |Command { name, arguments, help, .. }: &Command| {
            format!("{}: {help}", format!("@{name} {arguments}").trim_end())
        };
        let usable = COMMANDS.iter().filter(|command| self.may_use(call.caller, command));
        Ok(usable.map(line).collect::<Vec<_>>().join("\n"))
    }

    fn who(&mut self, _: &Call) -> Answer {
        let names: Vec<_> =
            self.shard.players.values().map(|player| player.character.name.as_str()).collect();
        let lines = names.chunks(20).map(|names| format!("\n{}", names.join(", ")));
        Ok(format!("Players in the world: {}{}", names.len(), lines.collect::<String>()))
    }

    fn myloc(&mut self, call: &Call) -> Answer {
        Ok(format!("Your location is: {}", self.shard.objects[call.body()?].position))
    }

    fn at(&mut self, call: &Call) -> Answer {
        let line = plots::describe(&self.shard.content, &self.shard.objects[call.body()?].position);
        line.ok_or_else(|| {
            "This place is in no site, plan, dungeon or realm of a source.".to_owned()
        })
    }

    fn dial(&mut self, call: &Call) -> Answer {
        self.gate_requests.ask_in_chat(
            self.shard,
            call.body()?,
            GateAction::Dial { dhd: None, address: call.arguments.to_owned() },
        );
        Ok(String::new())
    }

    fn send_code(&mut self, call: &Call) -> Answer {
        self.gate_requests.ask_in_chat(
            self.shard,
            call.body()?,
            GateAction::SendCode { code: call.arguments.to_owned() },
        );
        Ok(String::new())
    }

    fn gate(&mut self, call: &Call) -> Answer {
        let here = self.shard.objects[call.body()?].position;
        let words: Vec<_> = call.arguments.split_whitespace().collect();
        let action = match words[..] {
            [] | ["list"] => GateAction::List,
            ["iris", gate, state @ ("open" | "shut")] => {
                GateAction::Iris { gate: gate.into(), shut: state == "shut" }
            }
            ["link", gate] => GateAction::Link { dhd: None, gate: gate.into() },
            ["camouflage"] | ["camouflage", _] => GateAction::Camouflage {
                at: self.around.gates.nearest_base(&here).ok_or("There is no gate here.")?,
                material: words.get(1).map(|&material| material.into()),
            },
            ["name", gate, ref name @ ..] => {
                GateAction::Name { gate: gate.into(), name: name.join(" ") }
            }
            ["code", gate, ref code @ ..] => {
                GateAction::SetCode { gate: gate.into(), code: code.join(" ") }
            }
            ["build"] => build_ahead(&here),
            ["build", ref place @ .., facing] => GateAction::Build {
                origin: position(&place.join(" "))?,
                facing: facing.parse().map_err(|error| format!("{error}."))?,
            },
            ["dial", from, to] => GateAction::DialFrom { from: from.into(), to: to.into() },
            ["close", from] => GateAction::Close { from: from.into() },
            ["break", gate] => GateAction::Demolish { gate: gate.into() },
            _ => return Err(call.usage()),
        };
        self.gate_requests.ask_in_chat(self.shard, call.body()?, action);
        Ok(String::new())
    }

    fn throw_stone(&mut self, call: &Call) -> Answer {
        self.stones.throw(self.shard, &mut self.around, call.body()?).map(|()| String::new())
    }

    /// Takes a position or a place too, since that is what people try.
    fn tele(&mut self, call: &Call) -> Answer {
        if self.place(call.arguments).is_some() {
            self.telepoi(call)
        } else if let Some(coordinates) = MapCoordinates::find_in(call.arguments) {
            let place = coordinates.position().ok_or("That is off the map.")?;
            self.shard.effects.push(Effect::FindGround(call.body()?, place));
            Ok(String::new())
        } else if call.arguments.parse::<Position>().is_ok() {
            self.teleloc(call)
        } else {
            Err(format!(
                "{:?} is neither map coordinates, a position nor a place. {}",
                call.arguments,
                call.usage()
            ))
        }
    }

    fn teleloc(&mut self, call: &Call) -> Answer {
        self.send_anywhere(call.body()?, position(call.arguments)?)
    }

    fn telepoi(&mut self, call: &Call) -> Answer {
        let start = self.shard.content.place("start").is_none().then_some("start");
        let names: Vec<_> =
            self.shard.content.places.keys().map(String::as_str).chain(start).collect();
        let known = format!("Places: {}", names.join(", "));
        match self.place(call.arguments) {
            Some(place) => self.send_to(call.body()?, place),
            None if matches!(call.arguments, "" | "list") => Ok(known),
            None => Err(format!("There is no place called {:?}. {known}", call.arguments)),
        }
    }

    fn place(&self, name: &str) -> Option<Position> {
        self.shard
            .content
            .place(name)
            .copied()
            .or(name.eq_ignore_ascii_case("start").then_some(self.shard.start))
            .or_else(|| Some(self.around.gates.named(name)?.site.at(glam::Vec3::Y * 4.0)))
    }

    fn teleto(&mut self, call: &Call) -> Answer {
        self.send_anywhere(
            call.body()?,
            self.shard.objects[self.named(call, call.arguments)?].position,
        )
    }

    fn teletome(&mut self, call: &Call) -> Answer {
        self.send_anywhere(
            self.named(call, call.arguments)?,
            self.shard.objects[call.body()?].position,
        )
    }

    fn setlbenviron(&mut self, call: &Call) -> Answer {
        let (typed, landblock) = first_word(call.arguments);
        let is_meant = |&&(name, code): &&(&str, u32)| {
            typed.is_empty() || name.eq_ignore_ascii_case(typed) || typed.parse() == Ok(code)
        };
        let Some(&(name, change)) = ENVIRONS.iter().find(is_meant) else {
            return Err(format!(
                "{typed:?} is none of {}.",
                ENVIRONS.map(|(name, _)| name).join(", ")
            ));
        };
        let landblock = match landblock {
            "" => self.shard.objects[call.body()?].position.landblock(),
            typed => typed.parse().map_err(|error| format!("{error}."))?,
        };
        fog::change_environs(self.shard, landblock, change);
        Ok(format!("Landblock {landblock}: {name}."))
    }

    fn effect(&mut self, call: &Call) -> Answer {
        let script_type = match call.arguments.strip_prefix("0x") {
            Some(hex) => u32::from_str_radix(hex, 16),
            None => call.arguments.parse(),
        };
        let (guid, script_type) = (call.body()?, script_type.map_err(|_| call.usage())?);
        self.shard
            .objects
            .broadcast(guid, &ServerMessage::PlayEffect { guid, script_type, intensity: 1.0 });
        Ok(String::new())
    }

    fn smite(&mut self, call: &Call) -> Answer {
        let id = self.named(call, call.arguments)?;
        if death::die(self.shard, id, "angered an admin") {
            Ok(String::new())
        } else {
            Err(format!("{} is dead already, or logging off.", self.shard.objects[id].name()))
        }
    }

    fn heal(&mut self, call: &Call) -> Answer {
        let id = if call.arguments.is_empty() {
            call.body()?
        } else {
            self.named(call, call.arguments)?
        };
        for vital in Vital::ALL {
            self.shard.set_vital(id, vital, self.shard.players[&id].full(vital));
        }
        Ok(format!("{} is healed.", self.shard.objects[id].name()))
    }

    fn create_item(&mut self, call: &Call) -> Answer {
        let (id, name) = (call.body()?, call.arguments.to_lowercase());
        let counted = name
            .rsplit_once(' ')
            .and_then(|(kind, count)| Some((kind.trim(), count.parse().ok()?)));
        let (kind, count) = counted.unwrap_or((&name, 1));
        if self.shard.content.items.get(kind).is_none() {
            let names: Vec<_> = self.shard.content.items.iter().map(|(name, _)| name).collect();
            return Err(format!("There is no item called {kind:?}. Items: {}", names.join(", ")));
        }
        let created = self
            .shard
            .transactions
            .run(|tx| tx.create(kind, count, To::Character(id)).map(|_| Purpose::Sheet(id)));
        created.map(|()| String::new()).map_err(|refusal| refusal.words().to_owned())
    }

    fn add_spell(&mut self, call: &Call) -> Answer {
        let id = call.body()?;
        let spell = self
            .shard
            .info
            .tables
            .spells
            .values()
            .find(|it| it.name.eq_ignore_ascii_case(call.arguments));
        let spell =
            spell.ok_or_else(|| format!("There is no spell called {:?}.", call.arguments))?.key;
        advancement::change_character(self.shard, id, |tx| {
            tx.sheet_mut(id).spells.insert(spell);
            Ok(())
        });
        Ok(String::new())
    }

    fn grant_experience(&mut self, call: &Call) -> Answer {
        let (id, xp) = (call.body()?, call.arguments.parse().map_err(|_| call.usage())?);
        advancement::change_character(self.shard, id, |tx| {
            crate::experience::earn(tx, id, xp);
            Ok(())
        });
        Ok(String::new())
    }

    fn recalls(&mut self, call: &Call) -> Answer {
        let (switch @ ("on" | "off"), name) = first_word(call.arguments) else {
            return Err(call.usage());
        };
        let id = self.named(call, name)?;
        self.shard.player_mut(id).may_recall = switch == "on";
        Ok(format!("Recalls are {switch} for {name}."))
    }

    fn call(&mut self, call: &Call) -> Answer {
        let here = self.shard.objects[call.body()?].position;
        let distance = |id: &ObjectId| self.shard.objects[*id].position.distance_to(&here);
        let near = here
            .landblock()
            .around(1)
            .flat_map(|landblock| self.shard.objects.in_landblock(landblock));
        let named = near.filter(|&id| {
            self.creatures.contains(id)
                && self.shard.objects[id].name().eq_ignore_ascii_case(call.arguments)
        });
        let nearest = named.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let id =
            nearest.ok_or_else(|| format!("No creature called {:?} is near.", call.arguments))?;
        let outcome = if self.creatures.send(self.shard, &mut self.around, id, here) {
            "is coming"
        } else {
            "finds no way to you"
        };
        Ok(format!("{} {outcome}.", self.shard.objects[id].name()))
    }

    fn boot(&mut self, call: &Call) -> Answer {
        let player = self.named(call, call.arguments)?;
        self.shard.effects.push(Effect::Boot { player, reason: "an admin booted you".to_owned() });
        Ok(format!("{} is booted.", self.shard.objects[player].name()))
    }

    fn ban(&mut self, call: &Call) -> Answer {
        let (name, reason) = call.arguments.split_once(',').unwrap_or((call.arguments, ""));
        names::check_text(reason)?;
        self.moderate(
            call,
            Moderation::Ban { name: name.trim().to_owned(), reason: reason.trim().to_owned() },
        )
    }

    fn moderate(&mut self, call: &Call, order: Moderation) -> Answer {
        if call.arguments.is_empty() != call.command.arguments.is_empty() {
            return Err(call.usage());
        }
        self.shard.effects.push(Effect::Moderate(call.caller, order));
        Ok(String::new())
    }

    fn broadcast(&mut self, call: &Call) -> Answer {
        if call.arguments.is_empty() {
            return Err(call.usage());
        }
        names::check_text(call.arguments)?;
        for &player in self.shard.players.keys() {
            self.shard.objects.text(player, ChatType::WORLD, call.arguments);
        }
        Ok(String::new())
    }
}

/// The end of a `@tele`, once the terrain has been read.
pub(crate) fn finish_tele(shard: &mut Shard, id: ObjectId, place: Option<Position>) {
    if shard.players.contains_key(&id) {
        let place = place.ok_or_else(|| "This world has no land there.".to_owned());
        if let Err(refusal) = place.and_then(|place| teleport::begin(shard, id, place)) {
            shard.objects.text(id, ChatType::BROADCAST, refusal);
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(first, rest)| (first, rest.trim()))
}

/// Reads a typed position. Any outdoor cell id of a landblock will do.
fn position(text: &str) -> Result<Position, String> {
    let typed: Position =
        text.parse().map_err(|error| format!("That is not a position: {error}."))?;
    let cell = if typed.cell.is_indoors() { typed.cell } else { typed.landblock().cell(1) };
    valid_position(Position { cell, ..typed }).ok_or_else(|| "That is off the map.".to_owned())
}
