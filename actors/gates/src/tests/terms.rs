//! Names, hidden addresses, power and iris codes.

use content::{GateTerms, Lot};
use types::gate::DhdScreen;

use super::{crossing::path, *};

/// Ada, at the gate called Home. The one called Far Away is in the nether, and has these terms.
fn with(terms: GateTerms) -> (Network, Asker) {
    let gate = |name: &str, landblock, terms| content::Gate {
        name: name.into(),
        position: point(landblock, 50.0, 50.0),
        facing: Heading::NORTH,
        terms,
    };
    let nether = content::Realm {
        name: "nether".into(),
        landblocks: [AWAY].into(),
        fog: 0,
        day_group: None,
        title: None,
    };
    let gates = vec![gate("Home", HOME, GateTerms::default()), gate("Far Away", AWAY, terms)];
    (
        network_of(Content { gates, realms: vec![nether], ..Content::default() }),
        player("ada", point(HOME, 52.0, 53.0)),
    )
}

fn dial(address: &str) -> GateAction {
    GateAction::Dial { dhd: None, address: address.into() }
}

fn address_of(network: &Network, name: &str) -> Address {
    names::find(network, &Asker::host(), name).unwrap().address
}

fn screen(network: &mut Network, asker: &Asker, gate: Address) -> DhdScreen {
    let at = site_of(network, gate).dhd().at;
    match act(network, asker, GateAction::Use { at }) {
        Ok(GateOutcome::Dhd(screen)) => screen,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_hidden_address_is_learned_glyph_by_glyph_even_by_an_admin_and_can_be_dialled_by_anyone_who_has_it()
 {
    let (mut network, mut ada) = with(GateTerms { is_hidden: true, ..GateTerms::default() });
    let (home, far) = (address_of(&network, "home"), address_of(&network, "away").to_string());
    ada.is_admin = true;
    assert_eq!(views::listing(&network, &ada).gates.len(), 1);
    ada.book.reveal("Far Away", 0b100_0011);
    let DhdScreen { book, fragments, .. } = screen(&mut network, &ada, home);
    assert_eq!((book.len(), &fragments[0].glyphs), (0, &format!("{}????N", &far[..2])));
    assert!(says(&mut network, &ada, dial("Far Away!")).starts_with("You know of no gate"));
    assert!(act(&mut network, &ada, dial("Far Away")).is_err());

    // That this gate has dialled it tells nobody else.
    assert_eq!(says(&mut network, &ada, dial(&far)), format!("Dialling Far Away ({far})."));
    assert_eq!(screen(&mut network, &ada, home).book, []);
    ada.book.reveal("far away", 0b011_1100);
    let DhdScreen { book, fragments, .. } = screen(&mut network, &ada, home);
    assert_eq!((book[0].name.as_str(), fragments.len()), ("Far Away", 0));
}

#[test]
fn a_crystal_is_kept_and_a_charge_is_spent_but_only_between_realms() {
    let terms = GateTerms {
        crystal: Some("ruby".into()),
        charge: Some(Lot::new("cell", 2)),
        ..GateTerms::default()
    };
    let (mut network, mut ada) = with(terms);
    assert_eq!(
        says(&mut network, &ada, dial("far away")),
        "Far Away needs a crystal that you do not have: ruby."
    );
    ada.carries = [("ruby".into(), 1), ("cell".into(), 1)].into();
    assert_eq!(
        says(&mut network, &ada, dial("far away")),
        "Far Away needs a charge to reach another realm: 2 × cell, and you have 1."
    );
    ada.carries.insert("cell".into(), 2);
    let neighbour = raise(&mut network, point(AWAY, 150.0, 50.0), Facing::North);
    let beside = Asker { position: Some(site_of(&network, neighbour).origin), ..ada.clone() };
    for (asker, spent) in [(ada, vec![("cell".to_owned(), 2)]), (beside, Vec::new())] {
        assert!(
            matches!(act(&mut network, &asker, dial("far away")), Ok(GateOutcome::Dialled { charges, .. }) if charges == spent)
        );
        wait(&mut network, 61.0);
    }
}

#[test]
fn a_code_opens_the_far_iris_for_one_connection() {
    let (mut network, ada) =
        with(GateTerms { iris_code: Some("Open Up".into()), ..GateTerms::default() });
    let site = site_of(&network, address_of(&network, "home"));
    let gets_through = |network: &Network| {
        matches!(
            check_crossing(network, &path(&site, [0.0, 0.3, 0.0], [0.0, -0.3, 0.0])),
            Some(Verdict::Through { .. })
        )
    };
    let send = |code: &str| GateAction::SendCode { code: code.into() };
    let by_hand = GateAction::Iris { gate: "far away".into(), shut: false };
    assert_eq!(says(&mut network, &Asker::host(), by_hand), "That iris answers only to its code.");
    for _ in 0..2 {
        assert!(act(&mut network, &ada, send("openup")).is_err());
        act(&mut network, &ada, dial("far away")).unwrap();
        wait(&mut network, 4.0);
        assert_eq!(
            says(&mut network, &ada, send("please")),
            "The far iris does not answer to that."
        );
        assert!(!gets_through(&network));
        assert_eq!(says(&mut network, &ada, send("openup")), "The far iris opens.");
        assert!(gets_through(&network));
        wait(&mut network, 60.0);
    }
}

#[test]
fn an_owner_names_a_new_gate_and_gives_it_a_code_and_its_book_has_the_worlds_gates() {
    let (mut network, ada) = with(GateTerms::default());
    let bram = player("bram", point(HOME, 150.0, 50.0));
    let own = build(&mut network, &bram, &bram.position.unwrap(), Facing::North).unwrap();
    let names: Vec<_> =
        screen(&mut network, &bram, own).book.into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["Far Away", "Home"]);

    let name = |name: &str| GateAction::Name { gate: own.to_string(), name: name.into() };
    for refused in
        ["HOME", &address_of(&network, "home").to_string(), "two\nlines", &"x".repeat(33)]
    {
        assert!(act(&mut network, &bram, name(refused)).is_err(), "{refused}");
    }
    assert_eq!(
        says(&mut network, &ada, name("Mine")),
        "Only its builder or an admin may name that."
    );
    for action in [
        name("Bram's Yard"),
        GateAction::SetCode { gate: "yard".into(), code: "7".into() },
        GateAction::Iris { gate: "yard".into(), shut: true },
    ] {
        act(&mut network, &bram, action).unwrap();
    }
    act(&mut network, &ada, dial("bram's yard")).unwrap();
    assert!(shown(&network, own).unwrap().iris_shut);
    act(&mut network, &ada, GateAction::SendCode { code: "7".into() }).unwrap();
    assert!(!shown(&network, own).unwrap().iris_shut);
    act(&mut network, &bram, GateAction::Iris { gate: "yard".into(), shut: true }).unwrap();
    assert!(shown(&network, own).unwrap().iris_shut);
}
