//! Between the actors' messages, which may change freely, and a recording's inputs, which may not.
//!
//! Each actor has a function of its name, for the messages that reach it from outside the recorded
//! actors. [`send`] is the way back.

use std::sync::Arc;

use anyhow::Result;
use client::{
    Peers,
    environment::{Adjustment, Message as ToEnvironment},
    physics::{Action, Controls, Message as ToPhysics},
    rewind::Note,
    session::Message as ToSession,
    streaming::Message as ToStreaming,
    teleport::Message as ToTeleport,
};
use config::Settings;
use runtime::Reply;
use serde::Serialize;
use serde_json::{Map, Value, json};
use shared::{
    Setting,
    link::{Datagram, News, NotOpened, Opened},
};
use types::Heading;
use world::Assets;

use super::format::{Input, Key, Link, Question, Section, Sky};

pub(super) fn session(message: &ToSession) -> Option<Input> {
    Some(match message {
        ToSession::Received(Datagram { peer, bytes, .. }) => {
            Input::Datagram { from: *peer, bytes: bytes.clone() }
        }
        ToSession::Link(news) => Input::Link(match news.clone() {
            News::Fetching(done, total) => Link::Fetching(done, total),
            News::Opened(Ok(opened)) => Link::Opened(opened.server),
            News::Opened(Err(NotOpened { why, may_pass })) => Link::NotOpened { why, may_pass },
            News::Closed { why, restarted } => Link::Closed { why, restarted },
            News::Notice(text) => Link::Notice(text),
        }),
        ToSession::Files(_) => Input::Files,
        ToSession::Notice(text) => Input::Notice(text.clone()),
        ToSession::Delegated(id, outcome) => Input::Delegated(*id, outcome.clone().err()),
        ToSession::Event(event) => Input::Event(event.clone()),
        ToSession::Plugins(verbs) => Input::Plugins(verbs.clone()),
        ToSession::State(_) => Input::Asked(Question::State),
        ToSession::Configure(setting) => configure(Section::Network, setting)?,
        ToSession::Command(command, _) => Input::Command(command.clone()),
        _ => return None,
    })
}

pub(super) fn note(note: Note) -> Input {
    match note {
        Note::Message(bytes) => Input::Message(bytes),
        Note::Clock(ticks) => Input::Clock(ticks),
        Note::Player(at) => Input::Player(at),
    }
}

pub(super) fn physics(message: &ToPhysics) -> Option<Input> {
    Some(match *message {
        ToPhysics::Frame => Input::Frame,
        ToPhysics::Controls(Controls {
            forward,
            sidestep,
            turn,
            walk,
            jump,
            swing,
            tilt,
            zoom,
        }) => Input::Keys { forward, sidestep, turn, walk, jump, swing, tilt, zoom },
        ToPhysics::Look { yaw, pitch, steer } => Input::Look { yaw, pitch, steer },
        ToPhysics::Zoom(notches) => Input::Zoom(notches),
        ToPhysics::Act(action) => Input::Press(match action {
            Action::ToggleAutorun => Key::Autorun,
            Action::Stop => Key::Stop,
            Action::Motion(motion) => Key::Motion(motion.0),
            Action::CameraDefault => Key::CameraDefault,
            Action::FirstPerson => Key::FirstPerson,
            Action::LookDown => Key::LookDown,
            Action::MapView => Key::MapView,
            Action::FreeCamera => Key::FreeCamera,
        }),
        ToPhysics::Walk { heading, speed, seconds, .. } => {
            Input::Walk { heading: heading.degrees(), speed, seconds }
        }
        ToPhysics::Face(heading, _) => Input::Face(heading.degrees()),
        ToPhysics::Jump(power, _) => Input::Jump(power),
        ToPhysics::RenderSnapshot(_) => Input::Asked(Question::Picture),
        ToPhysics::Follow { ref corners, early, .. } => Input::Follow(corners.clone(), early),
        ToPhysics::Surroundings(_) => Input::Asked(Question::Surroundings),
        ToPhysics::Locate(_) => Input::Asked(Question::Location),
        ToPhysics::Configure(ref setting) => configure(Section::Camera, setting)?,
        _ => return None,
    })
}

