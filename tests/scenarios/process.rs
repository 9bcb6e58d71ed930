//! Several clients in one process.

use std::{
    thread,
    time::{Duration, Instant},
};

use runtime::{Answer, Control};
use serde_json::Value;
use shared::console::Message;
use waygate::{
    live::Threaded,
    process::{Client, Process},
};

use crate::harness::{Game, fixture_world};

#[test]
fn a_client_that_crashes_until_it_is_given_up_on_touches_no_other() {
    let mut game = Game::new(&fixture_world());
    let bram = game.join("Bram");
    let ada = game.client(Game::OWNER).clone();
    assert_eq!(ada.directory.names(), game.client(bram).directory.names());
    assert_eq!(ada.directory.names().len(), 16);

    game.run("pause physics");
    game.run_as(bram, "walk 90 4 0.5");
    for _ in 0..7 {
        ada.directory.order("session", Control::Crash).unwrap();
        game.crashes_ordered += 1;
        game.wait(4.0);
    }
    game.process.serve();
    assert_eq!(game.process.clients().count(), 1);
    assert_eq!(game.process.directory.shutdown(), None);

    let before = game.position(bram);
    game.run_as(bram, "walk 270 4 0.5");
    assert!(game.position(bram).distance_to(&before) > 1.9);
    assert!(game.client(bram).directory.report().iter().all(|row| row.restarts == 0));
}

#[test]
fn a_client_joins_with_the_settings_in_force_and_leaves_nothing_behind() {
    let mut game = Game::new(&fixture_world());
    game.run("config set camera.distance 7");
    for _ in 0..3 {
        let bram = game.process.add_client(&Game::client_options("Bram")).unwrap();
        assert!(game.process.run(&bram, "wait ready").unwrap().ok);
        let (reply, held) = Answer::awaited();
        let ask = client::physics::Message::Configure(shared::Setting::Ask(reply));
        bram.peers.physics.send_or_drop(ask);
        game.wait(1.0);
        assert_eq!(held.take().unwrap().distance, 7.0);
        assert!(game.sees(Game::OWNER, "Bram").is_some());

        game.process.remove_client(&bram).unwrap();
        assert!(game.process.remove_client(&bram).is_err());
        drop(bram);
        assert_eq!(game.process.directory.children().len(), 1);
        game.wait(10.0);
        assert!(game.sees(Game::OWNER, "Bram").is_none());
    }
}

#[track_caller]
fn run(client: &Client, line: &str) -> Value {
    let (reply, answer) = Answer::awaited();
    client.peers.console.send_or_drop(Message::Run(line.into(), reply));
    let outcome = answer.wait().unwrap();
    assert!(outcome.ok, "{line}: {}", outcome.text);
    outcome.json.into()
}

/// Other threads finish in their own time.
#[track_caller]
fn eventually(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(30), "it never happened");
        thread::yield_now();
    }
}

#[test]
fn clients_come_and_go_on_real_threads_and_the_first_may_leave_before_the_others() {
    let database = store::Database::in_memory();
    let options = Game::launch_options(&fixture_world(), Game::quick_settings(), &database);
    let data = tempfile::tempdir().unwrap();
    let profile = net::Profile::open(data.path(), data.path()).unwrap();
    let mut process = Process::start(Threaded::new(&options, profile).unwrap(), &options).unwrap();
    let ada = process.clients().next().unwrap().clone();
    let [bram, cleo] =
        ["Bram", "Cleo"].map(|name| process.add_client(&Game::client_options(name)).unwrap());
    for client in [&ada, &bram, &cleo] {
        run(client, "wait ready");
    }

    run(&bram, "crash physics");
    assert!(cleo.directory.report().iter().all(|row| row.restarts == 0));
    process.remove_client(&ada).unwrap();
    drop(ada);
    eventually(|| process.directory.children().len() == 2);

    run(&bram, "say still here");
    eventually(|| run(&cleo, "chat")["lines"].to_string().contains("still here"));
    process.stop().unwrap();
}

#[test]
fn a_character_with_nothing_to_do_wakes_only_for_its_link() {
    let mut game = crate::harness::Game::new(&crate::harness::fixture_world());
    game.wait(60.0);
    let handled = |game: &crate::harness::Game| {
        let rows = game.client(crate::harness::Game::OWNER).directory.report().into_iter();
        rows.map(|it| (it.name, it.handled)).collect::<Vec<_>>()
    };
    let before = handled(&game);
    game.wait(100.0);
    for ((actor, before), (_, after)) in before.into_iter().zip(handled(&game)) {
        let most = if ["session", "link", "host", "host-link", "store"].contains(&actor) {
            250
        } else {
            25
        };
        assert!(after - before <= most, "{actor} handled {} messages in 100 s", after - before);
    }
}
