//! The sample world's cottage, cellar, inn and dungeon.

use std::sync::LazyLock;

use content::Content;
use glam::Vec3;
use types::{Heading, LandblockId, Position};
use world::{Assets, Building, Cell};

use super::{
    markers::{Marker, mark},
    test_scene::TestScene,
};

static SAMPLE: LazyLock<(Assets, Content)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    compiler::build(&compiler::Source::sample(), folder.path(), &mut |_, _| ()).unwrap();
    let [portal, cell] = [dat::PORTAL_FILE, dat::CELL_FILE].map(|name| {
        dat::DatFile::from_bytes(name, std::fs::read(folder.path().join(name)).unwrap()).unwrap()
    });
    let assets = Assets::new(dat::DatSet::new(portal, cell, None)).unwrap();
    (assets, Content::load(folder.path()).unwrap())
});

const EYE_HEIGHT: f32 = 1.6;

/// A marked world around a named place. Its rooms are red, cellars magenta and other houses cyan.
struct TownScene {
    test_scene: TestScene,
    place: Position,
}

impl TownScene {
    fn to(name: &str) -> Self {
        let (assets, content) = &*SAMPLE;
        let place = *content.place(name).unwrap();
        let marker = |cell: &Cell| match cell.bounds.origin - place.point_from(cell.id.landblock())
        {
            offset if offset.truncate().length() > 12.0 => Marker::Neighbour,
            offset if offset.z < -1.0 => Marker::Cellar,
            _ => Marker::Room,
        };
        let mut test_scene = TestScene::empty().under_marker_sky();
        let exists =
            |id: &LandblockId| assets.files().contains::<dat::LandBlock>(id.terrain_record());
        test_scene
            .load(assets, place.landblock().around(1).filter(exists), |block| mark(block, marker));
        Self { test_scene, place }
    }

    fn building(&self) -> (Position, &Building) {
        let buildings = self.test_scene.resident.iter().flat_map(|landblock| {
            landblock.buildings.iter().map(|building| {
                let dat::Frame { origin: point, orientation: rotation } = building.shell.frame;
                (Position { cell: landblock.id.cell(1), point, rotation }, building)
            })
        });
        let distance = |origin: &Position| origin.distance_to(&self.place);
        buildings.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))).unwrap()
    }

    /// A point of the nearest building's plan, measured up from the place's floor.
    fn at(&self, x: f32, y: f32, up: f32) -> Position {
        let (origin, _) = self.building();
        let point = origin.point + origin.rotation * Vec3::new(x, y, 0.0);
        let point = point.with_z(self.place.point.z + up);
        self.test_scene.resident.locate(&Position { point, ..origin }).unwrap()
    }

    fn look(&mut self, [x, y, z]: [f32; 3], [to_x, to_y, to_z]: [f32; 3]) -> image::RgbaImage {
        let (eye, target) = (self.at(x, y, z), self.at(to_x, to_y, to_z));
        self.test_scene.aim(eye, target).shoot_and_check()
    }

    /// Looks every way from the middle of each cell within `reach` of the place.
    fn tour(&mut self, reach: f32) -> usize {
        let landblock = self.test_scene.resident.get(self.place.landblock()).unwrap().clone();
        let near = |cell: &&Cell| cell.bounds.origin.distance(self.place.point) < reach;
        let cells: Vec<_> = landblock.cells().filter(near).collect();
        let mut random = fastrand::Rng::with_seed(3);
        self.test_scene.size = [96, 72];
        for cell in cells.iter().filter(|cell| cell.contains(cell.bounds.origin)) {
            let eye = Position { cell: cell.id, point: cell.bounds.origin, ..self.place };
            let first = random.f32() * 360.0;
            for turn in [0.0, 120.0, 240.0] {
                let ahead =
                    Heading::from_degrees(first + turn).forward().with_z(random.f32() - 0.5);
                let target = Position { point: eye.point + ahead, ..eye };
                let picture = self.test_scene.aim(eye, target).shoot_and_check();
                assert!(Marker::Nothing.count(&picture) < 5, "a hole, seen from {eye}");
            }
        }
        cells.len()
    }
}

#[test]
fn every_wall_of_the_cottage_the_cellar_and_the_inn_is_solid() {
    for place in ["cottage-inside", "inn-inside"] {
        assert!(TownScene::to(place).tour(10.0) > 8, "{place}");
    }
}

