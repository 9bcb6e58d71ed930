//! The functions that the prelude has from Rust. They are all that leads out of a plugin.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
};

use api::{ClientState, Command, Refusal, plugins::Widget, table, views::VIEWS};
use client::party::Party;
use mlua::{
    Error, FromLuaMulti, IntoLuaMulti, Lua, LuaString, Result, Table, Value as LuaValue, Variadic,
};
use serde_json::{Value, json};
use shared::Saved;
use types::{Moment, plain_text};

use crate::{
    Memory,
    commands::FUNCTIONS,
    limits::{Limits, TOO_LARGE, WAIT_COST},
    patterns, permissions,
    source::Origin,
    values::{to_json, to_lua},
};

const MAX_SETTINGS_BYTES: usize = 1 << 20;
const MAX_LINE_CHARACTERS: usize = 500;
const MAX_WIDGETS: usize = 40;
const MAX_VERBS: usize = 32;
/// So that a plugin leaves room for the player's own.
const MAX_COMMANDS: usize = 16;
/// So that it cannot flood the chat, the server or the other characters.
const SPEECH_COST: f64 = 50_000.0;

/// What a plugin has asked the actor for.
pub(crate) enum Request {
    Command(u64, Command),
    Print(String),
    Post {
        to: String,
        value: Value,
    },
    /// The result of a `lua` command.
    Value(u64, std::result::Result<Value, String>),
}

/// What the actor and one plugin's natives share.
pub(crate) struct Link {
    pub(crate) origin: Origin,
    pub(crate) memory: Saved<Memory>,
    pub(crate) party: Party,
    pub(crate) state: RefCell<Arc<ClientState>>,
    pub(crate) now: Cell<Moment>,
    pub(crate) requests: RefCell<Vec<Request>>,
    pub(crate) commands_running: Cell<usize>,
    /// It has begun a follow or a route, which go on after their answers.
    pub(crate) has_errand: Cell<bool>,
    pub(crate) panel: RefCell<Vec<Widget>>,
    pub(crate) verbs: RefCell<Vec<String>>,
    pub(crate) has_saved: Cell<bool>,
}

impl Link {
    pub(crate) fn new(origin: Origin, memory: Saved<Memory>, party: Party) -> Self {
        let (state, now, requests, commands_running, panel, verbs, has_saved) = Default::default();
        Self {
            origin,
            memory,
            party,
            state,
            now,
            requests,
            commands_running,
            has_errand: Cell::default(),
            panel,
            verbs,
            has_saved,
        }
    }

    fn permitted(&self, mut command: Command) -> std::result::Result<Command, Refusal> {
        let is_granted = |permission| {
            self.memory.look(|it| {
                it.permissions.get(&self.origin.key()).is_some_and(|all| all.contains(&permission))
            })
        };
        match permissions::needed(&mut command, &self.state.borrow()) {
            Some(permission) if !is_granted(permission) => {
                Err(Refusal::NotPermitted { plugin: self.origin.name(), permission })
            }
            _ if self.commands_running.get() == MAX_COMMANDS => Err(Refusal::TooManyCommands),
            _ => Ok(command),
        }
    }
}

struct Natives<'a> {
    lua: &'a Lua,
    table: Table,
    link: &'a Rc<Link>,
    limits: &'a Rc<Limits>,
}

impl Natives<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        cost: f64,
        native: impl Fn(&Lua, &Link, &Limits, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let (link, limits) = (Rc::clone(self.link), Rc::clone(self.limits));
        let function = self.lua.create_function(move |lua, arguments| {
            limits.charge(lua, cost)?;
            native(lua, &link, &limits, arguments)
        });
        self.table.set(name, function?)
    }
}

pub(crate) fn table(lua: &Lua, link: &Rc<Link>, limits: &Rc<Limits>) -> Result<Table> {
    let natives = Natives { lua, table: lua.create_table()?, link, limits };
    natives
        .table
        .set("commands", FUNCTIONS.iter().map(|it| it.name.as_str()).collect::<Vec<_>>())?;
    natives.table.set("views", VIEWS.map(|it| it.name))?;
    natives.table.set("kinds", api::Event::KINDS.map(|it| it.0))?;

    add_limits(&natives)?;
    add_play(&natives)?;
    add_own(&natives)?;
    Ok(natives.table)
}