pub(super) fn teleport(message: &ToTeleport) -> Option<Input> {
    match message {
        ToTeleport::Status(_) => Some(Input::Asked(Question::Teleport)),
        ToTeleport::Configure(setting) => configure(Section::Teleport, setting),
        _ => None,
    }
}

pub(super) fn streaming(message: &ToStreaming) -> Option<Input> {
    let ToStreaming::Configure(setting) = message else { return None };
    configure(Section::Streaming, setting)
}

pub(super) fn environment(message: &ToEnvironment) -> Option<Input> {
    match *message {
        ToEnvironment::Adjust(adjustment, _) => Some(Input::Sky(match adjustment {
            Adjustment::Nothing => Sky::Report,
            Adjustment::At { ticks } => Sky::ReportAt(ticks),
            Adjustment::Override(fraction) => Sky::Override(fraction),
            Adjustment::PinDayFraction(fraction) => Sky::PinDayFraction(fraction),
            Adjustment::PinDayGroup(group) => Sky::PinDayGroup(group),
            Adjustment::PinSkyPhase(phase) => Sky::PinSkyPhase(phase),
            Adjustment::Unpin => Sky::Unpin,
            Adjustment::Weather(weather) => Sky::Weather(weather),
        })),
        ToEnvironment::Configure(ref setting) => configure(Section::Environment, setting),
        _ => None,
    }
}

fn configure(section: Section, setting: &Setting<impl Serialize>) -> Option<Input> {
    let Setting::Change(values) = setting else {
        return Some(Input::Asked(Question::Settings(section)));
    };
    let Ok(Value::Object(values)) = serde_json::to_value(values) else { return None };
    Some(Input::Settings(section, values))
}

/// Nobody is left to hear an answer.
pub(crate) fn send(input: Input, peers: &Peers, files: &Arc<Assets>) -> Result<()> {
    let session = |message| peers.session.send_or_drop(message);
    let physics = |message| peers.physics.send_or_drop(message);
    match input {
        Input::Datagram { from, bytes } => {
            session(ToSession::Received(Datagram { peer: from, local_port: 0, bytes }));
        }
        Input::Command(command) => session(ToSession::Command(command, Reply::ignored())),
        Input::Link(news) => session(ToSession::Link(match news {
            Link::Fetching(done, total) => News::Fetching(done, total),
            Link::Opened(server) => News::Opened(Ok(Opened { server, guest_password: None })),
            Link::NotOpened { why, may_pass } => News::Opened(Err(NotOpened { why, may_pass })),
            Link::Closed { why, restarted } => News::Closed { why, restarted },
            Link::Notice(text) => News::Notice(text),
        })),
        Input::Message(bytes) => session(ToSession::Recalled(Note::Message(bytes))),
        Input::Clock(ticks) => session(ToSession::Recalled(Note::Clock(ticks))),
        Input::Player(at) => session(ToSession::Recalled(Note::Player(at))),
        Input::Files => session(ToSession::Files(Arc::clone(files))),
        Input::Notice(text) => session(ToSession::Notice(text)),
        Input::Delegated(id, refusal) => {
            session(ToSession::Delegated(id, refusal.map_or(Ok(api::Answer::Done), Err)))
        }
        Input::Event(event) => session(ToSession::Event(event)),
        Input::Plugins(verbs) => session(ToSession::Plugins(verbs)),
        Input::Follow(corners, early) => {
            let corners = corners.into_iter().filter_map(types::Position::usable).collect();
            physics(ToPhysics::Follow { corners, early, reply: Reply::ignored() });
        }
        Input::Asked(Question::Surroundings) => physics(ToPhysics::Surroundings(Reply::ignored())),
        Input::Frame => physics(ToPhysics::Frame),
        Input::Keys { forward, sidestep, turn, walk, jump, swing, tilt, zoom } => {
            let controls = Controls { forward, sidestep, turn, walk, jump, swing, tilt, zoom };
            physics(ToPhysics::Controls(controls));
        }
        Input::Look { yaw, pitch, steer } => physics(ToPhysics::Look { yaw, pitch, steer }),
        Input::Zoom(notches) => physics(ToPhysics::Zoom(notches)),
        Input::Press(key) => physics(ToPhysics::Act(action_of(key))),
        Input::Walk { heading, speed, seconds } => {
            let (heading, reply) = (Heading::from_degrees(heading), Reply::ignored());
            physics(ToPhysics::Walk { heading, speed, seconds, reply });
        }
        Input::Face(heading) => {
            physics(ToPhysics::Face(Heading::from_degrees(heading), Reply::ignored()));
        }
        Input::Jump(power) => physics(ToPhysics::Jump(power, Reply::ignored())),
        Input::Sky(sky) => {
            let message = ToEnvironment::Adjust(adjustment_of(sky), Reply::ignored());
            peers.environment.send_or_drop(message);
        }
        Input::Settings(section, values) => {
            send_setting(section, Some(settings_with(section, values)?), peers);
        }
        Input::Asked(Question::Settings(section)) => send_setting(section, None, peers),
        Input::Asked(Question::State) => session(ToSession::State(Reply::ignored())),
        Input::Asked(Question::Location) => physics(ToPhysics::Locate(Reply::ignored())),
        Input::Asked(Question::Picture) => physics(ToPhysics::RenderSnapshot(Reply::ignored())),
        Input::Asked(Question::Teleport) => {
            peers.teleport.send_or_drop(ToTeleport::Status(Reply::ignored()));
        }
    }
    Ok(())
}

