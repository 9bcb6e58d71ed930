use types::gate::{Block, BlockKind};

use super::*;

fn dial(address: impl ToString) -> GateAction {
    GateAction::Dial { dhd: None, address: address.to_string() }
}

#[test]
fn each_check_has_its_own_message() {
    let (mut network, source, destination) = two_gates(Facing::North, Facing::North);
    let third = raise(&mut network, point(HOME, 150.0, 150.0), Facing::North);
    let [ada, bram, cleo] = [source, destination, third]
        .map(|gate| player(&gate.to_string(), site_of(&network, gate).origin));
    let lost = player("lost", point(HOME, 10.0, 10.0));

    assert_eq!(says(&mut network, &lost, dial(destination)), "There is no DHD within reach.");
    let elsewhere = GateAction::Dial { dhd: lost.position, address: String::new() };
    assert_eq!(says(&mut network, &lost, elsewhere), "There is no DHD there.");
    act(
        &mut network,
        &lost,
        GateAction::Place(Block { kind: BlockKind::Dhd, at: lost.position.unwrap() }),
    )
    .unwrap();
    assert_eq!(
        says(&mut network, &lost, dial("?")),
        "This DHD is not linked to an assembled gate."
    );

    assert_eq!(says(&mut network, &ada, dial("  ")), "This gate has no connection to close.");
    assert_eq!(
        says(&mut network, &ada, dial("ABC")),
        "An address has exactly 7 glyphs, and that has 3."
    );
    assert_eq!(
        says(&mut network, &ada, dial(format!("{destination}A"))),
        "An address has exactly 7 glyphs, and that has 8."
    );
    assert_eq!(
        says(&mut network, &ada, dial("ABCDEFé")),
        "'é' is not a glyph. Glyphs are A to Z, 0 to 9, - and +."
    );
    assert_eq!(says(&mut network, &ada, dial("+++++++")), "No gate has the address +++++++.");
    assert_eq!(says(&mut network, &ada, dial(source)), "A gate cannot dial itself.");

    let pasted: String =
        destination.glyphs().iter().flat_map(|glyph| [glyph.to_ascii_lowercase(), ' ']).collect();
    assert_eq!(says(&mut network, &ada, dial(pasted)), format!("Dialling {destination}."));
    assert_eq!(says(&mut network, &ada, dial(third)), "This gate is busy with another connection.");
    assert_eq!(
        says(&mut network, &cleo, dial(destination)),
        format!("Gate {destination} is busy.")
    );
    assert_eq!(
        says(&mut network, &bram, dial("")),
        "Only the gate that dialled, or whoever dialled it, can close a connection."
    );
    assert_eq!(says(&mut network, &ada, dial("")), "The gate closes.");
    assert_eq!(tickets(&network), []);
}

#[test]
fn chevrons_lock_at_both_ends_then_it_opens_one_way_and_times_out() {
    let (mut network, source, destination) = two_gates(Facing::North, Facing::East);
    connect(&mut network, source, destination);
    assert_eq!(tickets(&network), [(source, AWAY), (source, HOME)]);
    assert_eq!(shown(&network, source).unwrap().destination, Some(site_of(&network, destination)));

    for locked in 0..7 {
        for end in [source, destination] {
            let shown = shown(&network, end).unwrap();
            assert_eq!((shown.state, shown.chevrons_locked), (GateState::Dialling, locked));
        }
        wait(&mut network, 0.5);
    }
    wait(&mut network, 56.4);
    assert_eq!(
        [source, destination].map(|end| state_of(&network, end).unwrap()),
        [GateState::Outgoing, GateState::Incoming]
    );
    assert_eq!(shown(&network, destination).unwrap().destination, None);

    wait(&mut network, 0.2);
    assert_eq!((state_of(&network, source), tickets(&network)), (Some(GateState::Idle), vec![]));
}

#[test]
fn a_neighbour_that_holds_the_dhd_or_the_arrival_spot_gets_a_ticket_too() {
    let mut network = network_of(Content::default());
    let source = raise(&mut network, point(HOME, 190.0, 50.0), Facing::North);
    let destination = raise(&mut network, point(AWAY, 50.0, 0.5), Facing::South);
    connect(&mut network, source, destination);

    let held: Vec<_> = tickets(&network).into_iter().map(|(_, landblock)| landblock).collect();
    assert_eq!(held, [AWAY.offset(0, -1).unwrap(), AWAY, HOME, HOME.offset(1, 0).unwrap()]);
}

