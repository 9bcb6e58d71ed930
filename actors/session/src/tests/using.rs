use runtime::Answer;

use super::*;

const STONE: ObjectId = ObjectId(0x7000_0001);
const PORTAL: ObjectId = ObjectId(0x7000_0002);

fn start(rig: &mut Rig, target: ObjectId) -> Outcome {
    if target == STONE && rig.sees("Stone").is_none() {
        rig.hear(ServerMessage::CreateObject(object(STONE, "Stone", place(11.0))));
    }
    Outcome(rig.command(api::objects::Command::Use(target.into())))
}

/// A use's answer, with any refusal in words.
struct Outcome(Answer<api::Outcome>);

impl Outcome {
    fn take(&self) -> Option<Result<(), String>> {
        self.0.take().map(|outcome| outcome.map(drop).map_err(|refusal| refusal.to_string()))
    }
}

fn add_portal(rig: &mut Rig) {
    let mut portal = object(PORTAL, "Portal", place(11.0));
    portal.weenie.flags = ObjectFlags::PORTAL;
    rig.hear(ServerMessage::CreateObject(portal));
}

#[test]
fn a_use_is_answered_when_it_is_done_refused_ignored_or_cut_off() {
    let mut rig = Rig::in_world();
    let [done, refused, ignored] = [(); 3].map(|()| start(&mut rig, STONE));
    assert_eq!(done.take(), None);
    rig.hear_event(Event::UseDone(WeenieError::NONE));
    rig.hear_event(Event::UseDone(WeenieError::GONE));
    rig.wait(31.0);
    let cut_off = start(&mut rig, STONE);
    rig.hear(ServerMessage::AccountBoot { reason: None });
    let errors =
        ["That is no longer there.", "The server did not answer.", "The server disconnected you."];
    assert_eq!(done.take(), Some(Ok(())));
    assert_eq!(
        [refused, ignored, cut_off].map(|it| it.take()),
        errors.map(|it| Some(Err(it.into())))
    );
}

#[test]
fn using_a_portal_is_not_over_until_its_teleport_has_begun() {
    let mut rig = Rig::in_world();
    add_portal(&mut rig);
    let use_it = |rig: &mut Rig| {
        let answer = start(rig, PORTAL);
        rig.hear_event(Event::UseDone(WeenieError::NONE));
        assert_eq!(answer.take(), None);
        answer
    };
    let refused = use_it(&mut rig);
    rig.wait(4.0);
    assert!(refused.take().unwrap().unwrap_err().starts_with("The portal did not take you"));
    let answer = use_it(&mut rig);
    rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
    assert_eq!(answer.take(), Some(Ok(())));
}

#[test]
fn each_queued_use_knows_whether_it_is_of_a_portal() {
    for targets in [[STONE, PORTAL], [PORTAL, STONE]] {
        let mut rig = Rig::in_world();
        add_portal(&mut rig);
        let answers = targets.map(|target| start(&mut rig, target));
        (0..2).for_each(|_| rig.hear_event(Event::UseDone(WeenieError::NONE)));
        let [stone, portal] = [STONE, PORTAL].map(|it| &answers[usize::from(targets[1] == it)]);
        assert_eq!((stone.take(), portal.take()), (Some(Ok(())), None), "{targets:?}");
        rig.hear(ServerMessage::PlayerTeleport { teleport: Counter(1) });
        assert_eq!(portal.take(), Some(Ok(())));
    }
}

#[test]
fn being_busy_refuses_the_later_use_and_not_the_one_under_way() {
    let mut rig = Rig::in_world();
    let [first, second] = [(); 2].map(|()| start(&mut rig, STONE));
    rig.hear_event(Event::UseDone(WeenieError::BUSY));
    rig.hear_event(Event::UseDone(WeenieError::NONE));
    assert_eq!(first.take(), Some(Ok(())));
    assert_eq!(second.take(), Some(Err("You are too busy.".into())));
}

#[test]
fn a_use_that_ace_calls_done_fails_if_the_player_never_got_there() {
    for (metres, seconds, is_used) in
        [(30.0, 1.0, false), (4.0, 15.1, false), (4.0, 2.0, true), (1.5, 16.0, true)]
    {
        let mut rig = Rig::in_world();
        rig.hear(ServerMessage::CreateObject(object(STONE, "Stone", place(10.0 + metres))));
        let answer = start(&mut rig, STONE);
        rig.wait(seconds);
        rig.hear_event(Event::UseDone(WeenieError::NONE));
        let expected = if is_used { Ok(()) } else { Err("You cannot get there.".into()) };
        assert_eq!(answer.take(), Some(expected), "{metres} m after {seconds} s");
    }
}