fn action_of(key: Key) -> Action {
    match key {
        Key::Autorun => Action::ToggleAutorun,
        Key::Stop => Action::Stop,
        Key::Motion(number) => Action::Motion(wire::MotionCommand(number)),
        Key::CameraDefault => Action::CameraDefault,
        Key::FirstPerson => Action::FirstPerson,
        Key::LookDown => Action::LookDown,
        Key::MapView => Action::MapView,
        Key::FreeCamera => Action::FreeCamera,
    }
}

fn adjustment_of(sky: Sky) -> Adjustment {
    match sky {
        Sky::Report => Adjustment::Nothing,
        Sky::ReportAt(ticks) => Adjustment::At { ticks },
        Sky::Override(fraction) => Adjustment::Override(fraction),
        Sky::PinDayFraction(fraction) => Adjustment::PinDayFraction(fraction),
        Sky::PinDayGroup(group) => Adjustment::PinDayGroup(group),
        Sky::PinSkyPhase(phase) => Adjustment::PinSkyPhase(phase),
        Sky::Unpin => Adjustment::Unpin,
        Sky::Weather(weather) => Adjustment::Weather(weather),
    }
}

/// Reads and checks a section as if it stood alone in a config file.
fn settings_with(section: Section, mut values: Map<String, Value>) -> Result<Settings> {
    values.retain(|_, value| !value.is_null());
    let name: String = serde_json::from_value(json!(section))?;
    Ok(config::parse(&toml::to_string(&json!({ name: values }))?)?.settings)
}

/// With no settings, this asks for the section.
fn send_setting(section: Section, settings: Option<Settings>, peers: &Peers) {
    macro_rules! send {
        ($actor:ident, $section:ident) => {{
            let setting = match settings {
                Some(settings) => Setting::Change(settings.$section),
                None => Setting::Ask(Reply::ignored()),
            };
            peers.$actor.send_or_drop(client::$actor::Message::Configure(setting));
        }};
    }
    match section {
        Section::Camera => send!(physics, camera),
        Section::Environment => send!(environment, environment),
        Section::Network => send!(session, network),
        Section::Streaming => send!(streaming, streaming),
        Section::Teleport => send!(teleport, teleport),
    }
}
