//! A player that logs in, goes to its crowd's place, and fights or runs in a circle there for ever.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::{Result, bail};
use glam::Vec3;
use tokio::{
    net::UdpSocket,
    time::{Instant, timeout_at},
};
use types::{Heading, LANDBLOCK_SIZE, Moment, ObjectId, Position};
use wire::{
    Action, CharacterCreate, ClientLink, ClientMessage, CreateResponse, Keys, LinkEvent, LinkState,
    MoveToState, Password, PositionReport, ServerMessage,
};

use super::fighter::Fighter;

/// Above every portal, and out of monsters' notice.
const CRUISING_HEIGHT: f32 = 20.0;
/// As often as waygate reports while it moves.
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// Every so many reports come with a change of keys.
const STEER_EVERY: u32 = 10;
const SPEED: f32 = 6.5;
const TURN_DEGREES: f32 = 5.0;
/// Crowds stand in rows of this many, too far apart to see each other.
pub(super) const CROWDS_IN_A_ROW: u16 = 10;
pub(super) const CROWD_SPACING: f32 = 4.0 * LANDBLOCK_SIZE;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) entered: AtomicU64,
    reports: AtomicU64,
    messages: AtomicU64,
    datagrams: AtomicU64,
    pub(super) kills: AtomicU64,
    /// How long each attack waited for its answer.
    pub(super) waits: Mutex<Vec<Duration>>,
}

/// From where players start.
pub(crate) fn place_of(crowd: u16) -> Vec3 {
    Vec3::new((crowd % CROWDS_IN_A_ROW).into(), -f32::from(crowd / CROWDS_IN_A_ROW), 0.0)
        * CROWD_SPACING
}

impl Tally {
    /// Reports sent, and messages and datagrams heard.
    pub(super) fn traffic(&self) -> [u64; 3] {
        [&self.reports, &self.messages, &self.datagrams].map(|count| count.load(Relaxed))
    }
}

struct Bot {
    name: String,
    link: ClientLink,
    id: Option<ObjectId>,
    position: Option<Position>,
    heading: Heading,
    /// What is left of the way to its crowd.
    journey: Vec3,
    reports: u32,
    fighter: Option<Fighter>,
    tally: Arc<Tally>,
}

pub(super) async fn play(
    host: SocketAddr,
    number: u16,
    crowd: u16,
    fights: bool,
    tally: Arc<Tally>,
) -> Result<()> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let (began, name) = (Instant::now(), format!("bot{number}"));
    let now = || Moment::START + began.elapsed();
    let mut bot = Bot {
        link: ClientLink::new(name.clone(), Password::new("bench"), now()),
        name,
        id: None,
        position: None,
        heading: Heading::from_degrees(f32::from(number) * 137.5),
        // Monsters all set on one of a crowd, so fighters stand together, in reach of its attackers.
        journey: place_of(crowd),
        fighter: fights.then(Fighter::default),
        reports: 0,
        tally,
    };
    let (mut report_at, mut buffer) = (now(), [0; 1024]);
    loop {
        if report_at <= now() {
            report_at += REPORT_EVERY;
            bot.report();
        }
        for datagram in bot.link.transmit(now()) {
            socket
                .send_to(&datagram.bytes, (host.ip(), host.port() + datagram.port as u16))
                .await?;
        }
        if let LinkState::Ended(why) = bot.link.state() {
            bail!("{why}");
        }
        let wake = bot.link.deadline().map_or(report_at, |due| due.min(report_at));
        if let Ok(length) = timeout_at(began + wake.since_start(), socket.recv(&mut buffer)).await {
            bot.tally.datagrams.fetch_add(1, Relaxed);
            bot.link
                .receive(&buffer[..length?], now())
                .into_iter()
                .try_for_each(|event| bot.on_event(event))?;
        }
    }
}

impl Bot {
    fn on_event(&mut self, event: LinkEvent) -> Result<()> {
        let LinkEvent::Message(message) = event else { return Ok(()) };
        self.tally.messages.fetch_add(1, Relaxed);
        if let Some(wait) =
            self.fighter.as_mut().zip(self.id).and_then(|(it, id)| it.on_message(&message, id))
        {
            self.tally.waits.lock().expect("no bot panics").push(wait);
        }
        match message {
            ServerMessage::Event { event: wire::Event::Killed(_), .. } => {
                _ = self.tally.kills.fetch_add(1, Relaxed)
            }
            ServerMessage::CharacterList(list) => {
                self.link.send(&ClientMessage::CharacterCreate(
                    CharacterCreate::new(list.account, &types::creation::Design::plain(&self.name))
                        .into(),
                ));
            }
            ServerMessage::CharacterCreateResponse(CreateResponse::Created(character)) => {
                self.id = Some(character.guid);
                self.link.send(&ClientMessage::EnterWorld {
                    guid: character.guid,
                    account: self.name.clone(),
                });
            }
            ServerMessage::CreateObject(object) if Some(object.guid) == self.id => {
                self.position = object.physics.position;
                self.link.act(Action::LoginComplete);
                self.tally.entered.fetch_add(1, Relaxed);
            }
            ServerMessage::CharacterCreateResponse(_)
            | ServerMessage::CharacterError(_)
            | ServerMessage::AccountBoot { .. } => {
                bail!("the host refused: {message:?}");
            }
            _ => {}
        }
        Ok(())
    }

    fn report(&mut self) {
        let Some(position) = &mut self.position else { return };
        // The host takes no step of more than a landblock.
        let leap = self.journey.clamp_length_max(LANDBLOCK_SIZE * 0.9);
        let has_landed = self.journey == Vec3::ZERO;
        self.journey -= leap;
        let mut climb = Vec3::Z * if self.reports == 0 { CRUISING_HEIGHT } else { 0.0 };
        let mut stride = self.heading.forward() * SPEED * REPORT_EVERY.as_secs_f32();
        match &mut self.fighter {
            Some(fighter) if has_landed => {
                return fighter.next_actions().into_iter().for_each(|it| self.link.act(it));
            }
            Some(_) => {
                (stride, climb.z) = (
                    Vec3::ZERO,
                    climb.z - if self.journey == Vec3::ZERO { CRUISING_HEIGHT } else { 0.0 },
                )
            }
            None => self.heading = self.heading.turned(TURN_DEGREES),
        }
        *position = Position {
            rotation: self.heading.rotation(),
            ..position.moved_by(climb + leap + stride)
        };

        let report =
            PositionReport { position: *position, on_ground: true, ..PositionReport::default() };
        self.link.act(match self.reports % STEER_EVERY {
            0 if self.fighter.is_none() => Action::MoveToState(MoveToState {
                keys: Keys::held(1, 0, 1, true),
                report,
                standing_long_jump: false,
            }),
            _ => Action::AutonomousPosition(report),
        });
        self.reports += 1;
        self.tally.reports.fetch_add(1, Relaxed);
    }
}
