//! A player that logs in, goes to its crowd's place, and runs in a circle there for ever.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc,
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

/// As often as waygate reports while it moves.
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// Every so many reports come with a change of keys.
const STEER_EVERY: u32 = 10;
const SPEED: f32 = 6.5;
const TURN_DEGREES: f32 = 5.0;
/// Crowds stand in rows of this many, too far apart to see each other.
const CROWDS_IN_A_ROW: u16 = 10;
const CROWD_SPACING: f32 = 4.0 * LANDBLOCK_SIZE;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) entered: AtomicU64,
    reports: AtomicU64,
    messages: AtomicU64,
    datagrams: AtomicU64,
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
    tally: Arc<Tally>,
}

pub(super) async fn play(
    host: SocketAddr,
    number: u16,
    crowd: u16,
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
        journey: Vec3::new(
            (crowd % CROWDS_IN_A_ROW).into(),
            -f32::from(crowd / CROWDS_IN_A_ROW),
            0.0,
        ) * CROWD_SPACING,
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
        match message {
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

    /// It goes well above the ground, where no portal takes it away.
    fn report(&mut self) {
        let Some(position) = &mut self.position else { return };
        // The host takes no step of more than a landblock.
        let leap = self.journey.clamp_length_max(LANDBLOCK_SIZE * 0.9);
        let climb = if self.reports == 0 { Vec3::Z * 20.0 } else { Vec3::ZERO };
        self.journey -= leap;
        self.heading = self.heading.turned(TURN_DEGREES);
        let stride = self.heading.forward() * SPEED * REPORT_EVERY.as_secs_f32();
        *position = Position {
            rotation: self.heading.rotation(),
            ..position.moved_by(climb + leap + stride)
        };

        let report =
            PositionReport { position: *position, on_ground: true, ..PositionReport::default() };
        self.link.act(match self.reports % STEER_EVERY {
            0 => Action::MoveToState(MoveToState {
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
