//! Walking into buildings and dungeons.

#[path = "../../actors/common/collision/src/tests/roaming.rs"]
mod roaming;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
};

use ::collision;
use content::Content;
use dat::{CELL_FILE, DatFile, DatWriter, PORTAL_FILE};
use glam::{Affine3A, Vec3};
use serde_json::Value;
use types::{CellId, DataId, Heading, LandblockId, Position};
use world::{Assets, Cell, Detail, Portal, Resident};

use crate::harness::{Game, fixture_world, position_in, sample_world};

const SPEED: f32 = 4.0;

fn cells_in(walked: &Value) -> Vec<CellId> {
    serde_json::from_value(walked["cells"].clone()).unwrap()
}

/// A player whose Setup is missing is human-sized, as the body in ACE's walks was.
fn fixture_world_with_no_figure() -> tempfile::TempDir {
    let (folder, mut portal) = (tempfile::tempdir().unwrap(), DatWriter::portal());
    let original = DatFile::open(fixture_world().join(PORTAL_FILE)).unwrap();
    for entry in
        original.entries().map(Result::unwrap).filter(|entry| entry.id != DataId(0x0200_0001))
    {
        portal.insert_bytes(entry.id, original.bytes(&entry).unwrap()).unwrap();
    }
    portal.save(folder.path().join(PORTAL_FILE)).unwrap();
    fs::copy(fixture_world().join(CELL_FILE), folder.path().join(CELL_FILE)).unwrap();
    folder
}

fn sample_landblocks(ids: impl IntoIterator<Item = LandblockId>) -> Resident {
    let (assets, mut resident) = (Assets::open(&sample_world()).unwrap(), Resident::default());
    for id in ids {
        if let Some(landblock) = assets.load_landblock(id, Detail::Full).unwrap() {
            resident.insert(landblock);
        }
    }
    resident
}

fn sample_place(name: &str) -> Position {
    Content::load(&sample_world()).unwrap().places[name]
}

/// Ada on foot, steering by the points of a building's plan or of a landblock.
struct Tour {
    game: Game,
    landblock: LandblockId,
    plan: Affine3A,
}

impl Tour {
    /// From a point outside the building that holds a named place.
    fn of_building(inside: &str, [x, y]: [f32; 2]) -> Self {
        let inside = sample_place(inside);
        let resident = sample_landblocks([inside.landblock()]);
        let shells =
            resident.iter().flat_map(|it| &it.buildings).map(|building| building.shell.frame);
        let distance = |origin: Vec3| origin.distance(inside.point);
        let frame =
            shells.min_by(|a, b| distance(a.origin).total_cmp(&distance(b.origin))).unwrap();
        let start = Position::outdoors(
            inside.landblock(),
            frame.apply(Vec3::new(x, y, 0.0)),
            Heading::NORTH,
        )
        .unwrap();
        let mut game = Game::new(&sample_world());
        game.run(&format!("tele {start}; wait ready"));
        Self {
            game,
            landblock: inside.landblock(),
            plan: Affine3A::from_rotation_translation(frame.orientation, frame.origin),
        }
    }

    fn here(&mut self) -> Position {
        self.game.position(Game::OWNER)
    }

    /// Walks straight at a point, and again if a slope has slowed her. False if she is stopped short.
    fn head_for(&mut self, [x, y]: [f32; 2], cells: &mut Vec<CellId>) -> bool {
        let goal = self.plan.transform_point3(Vec3::new(x, y, 0.0));
        (0..8).any(|_| {
            let way = (goal - self.here().point_from(self.landblock)).with_z(0.0);
            let (heading, seconds) = (Heading::towards(way).degrees(), way.length() / SPEED);
            let is_there = way.length() < 0.1;
            if !is_there {
                let walked = self.game.run(&format!("walk {heading} {SPEED} {seconds}"));
                assert_eq!(walked["on_ground"], true, "{walked}");
                cells.extend(cells_in(&walked));
            }
            is_there
        })
    }

