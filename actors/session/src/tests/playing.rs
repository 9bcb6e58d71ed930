use client::{
    physics::{Abilities, Location, ObjectNews},
    renderer, streaming,
};
use types::{
    gate::*,
    stats::{SkillId, Training},
};

use super::*;

const STONE: ObjectId = ObjectId(0x7000_0001);
const FAR: CellId = CellId(0x1020_0001);

fn update(
    guid: ObjectId,
    position: Position,
    [counter, teleport, force]: [u16; 3],
) -> ServerMessage {
    ServerMessage::UpdatePosition(PositionUpdate {
        guid,
        position,
        counter: Counter(counter),
        teleport: Counter(teleport),
        force_position: Counter(force),
        ..PositionUpdate::default()
    })
}

fn far() -> Position {
    Position { cell: FAR, ..place(5.0) }
}

fn moved(position: Position) -> Message {
    Message::Moved { position, on_ground: true }
}

fn reported(rig: &Rig) -> Vec<Position> {
    let positions = rig.actions().into_iter().filter_map(|action| match action {
        Action::AutonomousPosition(report) | Action::MoveToState(MoveToState { report, .. }) => {
            Some(report.position)
        }
        _ => None,
    });
    positions.collect()
}

#[test]
fn a_teleport_is_paired_whichever_half_comes_first() {
    let mut rig = Rig::in_world();
    rig.hear(update(PLAYER, far(), [1, 1, 0]));
    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
    rig.hear(update(PLAYER, far(), [2, 1, 0]));
    assert_eq!(rig.journey(), ["1 to 0x10200001", "Portal 1"]);
    rig.send(Message::LoginComplete { sequence: 1 });
    assert_eq!((rig.actions(), rig.phase()), (vec![Action::LoginComplete], Phase::InWorld));
}

#[test]
fn finishing_an_overtaken_teleport_does_not_answer_the_newer_one() {
    let mut rig = Rig::in_world();
    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(2) });
    rig.send(Message::LoginComplete { sequence: 1 });
    assert_eq!((rig.actions(), rig.phase()), (vec![], Phase::InPortalSpace));
}

#[test]
fn a_report_that_was_in_the_post_is_not_sent_after_the_teleport() {
    let mut rig = Rig::in_world();
    rig.physics_is_prompt = false;
    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
    rig.hear(update(PLAYER, far(), [1, 1, 0]));
    rig.send(moved(place(11.0)));
    rig.send(Message::LoginComplete { sequence: 1 });
    rig.send(Message::KeysChanged {
        keys: Keys::default(),
        position: place(12.0),
        on_ground: true,
    });

    let Some(&physics::Message::CatchUp(jump)) = rig.to_physics.last() else { panic!() };
    rig.send(Message::CaughtUp {
        jump,
        location: Some(Location { position: far(), on_ground: true }),
    });
    assert_eq!(rig.sent_names(), ["LoginComplete", "MoveToState", "AutonomousPosition"]);
    assert_eq!(reported(&rig), [far(), far()]);
}

#[test]
fn a_push_reaches_physics_and_stops_reports_from_before_it() {
    let mut rig = Rig::in_world();
    rig.physics_is_prompt = false;
    rig.hear(update(PLAYER, place(8.0), [1, 0, 1]));
    let (velocity, spin) = (Vec3::NEG_X, Vec3::ZERO);
    for counter in [1, 2].map(Counter) {
        rig.hear(ServerMessage::VectorUpdate {
            guid: PLAYER,
            velocity,
            spin,
            instance: Counter(0),
            counter,
        });
    }
    rig.send(moved(place(12.0)));
    assert!(matches!(rig.to_physics[0], physics::Message::Correct(at) if at == place(8.0)));
    assert!(matches!(rig.news_of(PLAYER)[..], [ObjectNews::Velocity { .. }]));
    assert_eq!(reported(&rig), []);
}

#[test]
fn stale_and_absurd_news_of_an_object_is_dropped() {
    let mut rig = Rig::in_world();
    let mut stone = object(STONE, "Stone", place(1.0));
    (stone.physics.counters.position, stone.physics.counters.instance) =
        (Counter(0xFFFF), Counter(0));
    rig.hear(ServerMessage::CreateObject(stone));
    rig.hear(update(
        STONE,
        Position { rotation: glam::Quat::from_array([0.0; 4]), ..place(2.0) },
        [1, 0, 0],
    ));
    rig.hear(update(STONE, place(3.0), [0, 0, 0]));
    rig.hear(update(STONE, place(1e30), [2, 0, 0]));
    rig.hear(ServerMessage::DeleteObject { guid: STONE, instance: Counter(0xFFFF) });
    assert_eq!(rig.sees("Stone"), Some(place(2.0)));
}

#[test]
fn a_thing_picked_up_held_and_dropped_is_described_afresh_each_time() {
    let mut rig = Rig::in_world();
    let instance = Counter(0);
    rig.hear(ServerMessage::CreateObject(object(STONE, "Stone", place(1.0))));
    rig.hear(ServerMessage::PickupEvent { guid: STONE, instance, counter: Counter(1) });
    let (parent, child, counter) = (PLAYER, STONE, Counter(2));
    rig.hear(ServerMessage::ParentEvent {
        parent,
        child,
        location: 1,
        placement: 1,
        instance,
        counter,
    });
    rig.wait(40.0);
    rig.hear(update(STONE, place(4.0), [3, 0, 0]));
    let states = rig.news_of(STONE).into_iter().map(|news| match news {
        ObjectNews::Created(it) => (it.physics.position.is_some(), it.physics.parent.is_some()),
        other => panic!("{other:?}"),
    });
    assert!(states.eq([(true, false), (false, false), (false, true), (true, false)]));
}