fn add_limits(natives: &Natives) -> Result<()> {
    natives
        .add("charge", 0.0, |lua, _, limits, instructions: f64| limits.charge(lua, instructions))?;
    natives.add("here", 0.0, |lua, _, limits, ()| {
        limits.note_line(lua);
        Ok(())
    })?;
    natives.add("caught", 0.0, |lua, _, limits, error: LuaValue| {
        if message_of(&error).ends_with("not enough memory") {
            limits.stop(lua, TOO_LARGE);
        }
        limits.charge(lua, 0.0)
    })?;
    natives.table.set("placed", {
        let limits = Rc::clone(natives.limits);
        natives.lua.create_function(move |lua, error: LuaValue| {
            Ok(limits.placed(lua, &message_of(&error)))
        })?
    })?;
    natives.add("length", 0.0, |_, _, _, table: Table| match table.metatable() {
        Some(meta) if !meta.raw_get::<LuaValue>("__len")?.is_nil() => {
            Err(Error::runtime("that table has a __len"))
        }
        _ => Ok(table.raw_len()),
    })?;
    natives.add(
        "measure",
        0.0,
        |lua, _, limits, (text, pattern, from, all): (LuaString, LuaString, Option<i64>, bool)| {
            let (text, from) = (text.as_bytes(), from.unwrap_or(1));
            let start = if from < 0 { (text.len() as i64).saturating_add(from) } else { from - 1 };
            let ahead = &text[start.clamp(0, text.len() as i64) as usize..];
            let steps = patterns::steps(ahead, &pattern.as_bytes(), all, limits.left())
                .map_err(Error::runtime)?;
            limits.charge(
                lua,
                steps.map_or(f64::INFINITY, |steps| {
                    (steps as usize + 20 * pattern.as_bytes().len()) as f64
                }),
            )
        },
    )
}

fn add_play(natives: &Natives) -> Result<()> {
    natives.add("now", 0.0, |_, link, _, ()| Ok(link.now.get().seconds()))?;
    natives.add("view", 2000.0, |lua, link, _, (index, argument): (usize, Option<String>)| {
        let view = VIEWS.get(index.wrapping_sub(1)).ok_or(Error::runtime("no such view"))?;
        to_lua(lua, &(view.read)(&link.state.borrow(), link.now.get(), argument.as_deref()))
    })?;
    // It gives the refusal, if the command cannot even be sent.
    natives.add(
        "command",
        WAIT_COST,
        |lua, link, limits, (id, index, arguments): (u64, usize, Variadic<LuaValue>)| {
            let function =
                FUNCTIONS.get(index.wrapping_sub(1)).ok_or(Error::runtime("no such command"))?;
            let arguments =
                arguments.into_iter().take(4).map(to_json).collect::<Result<Vec<_>>>()?;
            match function.command(&arguments).and_then(|command| link.permitted(command)) {
                Ok(command) => {
                    limits.charge(
                        lua,
                        if matches!(command, Command::Chat(_)) { SPEECH_COST } else { 0.0 },
                    )?;
                    if let Command::Navigation(it) = &command {
                        use api::navigation::Command::{Follow, Goto, Halt, WalkRoute};
                        match it {
                            Follow { .. } | WalkRoute => link.has_errand.set(true),
                            Goto(_) | Halt => link.has_errand.set(false),
                            _ => {}
                        }
                    }
                    link.commands_running.update(|count| count + 1);
                    link.requests.borrow_mut().push(Request::Command(id, command));
                    Ok(LuaValue::Nil)
                }
                Err(refusal) => to_lua(lua, &refusal.fields()),
            }
        },
    )?;
    natives.add("characters", 2000.0, |_, link, _, ()| {
        Ok(link.party.members().into_iter().map(|it| it.name).collect::<Vec<_>>())
    })?;
    natives.add("send", SPEECH_COST, |_, link, _, (to, value): (String, LuaValue)| {
        let is_there = to.eq_ignore_ascii_case("all") || link.party.named(&to).is_some();
        link.requests.borrow_mut().push(Request::Post { to, value: to_json(value)? });
        Ok(is_there)
    })
}

