use std::path::Path;

use client::Mocks;
use glam::Vec3;
use runtime::{Control, TestActor};
use shared::Setting;
use types::{
    CellId, Heading,
    gate::{Facing, Site},
};
use world::Detail;

use super::*;

const YARD: CellId = CellId(0xA9B4_001D);
const ROOM: CellId = CellId(0xA9B4_0100);
const DUNGEON: CellId = CellId(0x0123_0100);

/// What the actor did, as far as these tests care.
#[derive(Debug, PartialEq)]
enum Output {
    Lock(bool),
    Place(CellId),
    Carry,
    LoginComplete(u16),
    LogOff,
    Notice(String),
}

struct Bench {
    teleport: TestActor<Teleport>,
    mocks: Mocks,
    assets: Arc<Assets>,
    resident: Resident,
}

fn at(cell: CellId) -> Position {
    Position::new(cell, Vec3::new(85.0, 100.0, 50.0), Heading::NORTH)
}

impl Bench {
    fn new() -> Self {
        let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/dat");
        let (mocks, assets) = (Mocks::default(), Arc::new(Assets::open(&files).unwrap()));
        let teleport = Teleport::new(mocks.peers(), Arc::clone(&assets), &Default::default());
        let mut bench = Self {
            teleport: TestActor::start(teleport),
            mocks,
            assets,
            resident: Resident::default(),
        };
        assert_eq!(bench.after(0.0), [Output::Lock(false)]);
        bench
    }

    fn stream(&mut self, cell: CellId, detail: Detail) {
        match self.assets.load_landblock(cell.landblock(), detail).unwrap() {
            Some(landblock) => self.resident.insert(landblock),
            None => self.resident.mark_absent(cell.landblock()),
        }
        self.teleport.send(Message::Resident(Arc::new(self.resident.clone())));
    }

    fn announce(&mut self, cause: Cause, sequence: u16) {
        self.teleport.send(Message::Announced { cause, sequence });
    }

    fn send_position(&mut self, sequence: u16, cell: CellId) {
        self.teleport.send(Message::Destination { sequence, position: at(cell) });
    }

    fn trip(&mut self, cause: Cause, sequence: u16, cell: CellId) {
        self.announce(cause, sequence);
        self.send_position(sequence, cell);
    }

    /// What physics was told meanwhile, and then what session was.
    fn after(&mut self, seconds: f64) -> Vec<Output> {
        self.teleport.advance(Duration::from_secs_f64(seconds));
        let physics = self.mocks.physics.take().into_iter().map(|message| match message {
            physics::Message::Lock(locked) => Output::Lock(locked),
            physics::Message::Place(position) => Output::Place(position.cell),
            physics::Message::Carry(_) => Output::Carry,
            other => panic!("physics was sent {other:?}"),
        });
        let session = self.mocks.session.take().into_iter().map(|message| match message {
            session::Message::LoginComplete { sequence } => Output::LoginComplete(sequence),
            session::Message::LogOff => Output::LogOff,
            session::Message::Notice(text) => Output::Notice(text),
            other => panic!("session was sent {other:?}"),
        });
        physics.chain(session).collect()
    }

    fn status(&mut self) -> Status {
        self.teleport.ask(Message::Status)
    }

    fn timeline(&mut self) -> Vec<(Event, u128)> {
        self.status().events.iter().map(|&(event, at)| (event, at.as_millis())).collect()
    }

    fn centre(&self) -> Option<types::LandblockId> {
        match self.mocks.streaming.take().pop() {
            Some(streaming::Message::Destination(centre)) => centre.map(|it| it.landblock),
            other => panic!("streaming was last sent {other:?}"),
        }
    }
}

fn notice(reason: &str) -> Output {
    Output::Notice(format!("Leaving portal space anyway: {reason}."))
}

#[test]
fn a_destination_whose_read_failed_is_waited_for_and_then_named_as_unreadable() {
    let mut bench = Bench::new();
    bench.resident.mark_unreadable(DUNGEON.landblock());
    bench.stream(YARD, Detail::Terrain);
    bench.trip(Cause::Portal, 1, DUNGEON);
    assert_eq!(bench.after(9.9), [Output::Lock(true)]);
    let reason = notice("the destination cannot be read from the data files");
    assert_eq!(bench.after(0.2), [Output::Place(DUNGEON), reason]);
}