    /// Follows a route, and returns the rooms on it. None may be entered twice.
    #[track_caller]
    fn follow<'a>(&mut self, route: impl IntoIterator<Item = &'a [f32; 2]>) -> Vec<CellId> {
        let mut cells = Vec::new();
        for &point in route {
            assert!(
                self.head_for(point, &mut cells),
                "stopped at {} on the way to {point:?}",
                self.here()
            );
        }
        cells.dedup();
        assert_eq!(BTreeSet::from_iter(&cells).len(), cells.len(), "{cells:?}");
        cells.retain(|cell| cell.is_indoors());
        cells
    }

    /// Opens the front door, goes to the end of the route and returns the same way.
    #[track_caller]
    fn visit(&mut self, route: &[[f32; 2]], place: &str) {
        let outside = self.here();
        assert!(!self.head_for(route[1], &mut Vec::new()), "the door is shut");
        assert!(!self.here().cell.is_indoors());
        self.game.run("use Door; wait 1.5");

        let way_in = self.follow(&route[1..]);
        assert!(
            self.here().distance_to(&sample_place(place)) < 0.2,
            "{} is not {place}",
            self.here()
        );
        assert_eq!(way_in.last(), Some(&sample_place(place).cell));

        let mut way_out = self.follow(route.iter().rev());
        way_out.reverse();
        assert_eq!(way_out, way_in);
        assert!(self.here().distance_to(&outside) < 0.2 && !self.here().cell.is_indoors());
    }
}

#[test]
fn a_player_walks_through_the_fixture_world_as_aces_physics_does() {
    let vectors = fs::read(fixture_world().join("../physics/walks.json")).unwrap();
    let vectors: Value = serde_json::from_slice(&vectors).unwrap();
    let is_plain =
        |walk: &&Value| walk["tick_seconds"] == 0.04 && !walk["legs"].to_string().contains("jump");
    let world = fixture_world_with_no_figure();
    let mut game = Game::new(world.path());
    let walks: Vec<_> = vectors["walks"].as_array().unwrap().iter().filter(is_plain).collect();
    assert!(walks.len() >= 20);
    for walk in walks {
        game.run(&format!("tele {}; wait ready", position_in(&walk["start"])));
        let mut rows = walk["trace"].as_array().unwrap().iter();
        for leg in walk["legs"].as_array().unwrap() {
            let ticks = leg["ticks"].as_u64().unwrap() as usize;
            let walked = game.run(&format!(
                "walk {} {} {}",
                leg["heading"],
                leg["speed"],
                0.04 * ticks as f64
            ));
            let row = rows.nth(ticks - 1).unwrap();
            let expected = position_in(
                &serde_json::json!({ "cell": row[0], "position": [row[1], row[2], row[3]] }),
            );
            let reached = position_in(&walked);
            let agrees = reached.cell == expected.cell && reached.distance_to(&expected) < 0.005;
            assert!(agrees, "{}: {reached}, not {expected}", walk["name"]);
        }
    }
}

#[test]
fn each_crossing_in_the_fixture_house_changes_the_cell_once_even_at_a_crawl() {
    let [outside, doorway, room] =
        [0x1D, 0x102, 0x100].map(|index| LandblockId::new(0xA9, 0xB4).cell(index));
    let mut game = Game::new(&fixture_world());
    game.run("tele 0xA9B4001D 84.237 102.19 50.1; wait ready");
    for (speed, seconds) in [(0.25, 16.0), (4.0, 1.0), (6.25, 0.64)] {
        assert_eq!(
            cells_in(&game.run(&format!("walk 330 {speed} {seconds}"))),
            [outside, doorway, room]
        );
        let back = game.run(&format!("walk 150 {speed} {seconds}"));
        assert_eq!(cells_in(&back), [room, doorway, outside]);
        assert!(
            (position_in(&back).point.z - 50.047).abs() < 0.002,
            "terrain takes over again: {back}"
        );
    }
}

/// As retail's are. So the tours below find a door shut only if its animation shuts it.
#[test]
fn the_samples_doors_are_stored_ajar() {
    let objects = Content::load(&sample_world()).unwrap().objects;
    let door = objects.iter().find(|object| object.name == "Door").unwrap();
    let model = Assets::open(&sample_world()).unwrap().model(door.look.setup).unwrap();
    assert!(model.parts[0].rest.orientation.to_scaled_axis().z.abs() > 0.8);
}

