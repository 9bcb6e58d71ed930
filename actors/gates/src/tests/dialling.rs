use types::gate::{Block, BlockKind};

use super::*;

fn dial(address: impl ToString) -> GateAction {
    GateAction::Dial { dhd: None, address: address.to_string() }
}

#[test]
fn each_check_has_its_own_message() {
    let (mut network, source, destination) = two_gates(Facing::North, Facing::North);
    let third = network.raise(point(HOME, 150.0, 150.0), Facing::North);
    let [ada, bram, cleo] =
        [source, destination, third].map(|gate| player("someone", network.site(gate).origin));
    let lost = player("lost", point(HOME, 10.0, 10.0));

    assert_eq!(network.says(&lost, dial(destination)), "There is no DHD within reach.");
    let elsewhere = GateAction::Dial { dhd: lost.position, address: String::new() };
    assert_eq!(network.says(&lost, elsewhere), "There is no DHD there.");
    network
        .act(&lost, GateAction::Place(Block { kind: BlockKind::Dhd, at: lost.position.unwrap() }))
        .unwrap();
    assert_eq!(network.says(&lost, dial("?")), "This DHD is not linked to an assembled gate.");

    assert_eq!(network.says(&ada, dial("  ")), "This gate has no connection to close.");
    assert_eq!(network.says(&ada, dial("ABC")), "An address has exactly 7 glyphs, and that has 3.");
    assert_eq!(
        network.says(&ada, dial(format!("{destination}A"))),
        "An address has exactly 7 glyphs, and that has 8."
    );
    assert_eq!(
        network.says(&ada, dial("ABCDEFé")),
        "'é' is not a glyph. Glyphs are A to Z, 0 to 9, - and +."
    );
    assert_eq!(network.says(&ada, dial("+++++++")), "No gate has the address +++++++.");
    assert_eq!(network.says(&ada, dial(source)), "A gate cannot dial itself.");

    let pasted: String =
        destination.glyphs().iter().flat_map(|glyph| [glyph.to_ascii_lowercase(), ' ']).collect();
    assert_eq!(network.says(&ada, dial(pasted)), format!("Dialling {destination}."));
    assert_eq!(network.says(&ada, dial(third)), "This gate is busy with another connection.");
    assert_eq!(network.says(&cleo, dial(destination)), format!("Gate {destination} is busy."));
    assert_eq!(network.says(&bram, dial("")), "Only the gate that dialled can close a connection.");
    assert_eq!(network.says(&ada, dial("")), "The gate closes.");
    assert_eq!(network.tickets(), []);
}

#[test]
fn chevrons_lock_at_both_ends_then_it_opens_one_way_and_times_out() {
    let (mut network, source, destination) = two_gates(Facing::North, Facing::East);
    network.connect(source, destination);
    assert_eq!(network.tickets(), [(source, AWAY), (source, HOME)]);
    assert_eq!(network.shown(source).unwrap().destination, Some(network.site(destination)));

    for locked in 0..7 {
        for end in [source, destination] {
            let shown = network.shown(end).unwrap();
            assert_eq!((shown.state, shown.chevrons_locked), (GateState::Dialling, locked));
        }
        network.wait(0.5);
    }
    network.wait(56.4);
    assert_eq!(
        [source, destination].map(|end| network.state_of(end).unwrap()),
        [GateState::Outgoing, GateState::Incoming]
    );
    assert_eq!(network.shown(destination).unwrap().destination, None);

    network.wait(0.2);
    assert_eq!((network.state_of(source), network.tickets()), (Some(GateState::Idle), vec![]));
}

#[test]
fn a_neighbour_that_holds_the_dhd_or_the_arrival_spot_gets_a_ticket_too() {
    let mut network = network_of(Content::default());
    let source = network.raise(point(HOME, 190.0, 50.0), Facing::North);
    let destination = network.raise(point(AWAY, 50.0, 0.5), Facing::South);
    network.connect(source, destination);

    let held: Vec<_> = network.tickets().into_iter().map(|(_, landblock)| landblock).collect();
    assert_eq!(held, [AWAY.offset(0, -1).unwrap(), AWAY, HOME, HOME.offset(1, 0).unwrap()]);
}

#[test]
fn a_dhd_between_two_gates_takes_the_nearer_unless_told_otherwise() {
    let (mut network, _, far_away) = two_gates(Facing::North, Facing::North);
    let nearer = network.raise(point(HOME, 20.0, 20.0), Facing::South);
    let further = network.raise(point(HOME, 20.0, 30.0), Facing::North);
    let ada = player("ada", point(HOME, 20.0, 24.0));
    let placed = network
        .says(&ada, GateAction::Place(Block { kind: BlockKind::Dhd, at: ada.position.unwrap() }));
    assert_eq!(placed, format!("This DHD dials from gate {nearer}."));

    let link = |gate: Address| GateAction::Link { dhd: None, gate: gate.to_string() };
    assert_eq!(network.says(&ada, link(far_away)), "A DHD must be within 64 m of its gate.");
    network.act(&ada, link(further)).unwrap();
    network.act(&ada, dial(far_away)).unwrap();
    assert_eq!(
        [nearer, further].map(|gate| network.state_of(gate).unwrap()),
        [GateState::Idle, GateState::Dialling]
    );
}

#[test]
fn a_restart_keeps_an_open_wormhole_and_drops_one_that_expired_or_lost_a_gate() {
    let (mut network, source, destination) = two_gates(Facing::North, Facing::North);
    network.connect(source, destination);
    let mut rows = BTreeMap::new();
    commit(std::mem::take(network.journal()), &mut rows);
    let reopened = |rows: &BTreeMap<_, Record>, later| {
        let records = rows.values().cloned().collect();
        let network =
            Network::open(Arc::default(), config::Gates::default(), network.now + later, records);
        (network.state_of(source), network.tickets().len())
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
    network.remember(source, types::gate::BookEntry { address, name });

    let dhd = network.site(source).dhd();
    let screen = network.dhd_screen(grid::spot_of(&grid::snap(&dhd.at).unwrap()), &dhd);
    let coordinates = network.site(address).origin.map_coordinates().unwrap();
    assert_eq!(screen.book[0].name, format!("overworld, {coordinates}"));
}