fn abilities(rig: &Rig) -> Abilities {
    let last = rig.to_physics.iter().rev().find_map(|message| match message {
        physics::Message::Abilities(abilities) => Some(*abilities),
        _ => None,
    });
    last.unwrap()
}

#[test]
fn spells_death_and_exhaustion_change_what_the_player_can_do() {
    let mut rig = Rig::in_world();
    let attributes = [Attribute { start: 100, ..Attribute::default() }; 6];
    let mut player = PlayerDescription { attributes, ..PlayerDescription::default() };
    player.vitals[1].current = 100;
    player.skills.set(SkillId::JUMP, Skill::new(Training::TRAINED, 5, 15));
    rig.hear_event(Event::PlayerDescription(Box::new(player)));
    assert_eq!(abilities(&rig).jump_skill, 120);

    let spell = |spell, kind, power, value| Enchantment {
        id: SpellLayer { spell, layer: 1 },
        key: SkillId::JUMP.0,
        kind: kind | Enchantment::SKILL,
        power,
        value,
        ..Enchantment::default()
    };
    let vitae = spell(666, Enchantment::VITAE | Enchantment::MULTIPLIES, 99, 0.95);
    let [weak, strong] =
        [spell(1, Enchantment::ADDS, 1, 10.0), spell(2, Enchantment::ADDS, 2, 40.0)];
    rig.hear_event(Event::UpdateEnchantments(vec![weak, strong, vitae]));
    assert_eq!(abilities(&rig).jump_skill, 154);
    rig.hear_event(Event::RemoveEnchantment(strong.id));
    assert_eq!(abilities(&rig).jump_skill, 124);
    rig.hear_event(Event::PurgeEnchantments);
    assert_eq!(abilities(&rig).jump_skill, 114);

    rig.hear(ServerMessage::VitalCurrent {
        counter: 1,
        vital: Current(types::stats::Vital::Stamina),
        value: 0,
    });
    rig.hear(ServerMessage::VitalCurrent {
        counter: 0,
        vital: Current(types::stats::Vital::Stamina),
        value: 9,
    });
    assert_eq!((abilities(&rig).jump_skill, abilities(&rig).run_rate), (0, 1.0));
}

#[test]
fn a_server_without_gates_says_so_at_once() {
    let answer = Rig::in_world().command(GateAction::List);
    assert_eq!(answer.take(), Some(Err(api::Refusal::NoGates)));
}

#[test]
fn gate_news_reaches_those_who_need_it_and_the_far_side_is_kept() {
    let mut rig = Rig::in_world();
    let (site, to) = (Site::new(place(20.0), Facing::North), Site::new(far(), Facing::East));
    let gate = GateView {
        address: "ABCDEFA".parse().unwrap(),
        realm: "overworld".into(),
        site,
        state: GateState::Outgoing,
        chevrons_locked: 7,
        iris_shut: false,
        camouflage: None,
        peer: None,
        name: None,
        is_sealed: false,
        far_end: None,
        destination: Some(to),
    };
    rig.hear(ServerMessage::Gate(GateNews::Realms(vec![])));
    rig.hear(ServerMessage::Gate(GateNews::Nearby(Nearby {
        gates: vec![gate],
        ..Nearby::default()
    })));
    rig.hear(ServerMessage::CreateObject(object(STONE, "Stone", far())));
    rig.wait(40.0);
    let far_sides = rig.mocks.streaming.take().pop();
    assert!(matches!(far_sides, Some(streaming::Message::FarSides(it)) if it == [FAR.landblock()]));
    assert_eq!(rig.sees("Stone"), Some(far()));

    let answer = rig.command(GateAction::List);
    let Some(ClientMessage::Gate(GateRequest { id, .. })) = rig.sent.pop() else { panic!() };
    rig.hear(ServerMessage::Gate(GateNews::Answer { id, outcome: Err("Busy".into()) }));
    assert_eq!(answer.take().unwrap().unwrap_err().to_string(), "Busy");

    rig.hear(ServerMessage::Gate(GateNews::Crossed(Passage { from: site, to })));
    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
    assert_eq!(rig.journey(), ["Gate 1"]);
    rig.hear(ServerMessage::Gate(GateNews::Nearby(Nearby::default())));
    let far_sides = rig.mocks.streaming.take().pop();
    assert!(matches!(far_sides, Some(streaming::Message::FarSides(it)) if it == [FAR.landblock()]));
}

#[test]
fn a_rebuilt_peer_is_told_everything_again() {
    let mut rig = Rig::in_world();
    rig.hear(ServerMessage::CreateObject(object(STONE, "Stone", place(1.0))));
    rig.send(moved(place(30.0)));
    rig.mocks.renderer.take();
    let peers = rig.mocks.peers();
    rig.restart(&[
        peers.physics.id(),
        peers.teleport.id(),
        peers.environment.id(),
        peers.renderer.id(),
    ]);
    assert!(matches!(rig.to_physics[0], physics::Message::Enter(PLAYER)));
    assert!(matches!(rig.news_of(STONE)[..], [ObjectNews::Created(_)]));
    assert!(
        rig.to_physics
            .iter()
            .any(|it| matches!(it, physics::Message::Correct(at) if *at == place(30.0)))
    );
    rig.wait(0.1);
    let shown = rig.mocks.renderer.take();
    assert!(
        shown
            .iter()
            .any(|it| matches!(it, renderer::Message::State(state) if state.objects.size() == 2))
    );

    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
    rig.hear(update(PLAYER, far(), [1, 1, 0]));
    rig.restart(&[peers.teleport.id()]);
    assert_eq!(rig.journey(), ["Portal 1", "1 to 0x10200001"]);
}
