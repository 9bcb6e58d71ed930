mod failures;

use std::path::{Path, PathBuf};

use client::Mocks;
use runtime::{Control, TestActor};
use shared::Setting;

use super::*;

/// The middle of the fixture world's three by three landblocks.
const MIDDLE: LandblockId = LandblockId::new(0xA9, 0xB4);
const DUNGEON: LandblockId = LandblockId::new(0x01, 0x23);

fn fixture_files() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/dat")
}

struct Bench {
    streaming: TestActor<Streaming>,
    mocks: Mocks,
    resident: Arc<Resident>,
}

impl Bench {
    fn with_radii(near_radius: u8, far_radius: u8, unload_margin: u8) -> Self {
        Self::on(&fixture_files(), near_radius, far_radius, unload_margin)
    }

    fn on(files: &Path, near_radius: u8, far_radius: u8, unload_margin: u8) -> Self {
        let streaming = config::Streaming { near_radius, far_radius, unload_margin, max_jobs: 1 };
        let settings = config::Settings { streaming, ..Default::default() };
        let (mocks, assets) = (Mocks::default(), Arc::new(Assets::open(files).unwrap()));
        let streaming = TestActor::start(Streaming::new(mocks.peers(), assets, &settings));
        Self { streaming, mocks, resident: Arc::default() }
    }

    fn player_at(&mut self, landblock: LandblockId) {
        self.streaming.send(Message::PlayerAt(Some(landblock.cell(1).into())));
    }

    fn resident(&mut self) -> &Resident {
        if let Some(physics::Message::Resident(resident)) = self.mocks.physics.take().pop() {
            self.resident = resident;
        }
        &self.resident
    }

    fn detail(&mut self, id: LandblockId) -> Option<Detail> {
        self.resident().get(id).map(|landblock| landblock.detail)
    }
}

fn east(steps: i32) -> LandblockId {
    MIDDLE.offset(steps, 0).unwrap()
}

#[test]
fn the_near_radius_has_everything_and_the_far_radius_only_terrain() {
    let mut bench = Bench::with_radii(0, 2, 0);
    bench.player_at(MIDDLE);

    assert_eq!(bench.detail(MIDDLE), Some(Detail::Full));
    assert_eq!(bench.detail(east(1)), Some(Detail::Terrain));
    assert!(bench.resident().is_absent(east(2)));
    assert_eq!(bench.resident().iter().count(), 9);
}

#[test]
fn the_players_landblock_comes_first_and_whole_and_corners_last() {
    let mut bench = Bench::with_radii(1, 1, 0);
    bench.streaming.hold_jobs(true);
    bench.player_at(MIDDLE);
    assert_eq!(bench.resident().iter().count(), 0);

    bench.streaming.finish_job();
    assert!(bench.resident().has_cell(MIDDLE.cell(0x104)));
    (0..4).for_each(|_| assert!(bench.streaming.finish_job()));
    assert!(bench.resident().iter().all(|held| held.id.x == MIDDLE.x || held.id.y == MIDDLE.y));
}

#[test]
fn what_is_no_longer_wanted_is_never_decoded_or_is_thrown_away() {
    let mut bench = Bench::with_radii(1, 1, 0);
    bench.streaming.hold_jobs(true);
    bench.player_at(MIDDLE);
    bench.player_at(DUNGEON);

    let jobs = std::iter::from_fn(|| bench.streaming.finish_job().then_some(())).count();
    assert_eq!(jobs, 1 + 9);
    assert_eq!(bench.resident().iter().map(|held| held.id).collect::<Vec<_>>(), [DUNGEON]);
}

#[test]
fn pacing_across_a_border_unloads_nothing_until_the_margin_is_passed() {
    let mut bench = Bench::with_radii(0, 1, 1);
    bench.player_at(east(-1));
    bench.player_at(MIDDLE);
    assert_eq!(bench.detail(east(-1)), Some(Detail::Full));

    bench.player_at(east(1));
    assert_eq!(bench.detail(east(-1)), Some(Detail::Terrain));
    bench.player_at(east(2));
    assert_eq!(bench.detail(east(-1)), None);
}

#[test]
fn a_destination_is_decoded_ahead_of_the_players_surroundings() {
    let mut bench = Bench::with_radii(1, 1, 0);
    bench.streaming.hold_jobs(true);
    bench.player_at(MIDDLE);
    bench.streaming.send(Message::Destination(Some(DUNGEON.cell(0x100).into())));

    (0..2).for_each(|_| assert!(bench.streaming.finish_job()));
    assert!(bench.resident().has_cell(DUNGEON.cell(0x100)));
    assert_eq!(bench.detail(MIDDLE), Some(Detail::Full));
}

#[test]
fn the_far_side_of_a_gate_is_resident_only_while_it_is_dialled() {
    let mut bench = Bench::with_radii(0, 0, 0);
    bench.player_at(MIDDLE);
    bench.streaming.send(Message::FarSides(vec![DUNGEON]));
    assert_eq!(bench.detail(DUNGEON), Some(Detail::Full));

    bench.streaming.send(Message::FarSides(Vec::new()));
    assert_eq!(bench.detail(DUNGEON), None);
}

#[test]
fn a_dungeon_is_loaded_alone_and_nothing_is_kept_around_it() {
    let hall = Some(DUNGEON.cell(0x100).into());
    for message in
        [Message::PlayerAt(hall), Message::Destination(hall), Message::FarSides(vec![DUNGEON])]
    {
        let mut bench = Bench::with_radii(2, 4, 1);
        bench.streaming.hold_jobs(true);
        bench.streaming.send(message);

        let jobs = std::iter::from_fn(|| bench.streaming.finish_job().then_some(())).count();
        assert_eq!((jobs, bench.detail(DUNGEON)), (1, Some(Detail::Full)));
        assert_eq!(bench.streaming.actor().kept(DUNGEON.offset(1, 0).unwrap()), None);
    }
}

#[test]
fn a_room_under_real_terrain_has_its_surroundings() {
    let mut bench = Bench::with_radii(1, 1, 0);
    bench.streaming.send(Message::PlayerAt(Some(MIDDLE.cell(0x100).into())));
    assert_eq!(bench.resident().iter().count(), 9);
}

#[test]
fn a_wider_radius_takes_effect_without_moving() {
    let mut bench = Bench::with_radii(0, 0, 0);
    bench.player_at(MIDDLE);
    let wider = config::Streaming { near_radius: 1, ..Default::default() };
    bench.streaming.send(Message::Configure(Setting::Change(wider)));

    assert_eq!(bench.detail(east(1)), Some(Detail::Full));
}

#[test]
fn a_restarted_peer_is_told_what_is_resident() {
    let mut bench = Bench::with_radii(0, 0, 0);
    bench.player_at(MIDDLE);
    bench.mocks.physics.take();
    bench.streaming.order(Control::Restarted(bench.mocks.physics.port().id()));

    assert_eq!(bench.detail(MIDDLE), Some(Detail::Full));
}