#[test]
fn the_dungeon_is_closed_even_a_kilometre_from_its_landblock() {
    for place in ["dungeon-hall", "vault"] {
        assert!(TownScene::to(place).tour(20.0) > 1, "{place}");
    }
    assert!(SAMPLE.1.place("vault").unwrap().point.length() > 1000.0);
}

#[test]
fn windows_show_terrain_and_sky_upstairs_and_down() {
    for (place, eye, out) in [
        ("cottage-inside", [1.0, -3.0, EYE_HEIGHT], [0.0, -9.0, EYE_HEIGHT]),
        ("inn-upstairs", [2.6, -4.0, EYE_HEIGHT], [2.6, -9.0, EYE_HEIGHT]),
    ] {
        let picture = TownScene::to(place).look(eye, out);
        for marker in [Marker::Ground, Marker::Sky, Marker::Room] {
            assert!(marker.count(&picture) > 100, "{place}: {marker:?}");
        }
    }
}

#[test]
fn another_buildings_rooms_show_through_the_window_and_its_door() {
    let mut visit = TownScene::to("cottage-inside");
    visit.test_scene.graphics.field_of_view = 30.0;
    let picture = visit.look([-4.6, 2.0, EYE_HEIGHT], [-4.6, 20.0, EYE_HEIGHT]);
    for marker in [Marker::Room, Marker::Shell, Marker::Neighbour] {
        assert!(marker.count(&picture) > 50, "{marker:?}");
    }
}

#[test]
fn the_cellar_shows_down_its_stairs_but_not_through_the_floor() {
    let mut visit = TownScene::to("cottage-inside");
    let floor = visit.look([-2.0, -1.0, EYE_HEIGHT], [-2.0, 1.0, 0.0]);
    assert_eq!(Marker::Cellar.count(&floor), 0);
    let stairs = visit.look([-4.8, -3.0, EYE_HEIGHT], [-2.0, -3.0, -1.5]);
    assert!(Marker::Cellar.count(&stairs) > 500);
    assert_eq!(Marker::Ground.count(&stairs), 0);
}

#[test]
fn the_ground_does_not_cover_the_cellar_stairs_from_outside() {
    let mut visit = TownScene::to("cottage-inside");
    visit.test_scene.graphics.field_of_view = 30.0;
    visit.look([1.2, -4.6, 1.9], [-0.3, -2.8, -0.4]);
    let down_the_stairs = visit.at(-0.3, -2.8, -0.4);
    assert!(!visit.test_scene.camera().eye().cell.is_indoors());
    assert_ne!(visit.test_scene.marker_at(down_the_stairs), Marker::Ground);
}

#[test]
fn nothing_of_the_outdoors_shows_in_the_cellar() {
    let mut visit = TownScene::to("cellar");
    for wall in [[-6.0, 3.0, 2.5], [2.0, 4.0, 2.5]] {
        let picture = visit.look([-2.0, 0.0, EYE_HEIGHT], wall);
        assert_eq!(Marker::Room.count(&picture), picture.pixels().len());
    }
}

#[test]
fn no_frame_jumps_in_the_doorways_of_the_cottage_and_the_inn() {
    for (place, x, wall) in [("cottage-inside", -2.0, 4.0), ("inn-inside", 0.0, 7.5)] {
        let mut visit = TownScene::to(place);
        visit.test_scene.size = [96, 72];
        let [outside, inside] = [0.4, -0.4].map(|y| visit.at(x, wall + y, EYE_HEIGHT));
        let inwards = Heading::towards(outside.offset_to(&inside));
        let entering = visit.test_scene.inch(outside, inside, inwards.turned(15.0));
        let leaving = visit.test_scene.inch(inside, outside, inwards.turned(200.0));
        assert!(entering.len() == 3 && entering.iter().eq(leaving.iter().rev()), "{entering:?}");
    }
}

#[test]
fn a_house_across_a_landblock_border_is_drawn_from_both_landblocks() {
    let mut visit = TownScene::to("border");
    let (origin, _) = visit.building();
    let landblocks = [-2.0, 2.0].map(|east| {
        let eye = origin.moved_by(Vec3::new(east, -10.0, EYE_HEIGHT));
        let picture =
            visit.test_scene.aim(eye, origin.moved_by(Vec3::Z * EYE_HEIGHT)).shoot_and_check();
        assert!(Marker::Shell.count(&picture) > 2000 && Marker::Room.count(&picture) > 100);
        eye.landblock()
    });
    assert_ne!(landblocks[0], landblocks[1]);
}