#[test]
fn login_death_and_portals_hold_for_the_landblock_and_stay_locked_to_the_end() {
    for (cause, kind) in
        [(Cause::Login, Kind::Login), (Cause::Death, Kind::Death), (Cause::Portal, Kind::Portal)]
    {
        let mut bench = Bench::new();
        bench.trip(cause, 3, YARD);
        assert_eq!(bench.centre(), Some(YARD.landblock()));
        bench.stream(YARD, Detail::Terrain);
        assert_eq!(bench.after(1.5), [Output::Lock(true)]);

        bench.stream(YARD, Detail::Full);
        assert_eq!(bench.after(3.999), [Output::Place(YARD)]);
        assert_eq!(bench.after(0.001), [Output::Lock(false), Output::LoginComplete(3)]);
        assert_eq!((bench.status().kind, bench.status().forced), (Some(kind), false));
        assert_eq!(
            bench.timeline(),
            [
                (Event::PlayEnterSound, 0),
                (Event::EnterTunnel, 0),
                (Event::Place, 1500),
                (Event::PlayExitSound, 4500),
                (Event::FireLoginComplete, 5500)
            ]
        );
        assert_eq!(bench.centre(), None);
        assert_eq!(bench.mocks.audio.take().len(), 2);
    }
}

#[test]
fn the_position_may_come_first_and_saying_it_twice_restarts_nothing() {
    let mut bench = Bench::new();
    bench.stream(ROOM, Detail::Full);
    bench.send_position(7, ROOM);
    assert_eq!(bench.after(1.0), [Output::Lock(true), Output::Place(ROOM)]);

    bench.trip(Cause::Death, 7, ROOM);
    assert_eq!(bench.after(3.0), [Output::Lock(false), Output::LoginComplete(7)]);
    assert_eq!(bench.status().kind, Some(Kind::Death));

    bench.trip(Cause::Portal, 7, ROOM);
    bench.trip(Cause::Portal, 6, YARD);
    assert_eq!(bench.after(20.0), []);
}

#[test]
fn a_newer_teleport_returns_to_the_hold_even_across_the_counters_wrap() {
    let mut bench = Bench::new();
    bench.stream(YARD, Detail::Full);
    bench.trip(Cause::Portal, u16::MAX, YARD);
    bench.after(3.5);

    bench.trip(Cause::Portal, 0, DUNGEON);
    assert_eq!(bench.after(2.0), [Output::Lock(true)]);
    assert_eq!(bench.status().state, State::Tunnel);
    bench.stream(DUNGEON, Detail::Full);
    assert_eq!(
        bench.after(4.0),
        [Output::Place(DUNGEON), Output::Lock(false), Output::LoginComplete(0)]
    );
}

#[test]
fn a_landblock_or_cell_that_the_files_lack_forces_placement_at_once() {
    for missing in [CellId(0x5050_0001), CellId(0xA9B4_0777)] {
        let mut bench = Bench::new();
        bench.trip(Cause::Portal, 1, missing);
        bench.stream(missing, Detail::Full);

        let told = notice("the destination is not in the data files");
        assert_eq!(bench.after(0.0), [Output::Lock(true), Output::Place(missing), told]);
        assert!(bench.status().forced);
    }
}

#[test]
fn ten_seconds_of_holding_force_placement() {
    let mut bench = Bench::new();
    bench.trip(Cause::Portal, 1, YARD);
    assert_eq!(bench.after(9.99), [Output::Lock(true)]);
    assert_eq!(
        bench.after(0.02),
        [Output::Place(YARD), notice("the destination did not load in time")]
    );
    assert_eq!(bench.after(4.0), [Output::Lock(false), Output::LoginComplete(1)]);
}

