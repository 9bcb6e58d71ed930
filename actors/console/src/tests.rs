use std::time::Duration;

use client::{Mocks, physics};
use glam::Vec3;
use runtime::{Answer, Mock, Simulation};
use serde_json::{Value, json};
use types::{CellId, Heading, Position};

use super::*;

/// The console in a simulation of its own, with every peer a mock.
struct Bench {
    simulation: Simulation,
    peers: Peers,
    mocks: Mocks,
}

impl Bench {
    fn new() -> Self {
        let (mut simulation, mocks) = (Simulation::new(0), Mocks::default());
        let directory = simulation.directory();
        let peers = Peers { console: directory.port("console", 8), ..mocks.peers() };
        let (own_directory, own_peers) = (directory.clone(), peers.clone());
        simulation.start(&directory, &peers.console, move || {
            Console::new(own_directory.clone(), Some(own_peers.clone()), None, Default::default())
        });
        Self { simulation, peers, mocks }
    }

    fn ask<T: Send + 'static>(&mut self, question: impl FnOnce(Reply<T>) -> Message) -> Answer<T> {
        let (reply, answer) = Answer::awaited();
        self.peers.console.send_or_drop(question(reply));
        self.simulation.run_for(Duration::ZERO);
        answer
    }

    fn start(&mut self, line: &str) -> Answer<Outcome> {
        self.ask(|reply| Message::Run(line.into(), reply))
    }

    fn error_of(&mut self, line: &str) -> String {
        let outcome = self.start(line).take().unwrap();
        assert!(!outcome.ok);
        outcome.json["error"].as_str().unwrap().to_owned()
    }

    fn complete(&mut self, typed: &str) -> Vec<String> {
        self.ask(|reply| Message::Complete(typed.to_owned(), reply)).take().unwrap()
    }
}

#[test]
fn loc_asks_physics_and_prints_one_json_line() {
    let mut bench = Bench::new();
    let answer = bench.start(" LOC ");
    let Some(physics::Message::Locate(reply)) = bench.mocks.physics.take().pop() else { panic!() };
    let position =
        Position::new(CellId(0xA9B4_001D), Vec3::new(85.3, 100.0, 50.05), Heading::from(90.0));
    reply.send(Ok(physics::Location { position, on_ground: true }));
    bench.simulation.run_for(Duration::ZERO);

    let expected = json!({
        "command": "LOC", "ok": true,
        "cell": "0xA9B4001D", "position": [85.3, 100.0, 50.05], "heading": 90.0, "on_ground": true,
    });
    assert_eq!(Value::Object(answer.take().unwrap().json), expected);
}

#[test]
fn a_wait_takes_its_time_and_holds_up_no_other_command() {
    let mut bench = Bench::new();
    let wait = bench.start("wait 2.5");
    assert!(bench.start("mailboxes").take().unwrap().ok);

    bench.simulation.run_for(Duration::from_millis(2499));
    assert_eq!(wait.take(), None);
    bench.simulation.run_for(Duration::from_millis(1));
    assert!(wait.take().unwrap().ok);
}

#[test]
fn a_question_that_is_never_answered_blames_no_running_actor() {
    let mut bench = Bench::new();
    let answer = bench.start("loc");
    bench.simulation.run_for(Duration::from_secs(30));
    assert_eq!(
        answer.take().unwrap().text,
        "error: no answer came within 20s: no actor here is paused or stuck"
    );
}

#[test]
fn a_mistake_is_named_along_with_the_usage() {
    let mut bench = Bench::new();
    for (line, error) in [
        ("dance", "there is no command \"dance\"; `help` lists them"),
        ("config", "usage: config get KEY, or config set KEY VALUE, or config diff"),
        ("walk 90 4", "an argument is missing (usage: walk HEADING SPEED SECONDS)"),
        ("walk NaN 4 1", "\"NaN\" is not a number (usage: walk HEADING SPEED SECONDS)"),
        ("jump 7", "7 is not from 0 to 1 (usage: jump POWER)"),
        ("loc now", "\"now\" was not expected (usage: loc)"),
        (
            "tele 0xA9B4001D 1 2",
            "a position is a cell, then X Y Z, then an optional rotation W X Y Z",
        ),
        ("pause nobody", "there is no actor named \"nobody\"; there are console"),
    ] {
        assert_eq!(bench.error_of(line), error);
    }
}