#[test]
fn a_dhd_between_two_gates_takes_the_nearer_unless_told_otherwise() {
    let (mut network, _, far_away) = two_gates(Facing::North, Facing::North);
    let nearer = raise(&mut network, point(HOME, 20.0, 20.0), Facing::South);
    let further = raise(&mut network, point(HOME, 20.0, 30.0), Facing::North);
    let ada = player("ada", point(HOME, 20.0, 24.0));
    let placed = says(
        &mut network,
        &ada,
        GateAction::Place(Block { kind: BlockKind::Dhd, at: ada.position.unwrap() }),
    );
    assert_eq!(placed, format!("This DHD dials from gate {nearer}."));

    let link = |gate: Address| GateAction::Link { dhd: None, gate: gate.to_string() };
    assert_eq!(says(&mut network, &ada, link(far_away)), "A DHD must be within 64 m of its gate.");
    act(&mut network, &ada, link(further)).unwrap();
    act(&mut network, &ada, dial(far_away)).unwrap();
    assert_eq!(
        [nearer, further].map(|gate| state_of(&network, gate).unwrap()),
        [GateState::Idle, GateState::Dialling]
    );
}

#[test]
fn a_restart_keeps_an_open_wormhole_and_drops_one_that_expired_or_lost_a_gate() {
    let (mut network, source, destination) = two_gates(Facing::North, Facing::North);
    connect(&mut network, source, destination);
    let mut rows = BTreeMap::new();
    commit(std::mem::take(network.journal()), &mut rows);
    let reopened = |rows: &BTreeMap<_, Record>, later| {
        let records = rows.values().cloned().collect();
        let network =
            actions::open(Arc::default(), config::Gates::default(), network.now + later, records);
        (state_of(&network, source), tickets(&network).len())
    };

    assert_eq!(reopened(&rows, 30.0), (Some(GateState::Outgoing), 2));
    assert_eq!(reopened(&rows, 61.0), (Some(GateState::Idle), 0));
    rows.remove(&Key::Block(network.state.gates[&destination].base));
    assert_eq!(reopened(&rows, 30.0), (Some(GateState::Idle), 0));
}

#[test]
fn a_book_gives_a_gates_true_coordinates_whatever_was_stored() {
    let (mut network, source, address) = two_gates(Facing::North, Facing::East);
    let name = "overworld, 1.0S, 1.0W".to_owned();
    remember(&mut network, source, types::gate::BookEntry { address, name });

    let dhd = site_of(&network, source).dhd();
    let screen =
        dhd_screen(&network, &Asker::host(), grid::spot_of(&grid::snap(&dhd.at).unwrap()), &dhd);
    let coordinates = types::MapCoordinates::of(&site_of(&network, address).origin).unwrap();
    assert_eq!(screen.book[0].name, format!("overworld, {coordinates}"));
}

#[test]
fn whoever_dialled_can_hang_up_or_dial_on_from_the_far_end_and_nobody_else_can() {
    let (mut network, home, away) = two_gates(Facing::North, Facing::North);
    let at = |network: &Network, account, gate| player(account, site_of(network, gate).origin);
    let (leaving, arrived, bram) =
        (at(&network, "ada", home), at(&network, "ada", away), at(&network, "bram", away));
    act(&mut network, &leaving, dial(away)).unwrap();
    assert_eq!(shown(&network, away).unwrap().far_end.unwrap().closes_at, network.now + 60.0);
    assert_eq!(says(&mut network, &bram, dial(home)), "This gate is busy with another connection.");
    assert_eq!(says(&mut network, &arrived, dial("+++++++")), "No gate has the address +++++++.");
    assert_eq!(shown(&network, home).unwrap().destination, Some(site_of(&network, away)));
    act(&mut network, &arrived, dial(home)).unwrap();
    assert_eq!(shown(&network, away).unwrap().destination, Some(site_of(&network, home)));
    assert_eq!(says(&mut network, &leaving, dial("")), "The gate closes.");
    assert_eq!(tickets(&network), []);
}