fn add_own(natives: &Natives) -> Result<()> {
    natives.add("print", SPEECH_COST, |_, link, _, text: LuaString| {
        link.requests.borrow_mut().push(Request::Print(line(&text.to_string_lossy())));
        Ok(())
    })?;
    natives.add("result", 0.0, |_, link, _, (id, is_ok, value): (u64, bool, LuaValue)| {
        let value = match value {
            error if !is_ok => Err(message_of(&error)),
            LuaValue::Function(_) => Ok(json!("function")),
            value => to_json(value).map_err(|error| message(&error)),
        };
        link.requests.borrow_mut().push(Request::Value(id, value));
        Ok(())
    })?;
    natives.add("load", 2000.0, |lua, link, _, key: String| {
        let saved = link.memory.look(|it| it.settings.get(&link.origin.name())?.get(&key).cloned());
        to_lua(lua, &saved.unwrap_or_default())
    })?;
    natives.add("save", SPEECH_COST, |_, link, _, (key, value): (String, LuaValue)| {
        let value = to_json(value)?;
        link.has_saved.set(true);
        link.memory.change(|memory| {
            let settings = memory.settings.entry(link.origin.name()).or_default();
            let others = settings.iter().filter(|it| *it.0 != key).chain([(&key, &value)]);
            if others.map(|(key, value)| key.len() + value.to_string().len()).sum::<usize>()
                > MAX_SETTINGS_BYTES
            {
                return Err(Error::runtime("a plugin can save 1 MB at most"));
            }
            if value.is_null() {
                settings.remove(&key)
            } else {
                settings.insert(key, value)
            };
            Ok(())
        })
    })?;
    natives.add("panel", 2000.0, |_, link, _, rows: Vec<Table>| {
        let widget = |row: &Table| {
            let text = |key| row.raw_get::<Option<String>>(key).map(|it| it.as_deref().map(line));
            Ok(
                match (
                    text("button")?,
                    row.raw_get::<Option<f32>>("bar")?,
                    text("text")?.unwrap_or_default(),
                ) {
                    (Some(button), ..) => Widget::Button { button },
                    (_, Some(bar), text) => {
                        Widget::Bar { text, bar: if bar > 0.0 { bar.min(1.0) } else { 0.0 } }
                    }
                    (_, None, text) => Widget::Text { text },
                },
            )
        };
        link.panel.replace(rows.iter().take(MAX_WIDGETS).map(widget).collect::<Result<_>>()?);
        Ok(())
    })?;
    natives.add("verb", 0.0, |_, link, _, verb: String| {
        let mut verbs = link.verbs.borrow_mut();
        let is_a_word =
            (1..=24).contains(&verb.len()) && verb.bytes().all(|it| it.is_ascii_lowercase());
        let is_servers = matches!(
            table::read_chat(&format!("/{verb}")),
            Ok(Command::Chat(api::chat::Command::Speak(_)))
        );
        let is_ours =
            !is_servers || table::named(&verb).any(|it| it.scope != table::Scope::Console);
        // A server's commands for passwords and accounts can be typed after a slash too.
        if !is_a_word
            || is_ours
            || verb.contains("pass")
            || verb.contains("account")
            || verbs.len() == MAX_VERBS
        {
            return Err(Error::runtime(format!("/{} cannot be a plugin's command", line(&verb))));
        }
        verbs.push(verb);
        Ok(())
    })
}

fn line(text: &str) -> String {
    plain_text(&text.chars().take(MAX_LINE_CHARACTERS).collect::<String>())
}

/// It calls no metamethod, since it may run where no hook would stop one.
fn message_of(error: &LuaValue) -> String {
    match error {
        LuaValue::String(text) => line(&text.to_string_lossy()),
        LuaValue::Error(error) => message(error),
        other => format!("it raised a {} as an error", other.type_name()),
    }
}

pub(crate) fn message(error: &Error) -> String {
    match error {
        Error::CallbackError { cause, .. } => message(cause),
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
            line(text.split("\nstack traceback").next().unwrap_or(text))
        }
        other => line(&other.to_string()),
    }
}