#[test]
fn no_line_of_jumbled_words_crashes_it_or_goes_unanswered() {
    let words = "wait walk time pin set at gate build iris tap config get tele use jump face say overlay \
        weather 0 -1 1e999 1e30 nan 0xFFFFFFFF [ ] \" é \u{1b} ready off north 3";
    let words: Vec<_> = words.split(' ').collect();
    let (mut bench, mut rng) = (Bench::new(), fastrand::Rng::with_seed(8));
    for _ in 0..3000 {
        let line: Vec<_> = (0..rng.usize(..8)).map(|_| words[rng.usize(..words.len())]).collect();
        let line = line.join(" ");
        bench.complete(&line);
        let answer = bench.start(&line);
        bench.simulation.run_for(Duration::from_secs(200));
        let text = answer.take().unwrap_or_else(|| panic!("{line:?} got no answer")).text;
        assert!(!text.contains('\u{1b}'), "{line:?} gave {text:?}");
    }
}

#[test]
fn completion_knows_commands_their_words_actors_and_keys() {
    let mut bench = Bench::new();
    assert_eq!(bench.complete("tel"), ["tele", "teleport"]);
    assert_eq!(bench.complete("crash "), ["crash console", "crash gpu"]);
    assert_eq!(bench.complete("gate iris ABCDEFA s"), ["gate iris ABCDEFA shut"]);
    assert_eq!(bench.complete("config get teleport.st"), ["config get teleport.style"]);
}

#[test]
fn a_table_lines_up_and_escapes_what_other_players_chose() {
    let rows = json!({ "objects": [{ "name": "Eve\u{1b}[2J", "at": [1.5, 2.0] }, { "name": "Ada", "at": null }] });
    let text = outcome::of("objects", Ok(rows)).text;
    assert_eq!(text, "name          at\nEve\\u{1b}[2J  1.5 2\nAda           -");
}

#[cfg(unix)]
#[test]
fn the_control_socket_is_private_exclusive_and_gone_afterwards() {
    use std::os::unix::fs::PermissionsExt;

    let (dir, console) = (tempfile::tempdir().unwrap(), Mock::new("console"));
    let port = console.port();
    let socket = ControlSocket::open(dir.path(), move || Some(port.clone())).unwrap();
    let mode = |path| dir.path().join(path).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("control"), mode("control/socket")), (0o700, 0o600));
    assert!(ControlSocket::open(dir.path(), || None).is_err());

    drop(socket);
    assert!(Attached::to(dir.path()).is_err());
}

#[cfg(unix)]
#[test]
fn a_failed_accept_does_not_end_the_control_socket() {
    let callers = [(); 3].map(|()| Err(std::io::ErrorKind::ConnectionAborted.into()));
    let mut taken = 0;
    let callers = callers.into_iter().inspect(|_| taken += 1);
    socket::accept(callers, &(std::sync::Arc::new(|| None) as _), &false.into());
    assert_eq!(taken, 3);
}

#[test]
fn a_password_is_neither_echoed_nor_traced() {
    let line = "HOST password ada open sesame";
    assert_eq!(Bench::new().start(line).take().unwrap().json["command"], "HOST password ada");
    assert!(!format!("{:?}", Message::Run(line.into(), Reply::ignored())).contains("sesame"));
}

#[test]
fn a_question_that_is_dropped_fails_at_once() {
    let mut bench = Bench::new();
    let answer = bench.start("loc");
    drop(bench.mocks.physics.take());
    bench.simulation.run_for(Duration::ZERO);
    assert!(answer.take().unwrap().text.starts_with("error: the question was lost"));
}
