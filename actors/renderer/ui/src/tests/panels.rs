use std::sync::Arc;

use api::{
    Answer, Command, Phase,
    chat::Channel,
    lobby::CharacterSummary,
    objects::{Kind, Object},
};
use egui::{Event, pos2};
use types::{
    ObjectId,
    gate::{
        Block, BlockKind, BookEntry, DhdScreen, Facing, GateAction, GateOutcome, GateState,
        GateView, Site,
    },
};
use world::snapshot::{ScreenTransition, Tunnel};

use super::{Desk, near};
use crate::order::Order;

fn at_a_dhd() -> Desk {
    let mut desk = Desk::in_world();
    let book = vec![BookEntry { address: "NETHERN".parse().unwrap(), name: "The Nether".into() }];
    desk.interface.panels.open_dhd(DhdScreen {
        dhd: near(1.0, 1.0),
        gate: "HOMEXXA".parse().ok(),
        book,
        fragments: Vec::new(),
    });
    desk.pass([]);
    desk
}

/// The address dialled since last asked, and how many sounds were made.
fn dialled(desk: &mut Desk) -> (Option<String>, usize) {
    let orders = desk.orders();
    let address = orders.iter().find_map(|order| match order {
        Order::Command(Command::Gate(GateAction::Dial { address, .. })) => Some(address.clone()),
        _ => None,
    });
    (address, orders.iter().filter(|order| matches!(order, Order::Blip { .. })).count())
}

fn set_phase(desk: &mut Desk, phase: Phase) {
    Arc::make_mut(&mut desk.interface.known.state).phase = phase;
}

#[test]
fn a_dhd_takes_seven_glyphs_typed_or_clicked_with_a_sound_for_each() {
    let mut desk = at_a_dhd();
    desk.tap("w a s x Backspace d");
    desk.click("+");
    desk.tap("1 2 3 4 Enter");
    assert_eq!(dialled(&mut desk), (Some("WASD+12".into()), 10));
    desk.tap("Delete");
    desk.click("Dial");
    assert_eq!(dialled(&mut desk), (Some(String::new()), 2));
}

#[test]
fn a_pasted_address_is_taken_in_any_case_and_a_bad_one_is_refused() {
    let mut desk = at_a_dhd();
    desk.pass([Event::Paste(" abc defg\n".into())]);
    for (bad, why) in [("abcdefgh", "exactly 7 glyphs"), ("abc!efg", "'!' is not a glyph")] {
        desk.pass([Event::Paste(bad.into())]);
        assert!(desk.shows(why) && desk.shows("Dialled: ABCDEFG"));
    }
}

#[test]
fn the_address_book_fills_the_dial_and_only_dialling_closes_the_screen() {
    let mut desk = at_a_dhd();
    desk.click("The Nether");
    desk.tap("Enter");
    assert_eq!(dialled(&mut desk).0.as_deref(), Some("NETHERN"));
    desk.interface.panels.on_gate_outcome(Err("That gate is busy.".into()));
    assert!(desk.shows("That gate is busy.") && desk.interface.is_typing());
    desk.interface.panels.on_gate_outcome(Ok(GateOutcome::Done("The iris is shut.".into())));
    assert!(desk.interface.is_typing());
    desk.tap("Enter");
    desk.interface.panels.on_gate_outcome(Ok(GateOutcome::Done("Dialling.".into())));
    assert!(!desk.interface.is_typing());
}

#[test]
fn a_click_copies_an_address_from_the_host_but_not_from_a_player() {
    let mut desk = Desk::in_world();
    desk.interface.panels.chat.add(Channel::Speech, "Mal says, ABCDEFG\nor not");
    desk.click("Mal says, ABCDEFG or not");
    assert_eq!(desk.copied, None);
    desk.interface.panels.chat.add(Channel::System, "Its address is AB-3+FN.");
    desk.click("Its address is AB-3+FN.");
    assert_eq!(desk.copied.as_deref(), Some("AB-3+FN"));
}

