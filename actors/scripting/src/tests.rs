//! Scripting alone, with the test answering for session.

use std::{fs, time::Duration};

use api::{ClientState, Event, Outcome, chat};
use client::{Mocks, scripting::Message, session};
use runtime::{Answer, TestActor};
use serde_json::{Value, json};
use shared::Saved;

use super::*;

struct Rig {
    actor: TestActor<Scripting>,
    mocks: Mocks,
    state: ClientState,
    dir: tempfile::TempDir,
    commands: Vec<api::Command>,
    notices: Vec<String>,
}

impl Rig {
    fn new() -> Self {
        let mocks = Mocks::default();
        let actor =
            TestActor::start(Scripting::new(mocks.peers(), Default::default(), Saved::default()));
        Self {
            actor,
            mocks,
            state: ClientState::default(),
            dir: tempfile::tempdir().unwrap(),
            commands: vec![],
            notices: vec![],
        }
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..=(seconds * 10.0) as u32 {
            while let messages @ [_, ..] =
                &mut self.mocks.session.take().into_iter().map(Some).collect::<Vec<_>>()[..]
            {
                messages.iter_mut().for_each(|it| self.answer(it.take().unwrap()));
                self.actor.advance(Duration::ZERO);
            }
            self.actor.advance(Duration::from_secs_f64(seconds.min(0.1)));
        }
    }

    fn answer(&mut self, message: session::Message) {
        match message {
            session::Message::State(reply) => reply.send(self.state.clone().into()),
            session::Message::Command(command, reply) => {
                (_, ()) = (self.commands.push(command), reply.send(Ok(api::Answer::Done)))
            }
            session::Message::Notice(text) => self.notices.push(text),
            _ => {}
        }
    }

    fn run(&mut self, line: &str) -> Result<Value, String> {
        let api::Command::Plugins(command) = api::table::read(line).unwrap() else {
            panic!("{line}")
        };
        let (reply, answer) = Answer::<Outcome>::awaited();
        self.actor.send(Message::Command(command, reply));
        self.wait(0.0);
        answer.take().unwrap().map(|it| json!(it)).map_err(|it| it.to_string())
    }

    fn lua(&mut self, code: &str) -> Result<Value, String> {
        self.run(&format!("lua {code}")).map(|mut it| it["value"].take())
    }

    fn load(&mut self, code: &str) -> Result<Value, String> {
        let path = self.dir.path().join("mine.lua");
        fs::write(&path, code).unwrap();
        self.run(&format!("plugin load {}", path.display()))
    }

    fn happen(&mut self, event: Event) {
        self.state.events.push(event);
        self.actor.send(Message::State(self.state.clone().into()));
        self.wait(0.0);
    }
}

#[test]
fn typed_lua_gives_its_value_and_keeps_its_variables_past_a_mistake() {
    let mut rig = Rig::new();
    assert_eq!(rig.lua("x = { 1, 'two', { a = true } }"), Ok(Value::Null));
    assert_eq!(rig.lua("x.y.z"), Err("lua:1: attempt to index a nil value (field 'y')".into()));
    assert_eq!(rig.lua("x"), Ok(json!([1, "two", { "a": true }])));
    assert_eq!(
        rig.lua("x[4] = x return x"),
        Err("that value is too large, or holds itself".into())
    );
    assert_eq!(rig.lua("('a b'):gsub('(%w) (%w)', '%2 %1')"), Ok(json!("b a")));
}

#[test]
fn a_plugin_has_no_way_to_files_processes_or_code() {
    let names = "io os package require load loadfile dofile debug coroutine collectgarbage host";
    for name in names.split(' ').chain(["string.dump", "getmetatable('').__index.dump"]) {
        assert_eq!(Rig::new().lua(&format!("type({name})")), Ok(json!("nil")), "{name}");
    }
    assert!(Rig::new().load("\x1bLua").unwrap_err().contains("binary chunk"));
}

#[test]
fn whatever_would_hang_or_swell_is_stopped_at_its_line() {
    let (long, large) = ("it ran too long without waiting", "it ran out of memory");
    for (code, why) in [
        ("while true do end", long),
        ("while true do pcall(function() while true do end end) end", long),
        ("xpcall(function() while true do end end, function() while true do end end)", long),
        ("while true do wg.spawn(function() end) end", long),
        ("while true do wg.halt() end", long),
        (
            "local x <close> = setmetatable({}, { __close = function() while true do end end }) error()",
            long,
        ),
        ("('a'):rep(5000):find('.*.*.*.*b')", long),
        ("('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true)", long),
        ("for _ in ('a'):rep(1e5):gmatch('^?a-b') do end", long),
        ("table.move({}, 1, 1e15 // 1, 2)", long),
        (
            "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
            "that table has a __len",
        ),
        (
            "setmetatable({}, { __gc = function() while true do end end })",
            "a plugin cannot use __gc",
        ),
        ("local s = 'x' while true do s = s .. s end", large),
        ("local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1e6) end) end", large),
        ("pcall(string.rep, 'x', 1e9)", large),
        ("error({})", "it raised a table as an error"),
        ("assert(nil, 'no')", "no"),
        ("wg.on('nothing', print)", "there is no kind of event called nothing"),
    ] {
        let mut rig = Rig::new();
        rig.load(&format!("-- first\nlocal _ = 1\n;{code}")).ok();
        let listed = rig.run("plugins").unwrap()["plugins"][0].take();
        assert_eq!(
            (&listed["state"], &listed["error"]),
            (&json!("failed"), &json!(format!("mine.lua:3: {why}"))),
            "{code}"
        );
        assert_eq!(rig.lua("1 + 1"), Ok(json!(2)));
    }
}

