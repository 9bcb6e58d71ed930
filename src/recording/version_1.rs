//! Reads version 1, which stored the actors' messages as they then were.

use std::net::SocketAddr;

use anyhow::{Result, bail};
use api::{Command, chat, lobby, objects, travel};
use config::Weather;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use types::{ObjectId, gate::GateAction};

use super::format::{Act, Input, Key, Line, Question, Section, Sky};

/// Each `()` stood for the return address of a question.
#[derive(Deserialize)]
enum Message {
    Received { peer: SocketAddr, bytes: String },
    Notice(String),
    Say(String),
    TrySay(String, ()),
    Use(ObjectId, ()),
    Die,
    CreateCharacter { name: String },
    DeleteCharacter(ObjectId),
    EnterWorld(ObjectId),
    Reconnect,
    Gate(GateAction, ()),
    Survey(()),
    Frame,
    Controls(Value),
    Look { yaw: f32, pitch: f32, steer: bool },
    Zoom(f32),
    Act(Action),
    Stage(()),
    Locate(()),
    Walk { heading: f32, speed: f32, seconds: f64 },
    Face(f32, ()),
    Jump(f32, ()),
    LogOut(()),
    Status(()),
    Adjust(Adjustment, ()),
    Configure(Setting),
}

#[derive(Deserialize)]
enum Action {
    ToggleAutorun,
    Stop,
    Motion(u32),
    CameraDefault,
    FirstPerson,
    LookDown,
    MapView,
}

#[derive(Deserialize)]
enum Adjustment {
    Nothing,
    At { ticks: f64 },
    Override(f64),
    PinDayFraction(f64),
    PinDayGroup(usize),
    PinSkyPhase(f64),
    Unpin,
    Weather(Option<Weather>),
}

#[derive(Deserialize)]
enum Setting {
    Change(Map<String, Value>),
    Ask(()),
}

pub(super) fn upgrade(text: &str) -> Result<Line> {
    let (nanoseconds, actor, mut act): (u64, String, Value) = serde_json::from_str(text)?;
    let act = match act.get_mut("outside") {
        Some(message) => Act::Input(input(&actor, serde_json::from_value(message.take())?)?),
        None => serde_json::from_value(act)?,
    };
    Ok(Line(nanoseconds, actor, act))
}

fn input(actor: &str, message: Message) -> Result<Input> {
    let lobby = |command| Input::Command(Command::Lobby(command));
    Ok(match message {
        Message::Received { peer, bytes } => {
            Input::Datagram { from: peer, bytes: hex::decode(bytes)? }
        }
        Message::Notice(text) => Input::Notice(text),
        Message::Say(line) | Message::TrySay(line, ()) => {
            Input::Command(Command::Chat(chat::Command::Say(line)))
        }
        Message::Use(id, ()) => Input::Command(Command::Objects(objects::Command::Use(id.into()))),
        Message::Die => Input::Command(travel::Command::Die.into()),
        Message::CreateCharacter { name } => {
            lobby(lobby::Command::Create { name, choices: Vec::new() })
        }
        Message::DeleteCharacter(id) => lobby(lobby::Command::Delete(id.into())),
        Message::EnterWorld(id) => lobby(lobby::Command::Enter(Some(id.into()))),
        Message::Reconnect => lobby(lobby::Command::Reconnect),
        Message::LogOut(()) => lobby(lobby::Command::LogOut),
        Message::Gate(action, ()) => Input::Command(Command::Gate(action)),
        Message::Frame => Input::Frame,
        Message::Controls(keys) => serde_json::from_value(json!({ "keys": keys }))?,
        Message::Look { yaw, pitch, steer } => Input::Look { yaw, pitch, steer },
        Message::Zoom(notches) => Input::Zoom(notches),
        Message::Act(action) => Input::Press(match action {
            Action::ToggleAutorun => Key::Autorun,
            Action::Stop => Key::Stop,
            Action::Motion(number) => Key::Motion(number),
            Action::CameraDefault => Key::CameraDefault,
            Action::FirstPerson => Key::FirstPerson,
            Action::LookDown => Key::LookDown,
            Action::MapView => Key::MapView,
        }),
        Message::Walk { heading, speed, seconds } => Input::Walk { heading, speed, seconds },
        Message::Face(heading, ()) => Input::Face(heading),
        Message::Jump(power, ()) => Input::Jump(power),
        Message::Adjust(adjustment, ()) => Input::Sky(match adjustment {
            Adjustment::Nothing => Sky::Report,
            Adjustment::At { ticks } => Sky::ReportAt(ticks),
            Adjustment::Override(fraction) => Sky::Override(fraction),
            Adjustment::PinDayFraction(fraction) => Sky::PinDayFraction(fraction),
            Adjustment::PinDayGroup(group) => Sky::PinDayGroup(group),
            Adjustment::PinSkyPhase(phase) => Sky::PinSkyPhase(phase),
            Adjustment::Unpin => Sky::Unpin,
            Adjustment::Weather(weather) => Sky::Weather(weather),
        }),
        Message::Survey(()) => Input::Asked(Question::State),
        Message::Stage(()) => Input::Asked(Question::Picture),
        Message::Locate(()) => Input::Asked(Question::Location),
        Message::Status(()) => Input::Asked(Question::Teleport),
        Message::Configure(Setting::Change(values)) => Input::Settings(section_of(actor)?, values),
        Message::Configure(Setting::Ask(())) => {
            Input::Asked(Question::Settings(section_of(actor)?))
        }
    })
}

fn section_of(actor: &str) -> Result<Section> {
    Ok(match actor {
        "environment" => Section::Environment,
        "physics" => Section::Camera,
        "session" => Section::Network,
        "streaming" => Section::Streaming,
        "teleport" => Section::Teleport,
        _ => bail!("{actor:?} is not one of the recorded actors"),
    })
}
