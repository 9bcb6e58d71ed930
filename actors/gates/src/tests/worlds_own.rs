use super::*;

fn content_with(gates: &[(&str, Position)]) -> Content {
    let gate = |&(name, position): &(&str, Position)| content::Gate {
        name: name.to_owned(),
        position,
        facing: Heading::NORTH,
        terms: Default::default(),
    };
    let nether = content::Realm {
        name: "nether".to_owned(),
        landblocks: [LandblockId::new(1, 1)].into(),
        fog: 0,
        day_group: None,
        title: None,
    };
    Content { gates: gates.iter().map(gate).collect(), realms: vec![nether], ..Content::default() }
}

/// Opens the store's rows on this source, and gives each standing gate's address by its name.
fn reopen(
    rows: &mut BTreeMap<Key, Record>,
    gates: &[(&str, Position)],
) -> (Network, BTreeMap<String, Address>) {
    let open = |rows: &BTreeMap<_, Record>| {
        actions::open(
            content_with(gates).into(),
            Default::default(),
            0.0,
            rows.values().cloned().collect(),
        )
    };
    let mut network = open(rows);
    commit(std::mem::take(network.journal()), rows);
    assert_eq!(*open(rows).journal(), [], "following it twice is the same as once");
    let standing = network.state.gates.values().filter(|it| it.assembled);
    let names = standing.filter_map(|it| Some((it.source_name.clone()?, it.address))).collect();
    (network, names)
}

#[test]
fn a_gate_keeps_its_address_when_it_is_moved_swapped_renamed_or_put_back() {
    let (here, there, rows) =
        (point(HOME, 50.0, 50.0), point(AWAY, 50.0, 50.0), &mut BTreeMap::new());
    let (_, first) = reopen(rows, &[("A", here), ("B", there)]);
    let lower = here.moved_by(Vec3::new(300.0, 0.0, -7.0));
    for (a, b) in [(lower, there), (there, lower)] {
        let (network, names) = reopen(rows, &[("A", a), ("B", b)]);
        assert_eq!((&names, network.state.blocks.iter().count()), (&first, 50));
        assert!(site_of(&network, first["A"]).origin.distance_to(&a) < 0.01);
    }
    assert_eq!(reopen(rows, &[("C", there), ("B", lower)]).1["C"], first["A"]);

    assert_eq!(reopen(rows, &[]).0.state.blocks.iter().count(), 0);
    assert_eq!(reopen(rows, &[("B", here)]).1["B"], first["B"]);
    assert_eq!(
        reopen(rows, &[("B", point(LandblockId::new(1, 1), 9.0, 9.0))]).1["B"].realm_glyph(),
        'N'
    );
}

#[test]
fn a_gate_with_no_name_is_taken_for_the_sources_only_where_that_stands_and_is_never_removed() {
    let (here, rows) = (point(HOME, 50.0, 50.0), &mut BTreeMap::new());
    let (mut network, _) = reopen(rows, &[]);
    let [first, consoles] = [here, here.moved_by(Vec3::X * 40.0)]
        .map(|at| build(&mut network, &Asker::host(), &at, Facing::North).unwrap());
    commit(std::mem::take(network.journal()), rows);
    let (network, names) =
        reopen(rows, &[("A", here.moved_by(Vec3::Z)), ("B", here.moved_by(Vec3::Y * 40.0))]);
    assert_eq!((names["A"], views(&network).len()), (first, 3));
    assert_eq!(Vec::from_iter(views(&reopen(rows, &[]).0).iter().map(|it| it.address)), [consoles]);
}

#[test]
fn it_never_displaces_a_players_gate_and_one_that_an_admin_broke_stays_broken() {
    let (here, there, rows) =
        (point(HOME, 50.0, 50.0), point(HOME, 100.0, 50.0), &mut BTreeMap::new());
    let (mut network, first) = reopen(rows, &[("A", here)]);
    let players = raise(&mut network, there, Facing::North);
    demolish(&mut network, &Asker::host(), &first["A"].to_string()).unwrap();
    commit(std::mem::take(network.journal()), rows);
    for a in [here, there.moved_by(Vec3::X)] {
        let standing: Vec<_> =
            views(&reopen(rows, &[("A", a)]).0).iter().map(|it| it.address).collect();
        assert_eq!(standing, [players]);
    }
    assert_eq!(reopen(rows, &[("A", here)]).1, first);
}
