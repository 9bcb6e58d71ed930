use content::{Content, GateSounds, Role};
use glam::Vec3;
use records::gates::{Path, Picture, Spot, Verdict};
use server::{gates, host::Message};
use types::{
    ObjectId,
    gate::{
        Block, BlockKind, Facing, GateAction, GateNews, GateOutcome, GateRequest, GateState,
        GateView, Passage, Site,
    },
};
use wire::{Action, ClientMessage, ServerMessage};

use super::rig::{Rig, at, content, far_away, object};

fn passage() -> Passage {
    Passage {
        from: Site::new(at(85.0, 92.0), Facing::North),
        to: Site::new(far_away(), Facing::East),
    }
}

fn picture(state: GateState, chevrons_locked: u8) -> Picture {
    let (address, Passage { from, to }) = ("ABCDEFA".parse().unwrap(), passage());
    let destination = (state != GateState::Idle).then_some(to);
    let view = GateView {
        address,
        realm: "overworld".to_owned(),
        site: from,
        state,
        chevrons_locked,
        iris_shut: false,
        camouflage: None,
        peer: None,
        name: None,
        is_sealed: false,
        far_end: None,
        destination,
    };
    let tickets = destination.iter().map(|_| (address, [from.origin.landblock()].into())).collect();
    Picture { gates: [(address, view)].into_iter().collect(), tickets, ..Picture::default() }
}

fn show(rig: &mut Rig, picture: Picture) {
    rig.host.send(Message::Gates(picture.into()));
    rig.wait(0.1);
}

fn join_as_waygate(rig: &mut Rig, name: &str) -> usize {
    let bot = rig.join(name);
    rig.send(bot, ClientMessage::Gate(GateRequest { id: 0, action: GateAction::Hello }));
    bot
}

fn paths(rig: &Rig) -> Vec<Path> {
    let paths =
        |message| if let gates::Message::Paths(paths) = message { paths } else { Vec::new() };
    rig.mocks.gates.take().into_iter().flat_map(paths).collect()
}

fn created(rig: &mut Rig, bot: usize) -> Vec<String> {
    let name = |message| {
        if let ServerMessage::CreateObject(object) = message {
            Some(object.weenie.name)
        } else {
            None
        }
    };
    rig.heard(bot).into_iter().filter_map(name).collect()
}

#[test]
fn any_client_sees_a_gate_dial_open_and_close_as_ordinary_objects_and_sounds() {
    let mut world = content([]);
    world.gate_art.sounds =
        GateSounds { spin: 1, chevron_lock: 2, open: 3, close: 4, ..GateSounds::default() };
    let mut rig = Rig::new(world);
    let bram = rig.join("Bram");
    let mut after = |state, chevrons| {
        show(&mut rig, picture(state, chevrons));
        rig.kinds(bram)
    };

    assert_eq!(after(GateState::Idle, 0), ["CreateObject"]);
    assert_eq!(after(GateState::Dialling, 0), ["UpdateMotion", "Sound"]);
    for locked in 1..=6 {
        assert_eq!(after(GateState::Dialling, locked), ["Sound", "CreateObject"]);
    }
    assert_eq!(
        after(GateState::Outgoing, 7),
        ["UpdateMotion", "Sound", "Sound", "CreateObject", "CreateObject"]
    );
    assert_eq!(after(GateState::Idle, 0), [&["Sound"][..], &["DeleteObject"; 8]].concat());
}

#[test]
fn each_chevron_lights_its_glyph_on_the_dhd_until_the_gate_shuts() {
    let mut world = content([]);
    world.gate_art.lit_glyphs = (1..=38).map(|it| content::Look::of(types::DataId(it))).collect();
    let mut rig = Rig::new(world);
    let bram = rig.join("Bram");
    let mut lit_by = |chevrons| {
        let mut dialling = picture(GateState::Dialling, chevrons);
        let view = dialling.gates.values().next().unwrap().clone();
        dialling.dialling_dhds.insert_mut(view.address, vec![view.site.dhd()]);
        dialling.gates.insert_mut(view.address, GateView { peer: "CCZ1+BA".parse().ok(), ..view });
        show(&mut rig, dialling);
        let glyph = |message| match message {
            ServerMessage::CreateObject(it) if it.weenie.name == "Glyph" => it.physics.setup,
            _ => None,
        };
        rig.heard(bram).into_iter().filter_map(glyph).map(|it| it.0).collect::<Vec<_>>()
    };
    assert_eq!([0, 1, 2, 5].map(&mut lit_by), [vec![], vec![3], vec![], vec![26, 27, 38]]);

    show(&mut rig, picture(GateState::Idle, 0));
    assert_eq!(rig.kinds(bram).iter().filter(|it| **it == "DeleteObject").count(), 5 + 4);
}

