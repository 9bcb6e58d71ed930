use content::{self, Look, Realm};
use types::gate::{Block, BlockKind, GLYPHS};

use super::*;

/// Ada builds a gate by hand, all but the blocks in `skipped`.
fn by_hand(network: &mut Network, site: Site, skipped: &[usize]) -> String {
    let ada = player("ada", site.origin);
    let blocks = site.blocks().enumerate().filter(|(index, _)| !skipped.contains(index));
    blocks.map(|(_, block)| says(network, &ada, GateAction::Place(block))).last().unwrap()
}

#[test]
fn whichever_block_comes_last_assembles_the_gate_in_any_facing_across_a_border() {
    for facing in Facing::ALL {
        for last in 0..24 {
            let (mut network, site) =
                (network_of(Content::default()), Site::new(point(HOME, 190.6, 0.4), facing));
            by_hand(&mut network, site, &[last]);
            assert_eq!(views(&network), []);

            let block = site.blocks().nth(last).unwrap();
            let address = says(&mut network, &player("ada", site.origin), GateAction::Place(block));
            let shown = shown(&network, address.parse().unwrap()).unwrap();
            assert_eq!((shown.site.facing, shown.state), (facing, GateState::Idle));
            assert!(shown.site.origin.distance_to(&site.origin) < 0.001);
            assert_eq!(loose_blocks(&network), []);
        }
    }
}

#[test]
fn a_missing_or_wrong_block_is_named() {
    let (mut network, site) =
        (network_of(Content::default()), Site::new(point(HOME, 80.0, 80.0), Facing::East));
    assert_eq!(
        by_hand(&mut network, site, &[7, 20]),
        "2 to go: a chevron is missing 3 to the base's left and 1 up."
    );

    let wrong = Block { kind: BlockKind::Ring, ..site.blocks().nth(20).unwrap() };
    let said = says(&mut network, &player("ada", site.origin), GateAction::Place(wrong));
    assert_eq!(said, "2 to go: the ring 0 to the base's right and 6 up should be a chevron.");
}

#[test]
fn breaking_any_block_at_either_end_in_any_phase_ends_everything_until_it_is_put_back() {
    for (index, waited, break_source) in (0..24).flat_map(|index| {
        [(index, 1.0, true), (index, 1.0, false), (index, 5.0, true), (index, 5.0, false)]
    }) {
        let (mut network, source, destination) = two_gates(Facing::North, Facing::West);
        connect(&mut network, source, destination);
        wait(&mut network, waited);
        let (broken, other) =
            if break_source { (source, destination) } else { (destination, source) };
        let block = site_of(&network, broken).blocks().nth(index).unwrap();

        act(&mut network, &Asker::host(), GateAction::Break { at: block.at }).unwrap();
        assert_eq!(
            (state_of(&network, broken), state_of(&network, other)),
            (None, Some(GateState::Idle))
        );
        assert_eq!((tickets(&network).len(), loose_blocks(&network).len()), (0, 23 + 2));
        assert_eq!(
            says(&mut network, &Asker::host(), GateAction::Place(block)),
            broken.to_string()
        );
    }
}

#[test]
fn two_gates_in_a_landblock_differ_and_keep_their_addresses_in_whatever_order_they_are_rebuilt() {
    let mut network = network_of(Content::default());
    let places = [point(HOME, 20.0, 20.0), point(HOME, 60.0, 20.0)];
    let [first, second] = places.map(|place| raise(&mut network, place, Facing::North));
    assert_ne!(first, second);
    assert_eq!((first.realm_glyph(), second.realm_glyph()), ('A', 'A'));
    assert_eq!(
        build(&mut network, &Asker::host(), &places[0], Facing::North),
        Err(format!("Gate {first} is in the way."))
    );

    for gate in [first, second] {
        demolish(&mut network, &Asker::host(), &gate.to_string()).unwrap();
    }
    assert_eq!(
        [1, 0].map(|index| raise(&mut network, places[index], Facing::North)),
        [second, first]
    );
}

#[test]
fn each_realm_takes_the_first_free_glyph_and_the_39th_is_refused() {
    let landblock = |number: u8| LandblockId::new(number, 1);
    let name = |number| {
        ["end", "nether"]
            .get(usize::from(number))
            .map_or(format!("realm {number}"), |&it| it.into())
    };
    let realm = |n| Realm {
        name: name(n),
        landblocks: [landblock(n)].into(),
        fog: 0,
        day_group: None,
        title: None,
    };
    let mut network =
        network_of(Content { realms: (0..38).map(realm).collect(), ..Content::default() });

    let glyphs: String = (0..37)
        .map(|n| raise(&mut network, point(landblock(n), 50.0, 50.0), Facing::North).realm_glyph())
        .collect();
    assert_eq!(glyphs, format!("EN{}", GLYPHS.replace(['A', 'E', 'N'], "")));

    let before = network.state.clone();
    let refusal =
        build(&mut network, &Asker::host(), &point(landblock(37), 50.0, 50.0), Facing::North);
    assert_eq!(
        refusal.unwrap_err(),
        "All 38 realm glyphs are taken, so no gate can stand in realm 37."
    );
    assert_eq!(network.state, before);
    assert_eq!(raise(&mut network, point(HOME, 50.0, 50.0), Facing::North).realm_glyph(), 'A');
}

