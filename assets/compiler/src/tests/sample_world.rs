//! The sample world has what a newcomer is promised.

use std::collections::BTreeSet;

use content::Role;
use sample::art::{Cover, Ground, terrain_word};
use types::{LANDBLOCK_SIZE, Position};
use world::Detail;

use super::{SAMPLE, SAMPLE_DIR, explorer::stand};
use crate::Source;

#[test]
fn the_program_carries_every_file_of_the_source() {
    let sites = |source: Source| {
        source.all(|it| &it.site).map(|site| site.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(sites(Source::sample()), sites(Source::load(SAMPLE_DIR.as_ref()).unwrap()));
}

#[test]
fn every_record_decodes() {
    let verification = SAMPLE.assets.files().verify();
    assert!(verification.records > SAMPLE.summary.landblocks as _);
    assert_eq!(verification.failed, 0);
}

#[test]
fn every_place_and_everyone_stands_clear_and_on_the_ground() {
    let places = SAMPLE.content.places.iter().map(|(name, at)| (name, *at));
    let walkers =
        SAMPLE.content.objects.iter().filter(|it| matches!(it.role, Role::Townsperson { .. }));
    let mut spots: Vec<_> = places.chain(walkers.map(|it| (&it.name, it.position))).collect();
    spots.sort_by_key(|(_, at)| at.landblock());
    for neighbours in spots.chunk_by(|(_, a), (_, b)| a.landblock() == b.landblock()) {
        let resident = SAMPLE.around(neighbours[0].1.landblock());
        for &(name, at) in neighbours {
            let body = stand(&resident, at);
            assert!(body.on_ground(), "{name} is in the air");
            assert!(
                body.position.distance_to(&at) < 0.1,
                "{name} is moved from {at} to {}",
                body.position
            );
        }
    }
}

#[test]
fn the_overworld_has_coast_forest_snow_lakes_and_roads() {
    let start = SAMPLE.place("start").landblock();
    let terrain = |id: types::LandblockId| {
        SAMPLE.assets.files().find::<dat::LandBlock>(id.terrain_record()).unwrap()
    };
    let landblocks: Vec<_> = start.around(40).filter_map(terrain).collect();
    let dry = landblocks.iter().filter(|it| it.height.iter().any(|&height| height > 0));
    assert!(dry.count() > 800 && landblocks.len() >= 32 * 32);
    let words: BTreeSet<u16> = landblocks.iter().flat_map(|it| it.terrain).collect();
    for (ground, cover, is_road) in [
        (Ground::Sand, Cover::Bare, false),
        (Ground::ForestFloor, Cover::Forest, false),
        (Ground::ForestFloor, Cover::Forest, true),
        (Ground::Snow, Cover::SnowyPines, false),
        (Ground::Water, Cover::Bare, false),
    ] {
        assert!(
            words.contains(&terrain_word(ground, cover, is_road)),
            "no {cover:?} on {ground:?}"
        );
    }
}

#[test]
fn no_road_is_too_steep_to_walk() {
    let mut roads = 0;
    for id in SAMPLE.place("start").landblock().around(30) {
        let record = SAMPLE.assets.files().find::<dat::LandBlock>(id.terrain_record()).unwrap();
        if record.is_none_or(|record| record.terrain.iter().all(|word| word & 3 == 0)) {
            continue;
        }
        let terrain = &SAMPLE.assets.load_landblock(id, Detail::Terrain).unwrap().unwrap().terrain;
        let points =
            (0..48 * 48).map(|it| ((it / 48) as f32 * 4.0 + 1.0, (it % 48) as f32 * 4.0 + 2.0));
        for (x, y) in points.filter(|&(x, y)| terrain.is_road_at(x, y)) {
            assert!(
                terrain.ground_at(x, y).normal.z >= world::WALKABLE_NORMAL_Z,
                "{id} at {x}, {y}"
            );
            roads += 1;
        }
    }
    assert!(roads > 5000, "only {roads} points lie on roads");
}

#[test]
fn the_town_has_a_dozen_furnished_and_lit_buildings() {
    let town = SAMPLE
        .assets
        .load_landblock(SAMPLE.place("town").landblock(), Detail::Full)
        .unwrap()
        .unwrap();
    let shells: BTreeSet<_> =
        town.buildings.iter().map(|building| building.shell.model.id).collect();
    assert!(shells.len() >= 12);
    for building in &town.buildings {
        let rooms = || {
            town.cell(building.doorways[0].cell)
                .unwrap()
                .visible
                .iter()
                .map(|&id| town.cell(id).unwrap())
        };
        assert!(rooms().map(|room| room.statics.len()).sum::<usize>() >= 4);
        assert!(rooms().any(|room| !room.lights.is_empty()));
    }
}

#[test]
fn each_realm_has_a_gate_and_a_sky_and_the_first_gate_faces_the_start() {
    let content = &SAMPLE.content;
    let realm = |at: &Position| content.realm_of(at.landblock()).map(|realm| realm.name.as_str());
    let (hidden, listed): (Vec<_>, Vec<_>) =
        content.gates.iter().partition(|it| it.terms.is_hidden);
    let realms =
        |gates: &[&content::Gate]| Vec::from_iter(gates.iter().map(|gate| realm(&gate.position)));
    assert_eq!(realms(&listed), [None, Some("nether"), Some("end"), Some("twilight")]);
    assert_eq!(realms(&hidden), [None, Some("afternoon")]);
    assert!(listed.iter().all(|it| it.terms == Default::default()));
    let skies: BTreeSet<_> =
        content.realms.iter().filter_map(|realm| realm.day_group.as_ref()).collect();
    assert_eq!(skies.len(), 4);

    let (start, gate) = (content.start.unwrap(), listed[0]);
    let sight = start.offset_to(&gate.position);
    assert!(sight.length() < 30.0 && sight.normalize().dot(start.heading().forward()) > 0.99);
    assert!(gate.facing.forward().dot(sight) < 0.0);
}

#[test]
fn one_house_straddles_a_border_and_some_rooms_are_a_kilometre_from_their_landblock() {
    let border = SAMPLE.place("border").landblock();
    let landblock = SAMPLE.assets.load_landblock(border, Detail::Full).unwrap().unwrap();
    let eastings: Vec<_> = landblock.cells().map(|cell| cell.bounds.origin.x).collect();
    assert!(eastings.iter().any(|&x| x < -1.0) && eastings.iter().any(|&x| x > 1.0));
    assert!(SAMPLE.place("vault").point.x > 1000.0 + LANDBLOCK_SIZE);
}