#[test]
fn a_player_opens_the_cottage_goes_down_to_its_cellar_and_comes_out_again() {
    let route = [
        [-2.0, 7.0],
        [-2.0, 1.5],
        [-5.1, -1.2],
        [-5.1, -3.0],
        [1.1, -3.0],
        [1.1, -1.0],
        [-1.0, 1.0],
    ];
    Tour::of_building("cottage-inside", route[0]).visit(&route, "cellar");
}

#[test]
fn a_player_opens_the_inn_climbs_its_stairs_and_comes_out_again() {
    let route = [
        [0.0, 10.5],
        [0.0, 2.0],
        [0.2, -3.9],
        [-6.6, -3.9],
        [-6.6, -1.8],
        [0.5, -1.8],
        [2.5, -2.5],
    ];
    Tour::of_building("inn-inside", route[0]).visit(&route, "inn-upstairs");
}

#[test]
fn the_cottages_walls_and_windows_block_from_both_sides() {
    let (outside, inside) = ([9.0, 0.0], [4.5, 0.0]);
    let mut tour = Tour::of_building("cottage-inside", outside);
    let mut cells = Vec::new();
    assert!(!tour.head_for(inside, &mut cells));
    assert!(cells.iter().all(|cell| !cell.is_indoors()));

    tour.game.run("tele cottage-inside; wait ready");
    let rooms = tour.follow(&[[0.0, 1.0], [3.0, 1.0], inside]);
    cells.clear();
    assert!(!tour.head_for(outside, &mut cells) && !tour.head_for([3.0, -9.0], &mut cells));
    assert!(cells.iter().all(|cell| Some(cell) == rooms.last()), "{cells:?}");
}

/// The way back from the farthest cell that can be reached with nothing in the middle of the way.
fn way_back_to(resident: &Resident, to: CellId) -> Vec<&Cell> {
    let is_clear = |cell: &Cell| {
        cell.statics
            .iter()
            .all(|it| (it.frame.origin - cell.bounds.origin).truncate().length() > 1.8)
    };
    let is_tall = |portal: &&Portal| {
        let corners = &portal.opening.corners;
        corners.iter().any(|top| corners.iter().any(|bottom| top.z - bottom.z > 2.0))
    };
    let (mut came_from, mut frontier) = (BTreeMap::from([(to, None)]), VecDeque::from([to]));
    let mut farthest = to;
    while let Some(id) = frontier.pop_front() {
        farthest = id;
        for next in
            resident.cell(id).unwrap().portals.iter().filter(is_tall).filter_map(|portal| portal.to)
        {
            if !came_from.contains_key(&next) && is_clear(resident.cell(next).unwrap()) {
                came_from.insert(next, Some(id));
                frontier.push_back(next);
            }
        }
    }
    std::iter::successors(Some(farthest), |id| came_from[id])
        .map(|id| resident.cell(id).unwrap())
        .collect()
}

#[test]
fn a_player_walks_deep_into_the_dungeon_and_back_one_cell_at_a_time() {
    let top = sample_place("dungeon");
    let resident = sample_landblocks([top.landblock()]);
    let mut path = way_back_to(&resident, top.cell);
    path.reverse();
    let mut cells: Vec<_> = path.iter().map(|cell| cell.id).collect();
    let route: Vec<_> = path.iter().map(|cell| cell.bounds.origin.truncate().to_array()).collect();
    let mut tour = Tour {
        game: Game::new(&sample_world()),
        landblock: top.landblock(),
        plan: Affine3A::IDENTITY,
    };
    tour.game.run("tele dungeon; wait ready");

    assert_eq!(tour.follow(&route), cells);
    assert!(cells.len() > 20 && tour.here().point.z < top.point.z - 5.0);
    cells.reverse();
    assert_eq!(tour.follow(route.iter().rev()), cells);
}

#[test]
fn a_body_thrown_about_the_sample_world_never_ends_anywhere_impossible() {
    let places = Content::load(&sample_world()).unwrap().places;
    let near_places: BTreeSet<_> =
        places.values().flat_map(|place| place.landblock().around(1)).collect();
    let tally = roaming::roam(&sample_landblocks(near_places), 40_000, 4);
    assert!(tally.hits > 4000 && tally.thresholds > 400 && tally.borders > 5, "{tally:?}");
}