#[test]
fn up_recalls_an_earlier_line_and_dying_asks_first() {
    let mut desk = Desk::in_world();
    desk.tap("Enter h i Enter Enter Up s Enter Slash d i e Enter");
    assert_eq!(desk.ordered(), r#"[Command(Chat(Say("hi"))), Command(Chat(Say("his")))]"#);
    desk.click("Die");
    assert_eq!(desk.ordered(), "[Command(Travel(Die))]");
}

#[test]
fn every_way_of_typing_die_asks_first() {
    for line in ["@die", "/DIE now"] {
        let mut desk = Desk::in_world();
        desk.tap("Enter");
        desk.pass([egui::Event::Text(line.into())]);
        desk.tap("Enter");
        assert_eq!(desk.ordered(), "[]", "{line}");
        desk.click("Die");
        assert_eq!(desk.ordered(), "[Command(Travel(Die))]");
    }
}

#[test]
fn the_console_runs_and_completes_commands_and_its_key_closes_it() {
    let mut desk = Desk::in_world();
    desk.tap("Backquote m Tab");
    assert_eq!(desk.ordered(), r#"[Complete("m")]"#);
    desk.interface.panels.console.complete(&["mailboxes".into()]);
    desk.tap("Enter Backquote");
    assert_eq!(desk.ordered(), r#"[Run("mailboxes")]"#);
    assert!(!desk.interface.is_typing());
}

#[test]
fn the_use_key_takes_what_is_in_front_unless_something_is_selected() {
    let mut desk = Desk::in_world();
    let thing = |id, north, kind| {
        (
            ObjectId(id),
            Object {
                name: "It".into(),
                position: Some(near(0.0, north)),
                kind,
                is_spent: false,
                target: None,
            },
        )
    };
    let things =
        [thing(1, -1.5, Kind::Door), thing(2, 2.5, Kind::Door), thing(3, 20.0, Kind::Monster)];
    Arc::make_mut(&mut desk.interface.known.state).objects = things.into_iter().collect();
    desk.tap("E");
    let used = |id| [api::objects::Command::Use(ObjectId(id).into()).into()];
    assert_eq!(desk.commands(), used(2));
    desk.tap("Equal E");
    assert_eq!(desk.commands(), used(1));
    desk.tap("Tab E");
    assert_eq!(desk.commands(), [api::combat::Command::Attack(Some(ObjectId(3).into())).into()]);
}

#[test]
fn the_lobby_waits_for_the_logout_tunnel_then_enters_and_asks_before_deleting() {
    let mut desk = Desk::in_world();
    set_phase(&mut desk, Phase::Lobby);
    let character =
        |id, name: &str| CharacterSummary { body: None, id: ObjectId(id), name: name.into() };
    Arc::make_mut(&mut Arc::make_mut(&mut desk.interface.known.state).lobby).characters =
        vec![character(1, "Ada"), character(2, "Bram")];
    let tunnel = Tunnel { scene: None, parts: Vec::new(), roll: 0.0 };
    for (tunnel, shown) in [(None, false), (Some(tunnel), false), (None, true)] {
        desk.interface.known.transition =
            ScreenTransition { locked: true, tunnel, ..ScreenTransition::default() };
        assert_eq!(desk.shows("Ada"), shown);
    }
    desk.interface.known.transition = ScreenTransition::default();

    ["Bram", "Delete", "No, keep them", "Enter the world"]
        .into_iter()
        .for_each(|text| desk.click(text));
    assert_eq!(desk.commands(), [api::lobby::Command::Enter(Some(ObjectId(2).into())).into()]);
}

fn in_an_empty_lobby() -> Desk {
    let mut desk = Desk::in_world();
    set_phase(&mut desk, Phase::Lobby);
    desk.interface.on_loaded(crate::Loaded::Tables(Arc::default()));
    assert!(desk.shows("What is your character called?"));
    desk
}

/// Plays the server's part for the one character that has been asked for, and gives its design.
fn grant_creation(desk: &mut Desk, guid: ObjectId) -> types::creation::Design {
    let [command @ Command::Lobby(api::lobby::Command::CreateFrom(design))] = &desk.commands()[..]
    else {
        panic!()
    };
    desk.interface
        .on_outcome(command.clone(), Ok(Answer::Object { guid, name: design.name.clone() }));
    (**design).clone()
}

#[test]
fn a_first_launch_needs_only_a_name() {
    let mut desk = in_an_empty_lobby();
    desk.tap("C y Enter");
    assert_eq!(grant_creation(&mut desk, ObjectId(7)).name, "Cy");
    assert_eq!(desk.commands(), [api::lobby::Command::Enter(Some(ObjectId(7).into())).into()]);
}

#[test]
fn a_customised_character_has_the_choices_made_and_is_then_the_one_selected() {
    let mut desk = in_an_empty_lobby();
    desk.tap("C y");
    ["Customise…", "Skills", "Specialise Alchemy", "Create"]
        .into_iter()
        .for_each(|text| desk.click(text));
    let design = grant_creation(&mut desk, ObjectId(7));
    assert_eq!(
        design.training(types::stats::SkillId::ALCHEMY),
        types::stats::Training::SPECIALISED
    );

    let character =
        |id, name: &str| CharacterSummary { body: None, id: ObjectId(id), name: name.into() };
    desk.change_state(|state| {
        Arc::make_mut(&mut state.lobby).characters = vec![character(1, "Ada"), character(7, "Cy")]
    });
    desk.click("Enter the world");
    assert_eq!(desk.commands(), [api::lobby::Command::Enter(Some(ObjectId(7).into())).into()]);
}

#[test]
fn a_lost_link_says_why_and_offers_to_reconnect() {
    let mut desk = Desk::in_world();
    set_phase(
        &mut desk,
        Phase::Disconnected { reason: "The server went quiet.".into(), retrying: false },
    );
    assert!(desk.shows("The server went quiet."));
    desk.click("Reconnect");
    assert_eq!(desk.ordered(), "[Command(Lobby(Reconnect))]");
}

#[test]
fn every_tab_of_the_settings_shows_and_only_a_change_is_saved() {
    let mut desk = Desk::in_world();
    desk.tap("F11");
    ["Sound", "Interface", "Controls", "Keys", "Graphics"]
        .into_iter()
        .for_each(|tab| desk.click(tab));
    assert_eq!(desk.ordered(), "[]");
    desk.click("Swift");
    desk.save();
    assert_eq!(desk.interface.known.settings.teleport.style, config::TeleportStyle::Swift);
}

#[test]
fn a_click_on_an_outline_fills_that_gap_in_the_frame() {
    let mut desk = Desk::in_world();
    let base = Block { kind: BlockKind::Base, at: near(-3.0, 6.0).moved_by(glam::Vec3::Z * 0.5) };
    Arc::make_mut(&mut desk.interface.known.gates).blocks.push(base);
    // The base is still in hand, as it is for whoever follows the prompt.
    desk.tap("B");
    assert!(desk.shows("23 to go"));
    desk.orders();
    desk.click_at(pos2(640.0, 360.0));
    let mut orders = desk.orders();
    orders.retain(|it| matches!(it, Order::Command(_)));
    let [Order::Command(Command::Gate(GateAction::Place(block)))] = &orders[..] else {
        panic!("{orders:?}")
    };
    assert_eq!((block.kind, block.at.point), (BlockKind::Chevron, glam::vec3(96.0, 102.0, 1.5)));
}

#[test]
fn hints_lead_to_the_gate_and_end_on_the_far_side() {
    let mut desk = Desk::in_world();
    let walk_to = |desk: &mut Desk, east, north| {
        Arc::make_mut(&mut desk.interface.known.bodies).player = Some(near(east, north))
    };
    let mut gate = GateView {
        address: "HOMEXXA".parse().unwrap(),
        realm: "overworld".into(),
        site: Site::new(near(40.0, 5.0), Facing::South),
        state: GateState::Idle,
        chevrons_locked: 0,
        iris_shut: false,
        camouflage: None,
        peer: None,
        name: None,
        is_sealed: false,
        far_end: None,
        destination: None,
    };
    Arc::make_mut(&mut desk.interface.known.gates).gates = vec![gate.clone()];
    assert!(desk.shows("Hold W to run"));
    walk_to(&mut desk, 0.0, 5.0);
    assert!(desk.shows("40 m to the east"));
    walk_to(&mut desk, 40.0, 0.0);
    assert!(desk.shows("press E"));
    (gate.state, gate.destination) =
        (GateState::Outgoing, Some(Site::new(near(900.0, 0.0), Facing::North)));
    Arc::make_mut(&mut desk.interface.known.gates).gates = vec![gate];
    assert!(desk.shows("Walk into it"));
    walk_to(&mut desk, 900.0, 1.0);
    desk.pass([]);
    desk.save();
    assert!(!desk.interface.known.settings.interface.hints);
}