#[test]
fn parting_with_things_needs_that_plugins_own_permission() {
    let mut rig = Rig::new();
    for (call, permission) in [
        ("drop('Apple')", "drop"),
        ("put('Apple', 'Chest')", "drop"),
        ("merge('Apple', 'Apple')", "drop"),
        ("give('Apple', 'Bram', 2)", "give"),
        ("sell('Apple')", "sell"),
        ("offer('Apple')", "trade"),
        ("accept()", "trade"),
        ("salvage({ 'Cap', 'Old Hat' })", "destroy"),
    ] {
        let code = format!("select(3, wg.{call})");
        rig.run(&format!("plugin allow hunt {permission}")).unwrap();
        assert_eq!((rig.lua(&code), rig.commands.len()), (Ok(json!("not_permitted")), 0), "{call}");
        rig.run(&format!("plugin allow lua {permission}")).unwrap();
        assert_eq!(
            (rig.lua(&code), rig.commands.drain(..).count()),
            (Ok(Value::Null), 1),
            "{call}"
        );
        rig.run(&format!("plugin deny lua {permission}")).unwrap();
    }
}

#[test]
fn what_another_player_says_stays_text() {
    let mut rig = Rig::new();
    rig.load("wg.on('tell', function(it) wg.say(it.text) wg.cast(it.text) end)").unwrap();
    for text in ["@die", " /drop Sword", "x\" on \"y", "Heal on Bram"] {
        rig.happen(Event::Tell {
            from: "Bram".into(),
            guid: Default::default(),
            text: text.into(),
        });
    }
    let cast = |spell: &str| api::magic::Command::Cast { spell: spell.into(), on: None }.into();
    let say = |text: &str| chat::Command::Speak(text.into()).into();
    assert_eq!(
        rig.commands,
        [
            cast("@die"),
            cast(" /drop Sword"),
            say("x\" on \"y"),
            say("Heal on Bram"),
            cast("Heal on Bram")
        ]
    );
    for verb in ["passwd", "drop", "tell", "fellowship", "Two words"] {
        assert!(rig.lua(&format!("wg.command('{verb}', print)")).is_err(), "{verb}");
    }
}

#[test]
fn tasks_timers_and_waits_run_on_the_virtual_clock() {
    let mut rig = Rig::new();
    let code = "local cancel = wg.every(2, function() print('tick') end)
        wg.spawn(function() print(wg.wait('died', 1), wg.wait('died').kind) end)
        wg.sleep(5) cancel() print(math.floor(wg.now()))";
    rig.load(code).unwrap();
    rig.wait(9.0);
    assert_eq!(rig.run("plugins").unwrap()["plugins"][0]["state"], "running");
    rig.happen(Event::Died);
    assert_eq!(rig.notices, ["[mine] tick", "[mine] tick", "[mine] 5", "[mine] nil died"]);
    assert_eq!(rig.run("plugins").unwrap()["plugins"][0]["state"], "finished");
}

#[test]
fn saving_a_file_reloads_it_with_its_settings_and_its_panel() {
    let mut rig = Rig::new();
    rig.load("wg.save('runs', 1) error('broken')").unwrap_err();
    let mended =
        "wg.panel { 'Hello', { button = 'Count', run = function() print(wg.load('runs')) end } }";
    fs::write(rig.dir.path().join("mine.lua"), mended).unwrap();
    rig.wait(2.0);
    assert_eq!(
        rig.run("plugins").unwrap()["plugins"][0]["panel"],
        json!([{ "text": "Hello" }, { "button": "Count" }])
    );
    rig.run("plugin press mine Count").unwrap();
    assert_eq!(rig.notices, ["[mine] Reloaded.", "[mine] 1"]);
}

#[test]
fn the_definitions_name_just_what_a_plugin_has_and_the_files_are_current() {
    let annotations = definitions::annotations();
    let mut defined: Vec<_> = annotations
        .lines()
        .filter_map(|it| it.strip_prefix("function wg.")?.split('(').next())
        .collect();
    defined.sort_unstable();
    let names = Rig::new()
        .lua("local t = {} for name in pairs(wg) do t[#t + 1] = name end table.sort(t) return t");
    assert_eq!(names, Ok(json!(defined)));
    // The decoder lists every kind when it meets one that is unknown.
    let kinds = Event::KINDS.map(|it| format!("`{}`", it.0)).join(", ");
    assert!(
        serde_json::from_value::<Event>(json!({ "kind": "?" }))
            .unwrap_err()
            .to_string()
            .ends_with(&format!("of {kinds}"))
    );
    assert!(
        annotations == include_str!("../../../assets/plugins/types/wg.lua"),
        "run `waygate plugin types`"
    );
    assert!(
        definitions::reference() == include_str!("../../../docs/plugin-api.md"),
        "run `waygate plugin reference`"
    );
}