#[test]
fn only_a_waygate_client_is_shown_the_far_side() {
    let mut rig = Rig::new(content([object("Far Stone", far_away(), Role::Lifestone)]));
    let (ada, bram) = (join_as_waygate(&mut rig, "Ada"), rig.join("Bram"));
    rig.heard(ada);

    show(&mut rig, picture(GateState::Dialling, 0));

    assert!(
        matches!(rig.bots[ada].heard.last(), Some(ServerMessage::Gate(GateNews::NearbyChanged(change))) if change.gates[0].destination.is_some())
    );
    assert_eq!(created(&mut rig, ada), ["Gate ABCDEFA", "Far Stone"]);
    assert_eq!(created(&mut rig, bram), ["Gate ABCDEFA"]);
}

#[test]
fn a_crossing_is_seamless_for_waygate_and_an_ordinary_teleport_for_others() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (join_as_waygate(&mut rig, "Ada"), rig.join("Bram"));
    show(&mut rig, picture(GateState::Outgoing, 7));
    let seamless = ["Gate", "PlayerTeleport", "UpdatePosition"];
    let ordinary = ["PlayerTeleport", "UpdatePosition", "SetState"];
    for (bot, is_sparse, expected) in [(ada, false, seamless), (bram, true, ordinary)] {
        rig.report(bot, at(85.0, 98.0), true);
        paths(&rig);
        rig.report(bot, at(85.0, 91.0), true);
        let [path] = paths(&rig)[..] else { panic!("one report makes one path") };
        assert_eq!((path.from, path.to, path.sparse), (at(85.0, 98.0), at(85.0, 91.0), is_sparse));
        rig.heard(bot);

        let verdict = Verdict::Through {
            passage: passage(),
            arrival: passage().carry(&path.to),
            velocity: Vec3::X,
        };
        rig.host.send(Message::Crossing(path.traveller, verdict));
        rig.wait(0.0);

        assert_eq!(rig.kinds(bot)[..3], expected);
    }
}

#[test]
fn a_push_is_no_teleport_and_reports_from_before_it_make_no_path() {
    let mut rig = Rig::new(content([]));
    let ada = join_as_waygate(&mut rig, "Ada");
    show(&mut rig, picture(GateState::Incoming, 7));
    rig.heard(ada);
    let stamps = rig.bots[ada].stamps;

    let verdict = Verdict::Pushed {
        to: at(85.0, 93.0),
        velocity: Vec3::Y * 3.0,
        reason: Some("One way.".to_owned()),
    };
    rig.host.send(Message::Crossing(rig.bots[ada].id, verdict));
    rig.act(
        ada,
        Action::AutonomousPosition(wire::PositionReport {
            position: at(85.0, 90.0),
            stamps,
            on_ground: true,
        }),
    );

    assert_eq!(rig.kinds(ada), ["UpdatePosition", "VectorUpdate", "Text"]);
    assert_eq!(paths(&rig), []);
}

#[test]
fn dialling_from_chat_asks_as_that_player_and_answers_in_chat() {
    let mut rig = Rig::new(content([]));
    let bram = rig.join("Bram");
    rig.say(bram, "@dial abc defn");

    let Some(gates::Message::Request { asker, action, reply }) = rig.mocks.gates.take().pop()
    else {
        panic!("not asked")
    };
    assert_eq!(
        (asker.account.as_str(), asker.is_admin, asker.position),
        ("bram", false, Some(at(85.0, 98.0)))
    );
    assert_eq!(action, GateAction::Dial { dhd: None, address: "abc defn".to_owned() });
    reply.send(Ok(GateOutcome::Done("Dialling.".to_owned())));
    rig.wait(0.1);
    assert_eq!(rig.lines(bram), ["Dialling."]);
}

#[test]
fn a_ticket_keeps_land_loaded_and_its_creatures_moving_with_nobody_near() {
    let world = Content {
        start: Some(far_away()),
        ..content([object("Sheep", at(85.0, 95.0), Role::Animal { roam: 2.5 })])
    };
    let mut rig = Rig::new(world);
    let is_loaded = |rig: &Rig| rig.game().resident().get(at(1.0, 1.0).landblock()).is_some();

    show(&mut rig, picture(GateState::Outgoing, 7));
    rig.wait(100.0);
    assert!(is_loaded(&rig));
    assert!(paths(&rig).iter().any(|path| path.traveller == ObjectId(0x7A9B_4001)));

    show(&mut rig, picture(GateState::Idle, 0));
    rig.wait(100.0);
    assert!(!is_loaded(&rig));
}

#[test]
fn only_the_blocks_that_changed_are_sent_whatever_order_they_are_listed_in() {
    let mut rig = Rig::new(content([]));
    let bram = rig.join("Bram");
    let mut after = |xs: &[u8]| {
        let block = |&x: &u8| {
            (
                Spot { x: x.into(), y: 0, z: 0 },
                Block { kind: BlockKind::Ring, at: at(x.into(), 90.0) },
            )
        };
        show(&mut rig, Picture { loose: xs.iter().map(block).collect(), ..Picture::default() });
        rig.kinds(bram)
    };

    assert_eq!(after(&[83, 81, 82]), ["CreateObject"; 3]);
    assert_eq!(after(&[82, 84, 83, 81]), ["CreateObject"]);
    assert_eq!(after(&[84, 81, 82]), ["DeleteObject"]);
}