#[test]
fn a_hold_with_no_position_ends_and_a_late_position_still_moves_the_player() {
    let mut bench = Bench::new();
    bench.stream(YARD, Detail::Full);
    bench.announce(Cause::Portal, 1);
    let told = notice("the server did not answer in time");
    assert_eq!(
        bench.after(15.0),
        [Output::Lock(true), Output::Lock(false), told, Output::LoginComplete(1)]
    );

    bench.send_position(1, YARD);
    assert_eq!(bench.after(0.0), [Output::Lock(true), Output::Place(YARD)]);
}

#[test]
fn logout_asks_at_once_waits_for_the_server_and_sends_no_login_complete() {
    let mut bench = Bench::new();
    assert_eq!(bench.teleport.ask(Message::LogOut), Ok(()));
    assert_eq!(bench.after(6.0), [Output::Lock(true), Output::LogOff]);
    assert!(bench.teleport.ask(Message::LogOut).is_err());

    bench.teleport.send(Message::LoggedOff);
    assert_eq!(bench.after(4.0), [Output::Lock(false)]);
    assert_eq!(bench.timeline()[1..3], [(Event::EnterTunnel, 2000), (Event::Place, 6000)]);
}

#[test]
fn logging_in_again_inside_the_tunnel_starts_the_sequence_afresh() {
    let mut bench = Bench::new();
    bench.stream(YARD, Detail::Full);
    bench.trip(Cause::Portal, 40, DUNGEON);
    bench.after(1.0);

    bench.trip(Cause::Login, 0, YARD);
    let did = bench.after(4.0);
    assert_eq!(
        did,
        [Output::Lock(true), Output::Place(YARD), Output::Lock(false), Output::LoginComplete(0)]
    );
}

#[test]
fn a_gate_skips_the_tunnel_only_if_its_far_side_is_resident() {
    let site = |cell| Site::new(at(cell), Facing::North);
    let passage = |to| Cause::Gate(Passage { from: site(YARD), to: site(to) });
    let mut bench = Bench::new();
    bench.stream(YARD, Detail::Full);

    bench.trip(passage(YARD), 1, YARD);
    assert_eq!(bench.after(0.0), [Output::Carry, Output::LoginComplete(1)]);
    assert_eq!((bench.status().kind, bench.status().state), (Some(Kind::Gate), State::Off));

    bench.trip(passage(DUNGEON), 2, DUNGEON);
    assert_eq!(bench.after(1.0), [Output::Lock(true)]);
}

#[test]
fn the_veil_shows_the_tunnel_then_please_wait_then_nothing() {
    let mut bench = Bench::new();
    bench.trip(Cause::Portal, 1, YARD);
    let veil_after = |bench: &mut Bench, seconds| {
        bench.after(seconds);
        match bench.mocks.renderer.take().pop() {
            Some(renderer::Message::ScreenTransition(transition)) => {
                (transition.tunnel.is_some(), transition.please_wait, transition.locked)
            }
            other => panic!("the renderer was last sent {other:?}"),
        }
    };
    assert_eq!(veil_after(&mut bench, 1.0), (true, false, true));
    bench.stream(YARD, Detail::Full);
    assert_eq!(veil_after(&mut bench, 1.0), (true, true, true));
    assert_eq!(veil_after(&mut bench, 2.5), (false, false, true));
    assert_eq!(veil_after(&mut bench, 1.0), (false, false, false));
}

#[test]
fn a_changed_style_applies_to_the_next_trip() {
    let mut bench = Bench::new();
    let swift = config::Teleport { style: config::TeleportStyle::Swift, ..Default::default() };
    bench.teleport.send(Message::Configure(Setting::Change(swift)));
    bench.stream(YARD, Detail::Full);
    bench.trip(Cause::Portal, 1, YARD);

    assert_eq!(bench.after(0.5).last(), Some(&Output::LoginComplete(1)));
}

#[test]
fn physics_that_restarts_in_the_tunnel_is_locked_and_placed_again() {
    let mut bench = Bench::new();
    bench.stream(YARD, Detail::Full);
    bench.trip(Cause::Portal, 1, YARD);
    bench.after(1.0);
    bench.teleport.order(Control::Restarted(bench.mocks.physics.port().id()));

    assert_eq!(bench.after(0.0), [Output::Lock(true), Output::Place(YARD)]);
}