#[test]
fn only_the_builder_or_an_admin_may_break_a_gate_or_work_its_iris() {
    let (mut network, site) =
        (network_of(Content::default()), Site::new(point(HOME, 80.0, 80.0), Facing::South));
    by_hand(&mut network, site, &[23]);
    let (ada, bram, last) =
        (player("ada", site.origin), player("bram", site.origin), site.blocks().last().unwrap());
    let gate = says(&mut network, &bram, GateAction::Place(last));

    let iris = GateAction::Iris { gate: gate.clone(), shut: true };
    assert_eq!(
        says(&mut network, &bram, iris.clone()),
        "Only its builder or an admin may work that."
    );
    assert_eq!(
        says(&mut network, &bram, GateAction::Break { at: last.at }),
        "Only its builder or an admin may break that."
    );
    assert_eq!(
        says(&mut network, &ada, GateAction::Demolish { gate: gate.clone() }),
        "Only an admin may do that."
    );
    assert_eq!(says(&mut network, &bram, GateAction::Use { at: last.at }), gate);
    assert_eq!(says(&mut network, &ada, iris), format!("The iris of {gate} is shut."));
    assert_eq!(
        says(&mut network, &ada, GateAction::Break { at: last.at }),
        format!("Gate {gate} comes apart.")
    );
}

#[test]
fn a_block_needs_room_reach_a_real_place_and_an_account_under_its_cap() {
    let mut network = network_of(Content::default());
    network.settings.max_blocks_per_account = 2;
    let ada = player("ada", point(HOME, 10.0, 10.0));
    let ring = |x| {
        GateAction::Place(Block {
            kind: BlockKind::Ring,
            at: Position { point: Vec3::new(x, 10.0, 20.0), ..ada.position.unwrap() },
        })
    };
    act(&mut network, &ada, ring(10.0)).unwrap();

    assert_eq!(says(&mut network, &ada, ring(10.9)), "A ring is in the way.");
    assert_eq!(says(&mut network, &ada, ring(40.0)), "That is too far away.");
    assert_eq!(says(&mut network, &ada, ring(f32::NAN)), "That place is not on the map.");
    assert_eq!(says(&mut network, &ada, ring(1e30)), "That place is not on the map.");
    act(&mut network, &ada, ring(11.0)).unwrap();
    assert_eq!(
        says(&mut network, &ada, ring(12.0)),
        "An account may place 2 blocks, and yours has 2. Break some first."
    );
}

#[test]
fn a_material_on_the_bottom_row_camouflages_the_gate() {
    let mut content = Content::default();
    content.gate_art.materials.insert("stone".to_owned(), Look::default());
    let mut network = network_of(content);
    let gate = raise(&mut network, point(HOME, 80.0, 80.0), Facing::North);
    let blocks: Vec<_> = site_of(&network, gate).blocks().collect();
    let mut apply = |index: usize, material: &str| {
        let action =
            GateAction::Camouflage { at: blocks[index].at, material: Some(material.to_owned()) };
        says(&mut network, &Asker::host(), action)
    };

    assert_eq!(apply(7, "stone"), "Only the bottom row of an assembled gate takes a material.");
    assert_eq!(apply(0, "water"), "\"water\" is not one of this world's solid materials: stone.");
    assert_eq!(apply(6, "stone"), "The bottom row now looks like stone.");
    assert_eq!(shown(&network, gate).unwrap().camouflage.as_deref(), Some("stone"));
}

#[test]
fn the_worlds_own_gates_list_each_other() {
    let gate = |name: &str, landblock| content::Gate {
        name: name.into(),
        position: point(landblock, 50.0, 50.0),
        facing: Heading::NORTH,
        terms: Default::default(),
    };
    let gates =
        vec![gate("Home", HOME), gate("Away", AWAY), gate("Beyond", LandblockId::new(1, 1))];
    let mut network = network_of(Content { gates, ..Content::default() });
    let dhd = network.state.dhds.values().find(|dhd| dhd.at.landblock() == HOME).unwrap().at;

    let Ok(GateOutcome::Dhd(screen)) =
        act(&mut network, &player("ada", dhd), GateAction::Use { at: dhd })
    else {
        panic!()
    };
    assert_eq!(screen.book.iter().map(|entry| &entry.name).collect::<Vec<_>>(), ["Away", "Beyond"]);
}
