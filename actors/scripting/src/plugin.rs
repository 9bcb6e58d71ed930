//! One plugin: its Lua state while it runs, and how it has fared.

use std::{rc::Rc, time::Duration};

use api::plugins::State;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, chunk::ChunkMode};
use serde_json::Value;
use types::Moment;

use crate::{
    limits::{Limits, TOO_LARGE},
    natives::{self, Link, message},
    source::{Origin, Stamp},
    values::to_lua,
};

pub(crate) struct Plugin {
    pub(crate) link: Rc<Link>,
    pub(crate) stamp: Stamp,
    pub(crate) error: Option<String>,
    /// When its next timer is due, and the kinds of event that it listens for.
    pub(crate) due: Option<Moment>,
    pub(crate) listens_for: Vec<String>,
    machine: Option<Machine>,
}

struct Machine {
    lua: Lua,
    limits: Rc<Limits>,
    file: String,
    globals: Table,
    entries: Table,
}

impl Machine {
    fn new(link: &Rc<Link>, seed: u64) -> mlua::Result<Self> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let name = link.origin.name();
        let file = if link.origin == Origin::Typed { name } else { name + ".lua" };
        let limits = Limits::impose(&lua, file.clone(), link.now.get())?;
        lua.globals().get::<Table>("math")?.get::<Function>("randomseed")?.call::<()>(seed >> 1)?;
        let host = natives::table(&lua, link, &limits)?;
        let globals: Table =
            lua.load(include_str!("sandbox.lua")).set_name("=waygate").call(&host)?;
        let entries =
            lua.load(include_str!("prelude.lua")).set_name("=waygate").call((host, &globals))?;
        Ok(Self { lua, limits, file, globals, entries })
    }

    fn compile(&self, code: &str) -> mlua::Result<Function> {
        let chunk =
            self.lua.load(code).set_name(format!("@{}", self.file)).set_mode(ChunkMode::Text);
        chunk.set_environment(self.globals.clone()).into_function()
    }
}

impl Plugin {
    pub(crate) fn new(link: Link, stamp: Stamp, seed: u64) -> Self {
        let link = Rc::new(link);
        let machine = Machine::new(&link, seed);
        let error = machine.as_ref().err().map(message);
        Self { link, stamp, error, due: None, listens_for: Vec::new(), machine: machine.ok() }
    }

    pub(crate) fn name(&self) -> String {
        self.link.origin.name()
    }

    pub(crate) fn state(&self) -> State {
        match (&self.error, &self.machine) {
            (Some(_), _) => State::Failed,
            (None, Some(_)) => State::Running,
            (None, None) => State::Finished,
        }
    }

    pub(crate) fn start(&mut self, code: &str) {
        self.enter("start", |machine| machine.compile(code));
    }

    /// An expression gives its value. A mistake in the code is the command's, and stops nothing.
    pub(crate) fn evaluate(&mut self, id: u64, code: &str) -> Result<(), String> {
        let Some(machine) = &self.machine else { return Ok(()) };
        let compiled =
            machine.compile(&format!("return {code}")).or_else(|_| machine.compile(code));
        let function = compiled.map_err(|error| message(&error))?;
        self.enter("evaluate", |_| Ok((id, function)));
        Ok(())
    }

    /// Calls one of the prelude's entries.
    pub(crate) fn call(&mut self, entry: &str, arguments: &[Value]) {
        self.enter(entry, |machine| {
            arguments
                .iter()
                .map(|it| to_lua(&machine.lua, it))
                .collect::<mlua::Result<mlua::MultiValue>>()
        });
    }

    fn enter<A: IntoLuaMulti>(
        &mut self,
        entry: &str,
        arguments: impl FnOnce(&Machine) -> mlua::Result<A>,
    ) {
        let Some(machine @ Machine { lua, limits, entries, .. }) = &self.machine else { return };
        limits.enter(self.link.now.get());
        let run = || {
            entries.raw_get::<Function>(entry)?.call::<()>(arguments(machine)?)?;
            entries.raw_get::<Function>("outlook")?.call::<(bool, Option<f64>, Vec<String>)>(())
        };
        let outlook = run().map_err(|error| match message(&error) {
            why if why.ends_with("not enough memory") => limits.placed(lua, TOO_LARGE),
            why => limits.placed(lua, &why),
        });
        match limits.broken().map_or(outlook, Err) {
            Ok((true, due, kinds)) => {
                let due =
                    due.and_then(|seconds| Duration::try_from_secs_f64(seconds.min(1e9)).ok());
                (self.due, self.listens_for) = (due.map(|due| Moment::START + due), kinds);
            }
            ending => self.stop(ending.err()),
        }
    }

    pub(crate) fn stop(&mut self, error: Option<String>) {
        if error.is_some() {
            self.link.panel.take();
        }
        self.link.verbs.take();
        (self.machine, self.error, self.due, self.listens_for) = (None, error, None, Vec::new());
    }
}
