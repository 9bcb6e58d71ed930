//! Commands that the console carries out itself, since they ask other actors than session.

use serde::{Deserialize, Serialize};

use crate::args::Row;

/// The game's speed limit, in metres a second.
const MAX_SPEED: f64 = 50.0;
const MAX_WALK_SECONDS: f64 = 3600.0;
const MAX_WAIT_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    WaitReady,
    Wait {
        seconds: f64,
    },
    WaitEvent {
        kind: String,
        text: Option<String>,
    },
    Locate,
    Walk {
        heading: f32,
        speed: f32,
        seconds: f64,
    },
    Face {
        heading: f32,
    },
    Jump {
        power: f32,
    },
    Chat,
    /// `after` is the number of the last event that the asker has. Without it, the console's own is used.
    Events {
        after: Option<u64>,
    },
    Route {
        file: String,
        walks: bool,
    },
    SaveRoute {
        file: String,
    },
    LootProfile {
        file: Option<String>,
    },
    State,
    Objects,
    Tele {
        place: String,
    },
    Teleport,
    Die,
    Login {
        name: Option<String>,
    },
    Session,
    Sky(Sky),
    Screenshot {
        file: String,
    },
    SaveRewind {
        file: Option<String>,
    },
    Overlay {
        name: String,
        on: bool,
    },
    Interface,
    ConfigGet {
        key: String,
    },
    ConfigSet {
        key: String,
        value: String,
    },
    ConfigDiff,
    Actors(crate::actors::Command),
    CrashGpu,
    Host {
        text: String,
    },
    HostPassword {
        account: String,
        password: String,
    },
    Invite {
        listen: Option<String>,
    },
    Uninvite,
    At,
    FreeCamera,
    Quit,
    Help {
        word: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sky {
    Report,
    ReportAt {
        ticks: f64,
    },
    Set {
        fraction: f64,
    },
    Pin {
        fraction: f64,
    },
    PinGroup(u32),
    PinPhase {
        seconds: f64,
    },
    Unpin,
    /// With no kind, the weather follows the calendar again.
    Weather(Option<String>),
}

use Command as C;

pub(crate) const PLAYER_ROWS: &[Row<C>] = &[
    Row::new("wait ready", "Wait until the player is in the world and unlocked", |_| {
        Ok(C::WaitReady)
    }),
    Row::new(
        "wait event KIND [TEXT]",
        "Wait for an event of that kind, with that text in it",
        |args| {
            let kind = args.word()?.to_lowercase();
            match crate::Event::KINDS.iter().any(|known| known.0 == kind) {
                true => Ok(C::WaitEvent { kind, text: args.name().ok() }),
                false => Err(args.error(format!("there is no kind of event called {kind:?}"))),
            }
        },
    ),
    Row::new("wait SECONDS", "Let time pass", |args| {
        Ok(C::Wait { seconds: args.number_in(0.0..=MAX_WAIT_SECONDS)? })
    }),
    Row::new("loc", "Where the player is", |_| Ok(C::Locate)),
    Row::new("at", "Where the player is, as a world's source would say it", |_| Ok(C::At)),
    Row::new("walk HEADING SPEED SECONDS", "Walk with real physics, in metres a second", |args| {
        let (heading, speed) = (args.number()? as f32, args.number_in(0.0..=MAX_SPEED)? as f32);
        Ok(C::Walk { heading, speed, seconds: args.number_in(0.0..=MAX_WALK_SECONDS)? })
    }),
    Row::new("face HEADING", "Turn at once; 0 is north and 90 east", |args| {
        Ok(C::Face { heading: args.number()? as f32 })
    }),
    Row::new("jump POWER", "Jump with a power from 0 to 1", |args| {
        Ok(C::Jump { power: args.number_in(0.0..=1.0)? as f32 })
    }),
    Row::new("chat", "Chat lines since last asked", |_| Ok(C::Chat)),
    Row::new("events", "What has happened since last asked", |_| Ok(C::Events { after: None })),
    Row::new(
        "events after NUMBER",
        "The events after that one, waiting a little if there are none",
        |args| Ok(C::Events { after: Some(args.parse()?) }),
    ),
    Row::new("route FILE", "Follow a .nav route", |args| {
        Ok(C::Route { file: args.name()?, walks: true })
    }),
    Row::new("route load FILE", "Load one for a plugin to follow", |args| {
        Ok(C::Route { file: args.name()?, walks: false })
    }),
    Row::new("route save FILE", "End the recording, and save it as a .nav route", |args| {
        Ok(C::SaveRoute { file: args.name()? })
    }),
    Row::new(
        "loot-profile [FILE]",
        "Loot by a .utl profile, or with no file take everything",
        |args| Ok(C::LootProfile { file: args.name().ok() }),
    ),
    Row::new("state", "The character, and what it has", |_| Ok(C::State)),
    Row::new("objects", "What the server has told us of", |_| Ok(C::Objects)),
    Row::new(
        "tele PLACE",
        "Teleport to a named place, map coordinates, CELL X Y Z, or a pasted /loc line",
        |args| Ok(C::Tele { place: args.name()? }),
    ),
    Row::new("teleport", "The current or last trip through portal space", |_| Ok(C::Teleport)),
    Row::new("die", "Die, and go to the lifestone", |_| Ok(C::Die)),
    Row::new("login [NAME]", "Enter the world from character selection", |args| {
        Ok(C::Login { name: args.name().ok() })
    }),
    Row::new("session", "The state of the connection, and the player's vitals", |_| Ok(C::Session)),
    Row::new("time", "The date, hour and weather", |_| Ok(C::Sky(Sky::Report))),
    Row::new("time set FRACTION", "Set the time of day until the next sync", |args| {
        Ok(C::Sky(Sky::Set { fraction: args.number()? }))
    }),
    Row::new("time pin FRACTION", "Hold the time of day", |args| {
        Ok(C::Sky(Sky::Pin { fraction: args.number()? }))
    }),
    Row::new("time pin group NUMBER", "Hold the day group", |args| {
        Ok(C::Sky(Sky::PinGroup(args.parse()?)))
    }),
    Row::new("time pin phase SECONDS", "Hold clouds, rain and idle animation still", |args| {
        Ok(C::Sky(Sky::PinPhase { seconds: args.number_in(0.0..=1e9)? }))
    }),
    Row::new("time unpin", "Release all three pins", |_| Ok(C::Sky(Sky::Unpin))),
    Row::new("time at TICKS", "The date and weather at a server time", |args| {
        Ok(C::Sky(Sky::ReportAt { ticks: args.number_in(0.0..=1e15)? }))
    }),
    Row::new(
        "weather [KIND]",
        "Set clear, overcast, rain, snow or storm, or go back to auto",
        |args| {
            let kind = args.optional().map(|kind| kind.to_lowercase());
            Ok(C::Sky(
                kind.map_or(Sky::Report, |kind| Sky::Weather((kind != "auto").then_some(kind))),
            ))
        },
    ),
];

pub(crate) const TOOL_ROWS: &[Row<C>] = &[
    Row::new("rewind save [FILE]", "Save the last five minutes, for `waygate replay`", |args| {
        Ok(C::SaveRewind { file: args.name().ok() })
    }),
    Row::new("screenshot FILE", "Save a picture", |args| Ok(C::Screenshot { file: args.name()? })),
    Row::new("overlay cells|portals|collision on|off", "Switch debug drawing", |args| {
        match args.word()? {
            name if ["cells", "portals", "collision"].contains(&name.as_str()) => {
                Ok(C::Overlay { name, on: args.either("on", "off")? })
            }
            other => Err(args.error(format!("there is no overlay {other:?}"))),
        }
    }),
    Row::new("camera free", "Let the camera fly by itself, or bring it back", |_| {
        Ok(C::FreeCamera)
    }),
    Row::new("interface", "What the window is showing", |_| Ok(C::Interface)),
    Row::new("config get KEY", "A setting, as the actor that owns it holds it", |args| {
        Ok(C::ConfigGet { key: args.word()? })
    }),
    Row::new("config set KEY VALUE", "Change a setting for this run", |args| {
        Ok(C::ConfigSet { key: args.word()?, value: args.text()? })
    }),
    Row::new(
        "config diff",
        "The settings that are not at their defaults, and where each came from",
        |_| Ok(C::ConfigDiff),
    ),
    Row::new("crash gpu", "Lose the graphics device", |_| Ok(C::CrashGpu)),
    Row::new(
        "host TEXT",
        "Give this program's own host an @ command, such as `host who`",
        |args| Ok(C::Host { text: args.text()? }),
    ),
    Row::new(
        "host password ACCOUNT PASSWORD",
        "Set an account's password on this program's own host",
        |args| Ok(C::HostPassword { account: args.quoted_word()?, password: args.text()? }),
    ),
    Row::new(
        "invite [ADDR]",
        "Open this program's own world to friends, and give the address for them",
        |args| Ok(C::Invite { listen: args.optional() }),
    ),
    Row::new("invite off", "End the invitation for good", |_| Ok(C::Uninvite)),
    Row::new("quit", "Log off, save and exit", |_| Ok(C::Quit)),
    Row::new("help [COMMAND]", "This list", |args| Ok(C::Help { word: args.optional() })),
];
