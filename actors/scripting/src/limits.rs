//! How much a plugin may do. Once it has gone past a limit, every instruction fails.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use mlua::{HookTriggers, Lua, VmState};
use types::Moment;

pub(crate) const MAX_MEMORY: usize = 32 << 20;
/// Instructions for each second of the game's clock. It can save up two seconds' worth.
const RATE: f64 = 5e6;
/// What it costs to wait, so that a loop of commands cannot stop a simulation's clock.
pub(crate) const WAIT_COST: f64 = 5e3;
const HOOK_EVERY: u32 = 64;
/// An instruction can copy megabytes, so counting them is not enough. This is the one use of a real
/// clock, and only a plugin that is being stopped depends on it.
const MAX_REAL_TIME: Duration = Duration::from_secs(3);
const TOO_LONG: &str = "it ran too long without waiting";
pub(crate) const TOO_LARGE: &str = "it ran out of memory";

pub(crate) struct Limits {
    /// Its chunks' name, which is how its own lines are told from the prelude's.
    file: String,
    instructions_left: Cell<f64>,
    refilled: Cell<Moment>,
    entered: Cell<Instant>,
    /// Where it was last seen running. Lua gives no place for a lack of memory.
    line: Cell<usize>,
    broken: RefCell<Option<String>>,
}

impl Limits {
    pub(crate) fn impose(lua: &Lua, file: String, now: Moment) -> mlua::Result<Rc<Self>> {
        let limits = Rc::new(Self {
            file,
            instructions_left: Cell::new(2.0 * RATE),
            refilled: Cell::new(now),
            entered: Cell::new(Instant::now()),
            line: Cell::new(1),
            broken: RefCell::default(),
        });
        lua.set_memory_limit(MAX_MEMORY)?;
        let hooked = Rc::clone(&limits);
        lua.set_global_hook(
            HookTriggers::new().every_nth_instruction(HOOK_EVERY),
            move |lua, debug| {
                if let Some(line) = hooked.own_line(debug) {
                    hooked.line.set(line);
                }
                hooked.charge(lua, HOOK_EVERY.into()).map(|()| VmState::Continue)
            },
        )?;
        Ok(limits)
    }

    pub(crate) fn enter(&self, now: Moment) {
        let earned = (now - self.refilled.replace(now)).as_secs_f64() * RATE;
        self.instructions_left.update(|left| (left + earned).min(2.0 * RATE));
        self.entered.set(Instant::now());
    }

    pub(crate) fn left(&self) -> u64 {
        self.instructions_left.get() as u64
    }

    pub(crate) fn charge(&self, lua: &Lua, instructions: f64) -> mlua::Result<()> {
        self.instructions_left.update(|left| left - instructions.max(0.0));
        if self.instructions_left.get() < 0.0 || self.entered.get().elapsed() > MAX_REAL_TIME {
            self.stop(lua, TOO_LONG);
        }
        self.broken().map_or(Ok(()), |why| Err(mlua::Error::runtime(why)))
    }

    pub(crate) fn stop(&self, lua: &Lua, why: &str) {
        if self.broken().is_none() {
            self.broken.replace(Some(self.placed(lua, why)));
        }
    }

    pub(crate) fn broken(&self) -> Option<String> {
        self.broken.borrow().clone()
    }

    /// A message with the plugin's file and line before it, unless it has them already.
    pub(crate) fn placed(&self, lua: &Lua, message: &str) -> String {
        let has_place = |text: &str| {
            text.split_once(": ").is_some_and(|it| it.0.starts_with(&format!("{}:", self.file)))
        };
        if has_place(message) {
            return message.to_owned();
        }
        let of_ours = message.split_once(": ").filter(|it| it.0.starts_with("waygate:"));
        self.note_line(lua);
        format!("{}:{}: {}", self.file, self.line.get(), of_ours.map_or(message, |it| it.1))
    }

    pub(crate) fn note_line(&self, lua: &Lua) {
        let mut lines =
            (0..200).map_while(|level| lua.inspect_stack(level, |debug| self.own_line(debug)));
        self.line.set(lines.find_map(|line| line).unwrap_or(self.line.get()));
    }

    fn own_line(&self, debug: &mlua::debug::Debug) -> Option<usize> {
        debug.source().source.is_some_and(|it| it.starts_with('@')).then(|| debug.current_line())?
    }
}
