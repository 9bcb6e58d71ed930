//! The actor alone, in the fixture world, with mocks for peers.

mod camera;
mod flow;
mod objects;
mod player;
mod reports;
mod solids;

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use client::{
    Mocks,
    physics::{Abilities, Controls, Location, Message, ObjectNews, Walked},
    session,
};
use glam::Vec3;
use runtime::{Answer, TestActor};
use types::{CellId, DataId, Heading, LandblockId, ObjectId, Position, item::ItemType};
use wire::{ObjectDesc, ObjectFlags, PhysicsDesc, PhysicsState, WeenieDesc};
use world::{
    Assets, Detail, Resident,
    snapshot::{ModelInstance, RenderSnapshot},
};

use crate::Physics;

const PLAYER: ObjectId = ObjectId(0x5000_0001);
const FIGURE: DataId = DataId(0x0200_0001);
const DUNGEON: LandblockId = LandblockId::new(0x01, 0x23);
/// From the start, the front door of the house is 4 m off this way.
const TO_THE_DOOR: f32 = 330.0;
/// From the start there is open, nearly level ground this way.
const INTO_THE_OPEN: f32 = 150.0;

pub(crate) fn fixture_assets() -> Arc<Assets> {
    static ASSETS: LazyLock<Arc<Assets>> =
        LazyLock::new(|| Arc::new(Assets::open(&fixtures::path("dat")).unwrap()));
    Arc::clone(&ASSETS)
}

fn whole_world() -> Arc<Resident> {
    static WORLD: LazyLock<Arc<Resident>> = LazyLock::new(|| {
        let mut resident = Resident::default();
        for id in start().landblock().around(1).chain([DUNGEON]) {
            let landblock = fixture_assets().load_landblock(id, Detail::Full).unwrap().unwrap();
            resident.insert(landblock);
        }
        Arc::new(resident)
    });
    Arc::clone(&WORLD)
}

fn start() -> Position {
    let point = Vec3::new(85.312, 100.328, 50.047);
    Position::new(CellId(0xA9B4_001D), point, Heading::from_degrees(INTO_THE_OPEN))
}

/// On the ground, so many metres from the start the way that the player first faces.
fn ahead(metres: f32) -> Position {
    let mut position = start().moved_by(start().heading().forward() * metres);
    position.point.z = whole_world().ground_height(&position).unwrap();
    position
}

fn thing(setup: DataId, position: Position) -> ObjectDesc {
    let physics =
        PhysicsDesc { setup: Some(setup), position: Some(position), ..Default::default() };
    ObjectDesc { physics, ..ObjectDesc::default() }
}

fn person(position: Position) -> ObjectDesc {
    let mut person = thing(FIGURE, position);
    person.physics.state = PhysicsState::PLAYER;
    person.weenie = WeenieDesc {
        item_type: ItemType::CREATURE,
        flags: ObjectFlags::PLAYER,
        ..Default::default()
    };
    person
}

fn forward() -> Controls {
    Controls { forward: 1, ..Controls::default() }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Along the ground, whatever the slope.
fn apart(from: Position, to: Position) -> f32 {
    from.offset_to(&to).truncate().length()
}

struct Game {
    physics: TestActor<Physics>,
    mocks: Mocks,
}

impl Game {
    /// Nothing is resident, and there is no player.
    fn empty() -> Self {
        Self::on(fixture_assets())
    }

    fn on(assets: Arc<Assets>) -> Self {
        let mocks = Mocks::default();
        let physics = Physics::new(mocks.peers(), assets, &config::Settings::default());
        Self { physics: TestActor::start(physics), mocks }
    }

    fn new() -> Self {
        Self::with_player(person(start()))
    }

    fn with_player(player: ObjectDesc) -> Self {
        Self::empty().entered_as(player)
    }

    /// The player runs at 6 m/s, and nothing has been reported yet.
    fn entered_as(self, player: ObjectDesc) -> Self {
        let mut game = self;
        game.send(Message::Resident(whole_world()));
        game.send(Message::Enter(PLAYER));
        game.send(Message::Abilities(Abilities { run_rate: 1.5, jump_skill: 200, burden: 0.0 }));
        game.create(PLAYER, player);
        game.wait(0.1);
        game.mocks.session.take();
        game
    }

    fn send(&mut self, message: Message) {
        self.physics.send(message);
    }

    fn tell(&mut self, id: ObjectId, news: ObjectNews) {
        self.send(Message::Object(id, news));
    }

    fn create(&mut self, id: ObjectId, desc: ObjectDesc) {
        self.tell(id, ObjectNews::Created(Arc::new(desc)));
    }

    fn wait(&mut self, seconds: f64) {
        self.physics.advance(Duration::from_secs_f64(seconds));
    }

    fn hold(&mut self, controls: Controls, seconds: f64) {
        self.send(Message::Controls(controls));
        self.wait(seconds);
        self.send(Message::Controls(Controls::default()));
    }

    fn location(&mut self) -> Location {
        self.physics.ask(Message::Locate).unwrap()
    }

    fn position(&mut self) -> Position {
        self.location().position
    }

    fn begin_walk(
        &mut self,
        degrees: f32,
        speed: f32,
        seconds: f64,
    ) -> Answer<Result<Walked, String>> {
        let (reply, answer) = Answer::awaited();
        self.send(Message::Walk { heading: Heading::from_degrees(degrees), speed, seconds, reply });
        answer
    }

    fn walk(&mut self, degrees: f32, speed: f32, seconds: f64) -> Walked {
        let answer = self.begin_walk(degrees, speed, seconds);
        self.wait(seconds);
        answer.take().expect("the walk has not ended").unwrap()
    }

    fn snapshot(&mut self) -> Arc<RenderSnapshot> {
        self.physics.ask(Message::RenderSnapshot)
    }

    fn instance(&mut self, id: ObjectId) -> Option<ModelInstance> {
        self.snapshot().figures.iter().find(|figure| figure.object == Some(id)).cloned()
    }

    /// What a renderer drawing 60 frames a second would be shown.
    fn film(&mut self, frames: usize) -> Vec<Arc<RenderSnapshot>> {
        let frame = |_| {
            self.wait(1.0 / 60.0);
            self.snapshot()
        };
        (0..frames).map(frame).collect()
    }

    /// The positions that session has been told since this was last asked.
    fn reports(&mut self) -> Vec<Position> {
        let moved = |message| match message {
            session::Message::Moved { position, .. } => Some(position),
            _ => None,
        };
        self.mocks.session.take().into_iter().filter_map(moved).collect()
    }
}
