//! What the server is told as the player stops, and as they reach a portal.

use client::physics::Action;
use wire::MotionCommand;

use super::*;

const PORTAL: ObjectId = ObjectId(0x7000_0001);

#[test]
fn however_the_player_stops_the_last_word_is_a_report_of_where() {
    let ends_with_a_report = |game: &mut Game| {
        game.wait(1.0);
        let (here, told) = (game.position(), game.mocks.session.take());
        matches!(told.last(), Some(session::Message::Moved { position, .. }) if *position == here)
    };
    let mut game = Game::new();
    // One of these lengths ends on a tick that was reported anyway.
    for ticks in 1..=8 {
        game.hold(forward(), f64::from(ticks) / 30.0);
        assert!(ends_with_a_report(&mut game), "after {ticks} ticks");
    }
    game.walk(INTO_THE_OPEN, 4.0, 0.5);
    assert!(ends_with_a_report(&mut game));

    game.physics.ask(|reply| Message::Face(Heading::NORTH, reply)).unwrap();
    game.send(Message::Act(Action::Motion(MotionCommand::WAVE)));
    assert!(ends_with_a_report(&mut game));
}

#[test]
fn a_portal_costs_one_report_at_its_edge_and_none_before() {
    let crate_setup = DataId(0x0200_0004);
    // ACE's kind is met a body's radius from its model, and a waygate host's at its use radius.
    for (setup, use_radius, edge) in [(crate_setup, -0.1, 0.95), (DataId::NONE, 1.2, 1.2)] {
        for metres in [4.0, 4.1, 4.2] {
            let mut portal = thing(setup, ahead(metres));
            portal.physics.state = PhysicsState::ETHEREAL;
            portal.weenie.flags = ObjectFlags::PORTAL;
            portal.weenie.details.use_radius = Some(use_radius);
            let mut game = Game::new();
            game.create(PORTAL, portal);
            game.walk(INTO_THE_OPEN, 2.0, 2.0);

            let gaps: Vec<_> = game.reports().iter().map(|&at| apart(at, ahead(metres))).collect();
            assert!(gaps.len() <= 13, "{gaps:?}");
            assert!(gaps.iter().any(|gap| (edge - 0.09..=edge + 0.01).contains(gap)), "{gaps:?}");
        }
    }
}
