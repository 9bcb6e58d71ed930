use std::{sync::mpsc, time::Duration};

use crate::*;

const SECOND: Duration = Duration::from_secs(1);

#[derive(Debug)]
#[expect(dead_code, reason = "notes are compared by their Debug form")]
enum Note {
    Count(u32),
    Level(u32),
    Fresh,
    PeerRestarted(String),
    Stopping,
    Panic,
    Later(Duration, u32),
    Compute(u32),
    /// Sets the alarm for so many seconds after the start, or cancels it.
    Alarm(Option<u32>),
    Ring,
    Ask,
    Question(Reply<u32>),
    Name,
}

impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }
}

impl Message for Note {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Level(_))
    }

    fn may_be_lost(&self) -> bool {
        matches!(self, Self::Ring)
    }
}

/// Passes on what it is told, and reports the events of its life.
struct Relay(Port<Note>);

impl Actor for Relay {
    type Message = Note;

    fn started(&mut self, ctx: &mut Context<Note>) {
        ctx.send(&self.0, Note::Fresh);
    }

    fn handle(&mut self, note: Note, ctx: &mut Context<Note>) {
        match note {
            Note::Panic => panic!("asked to"),
            Note::Later(delay, count) => ctx.after(delay, Note::Count(count)),
            Note::Compute(divisor) => ctx.spawn(move || Note::Count(12 / divisor)),
            Note::Alarm(due) => {
                ctx.set_alarm(due.map(|due| types::Moment::START + SECOND * due), Note::Ring)
            }
            Note::Ask => {
                let reply =
                    ctx.reply_or_none(|answer: Option<u32>| Note::Count(answer.unwrap_or(0)));
                ctx.send(&self.0, Note::Question(reply));
            }
            Note::Name => ctx.spawn(|| Note::PeerRestarted(format!("{:?}", current_actor()))),
            other => ctx.send(&self.0, other),
        }
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Note>) {
        ctx.send(&self.0, Note::PeerRestarted(peer.name.to_owned()));
    }

    fn stopping(&mut self, ctx: &mut Context<Note>) {
        ctx.send(&self.0, Note::Stopping);
    }
}

/// `first` relays to `second`, which holds four commands and relays to `end`.
struct Chain {
    simulation: Simulation,
    directory: Directory,
    first: Port<Note>,
    second: Port<Note>,
    end: Mock<Note>,
}

impl Chain {
    fn new() -> Self {
        let mut simulation = Simulation::new(1);
        let directory = simulation.directory();
        let (first, second) = (directory.port("first", 64), directory.port("second", 4));
        let end = Mock::new("end");
        for (port, next) in [(&first, second.clone()), (&second, end.port())] {
            simulation.start(&directory, port, move || Relay(next.clone()));
        }
        let mut chain = Self { simulation, directory, first, second, end };
        assert_eq!(chain.after(SECOND), [Note::Fresh, Note::Fresh]);
        chain
    }

    fn after(&mut self, time: Duration) -> Vec<Note> {
        self.simulation.run_for(time);
        self.end.take()
    }

    fn second_report(&self) -> MailboxReport {
        self.directory.report().remove(1)
    }
}

#[test]
fn a_full_mailbox_refuses_every_clone_of_its_port() {
    let chain = Chain::new();
    let sent = (0..10).filter(|&n| chain.second.clone().try_send(Note::Count(n)).is_ok());

    assert_eq!(sent.count(), 4);
    assert_eq!(chain.second.try_send(Note::Count(99)), Err(Refused::Full(Note::Count(99))));
    let report = chain.second_report();
    assert_eq!((report.depth, report.high_water, report.refused), (4, 4, 7));
}

#[test]
fn refused_commands_wait_with_their_sender_and_keep_their_order() {
    let mut chain = Chain::new();
    chain.directory.order("second", Control::Pause).unwrap();
    (0..20).for_each(|n| chain.first.send_or_drop(Note::Count(n)));
    assert_eq!(chain.after(SECOND), []);
    chain.directory.order("second", Control::Resume).unwrap();

    assert_eq!(chain.after(SECOND), (0..20).map(Note::Count).collect::<Vec<_>>());
    let report = chain.second_report();
    assert_eq!((report.refused, report.dropped, report.senders["first"]), (16, 0, 21));
    assert!((1_000_000..2_100_000).contains(&report.wait_p99_us));
}

#[test]
fn an_actor_that_missed_commands_starts_afresh_and_its_peers_are_told() {
    let mut chain = Chain::new();
    chain.directory.order("second", Control::Pause).unwrap();
    for n in 0..4 + 4096 + 2 {
        chain.first.send_or_drop(Note::Count(n));
        chain.after(Duration::ZERO);
    }
    chain.directory.order("second", Control::Resume).unwrap();

    let restarted = Note::PeerRestarted("second".to_owned());
    assert_eq!(chain.after(SECOND), [Note::Fresh, Note::Count(4100), Note::Count(4101), restarted]);
    assert_eq!(chain.second_report().dropped, 4100);
}

#[test]
fn an_actor_that_missed_only_what_may_be_lost_goes_on() {
    let mut chain = Chain::new();
    chain.directory.order("second", Control::Pause).unwrap();
    for _ in 0..4 + 4096 + 2 {
        chain.first.send_or_drop(Note::Ring);
        chain.after(Duration::ZERO);
    }
    chain.directory.order("second", Control::Resume).unwrap();

    assert_eq!(chain.after(20 * SECOND).len(), 4100);
    assert_eq!((chain.second_report().dropped, chain.second_report().restarts), (2, 0));
}

#[test]
fn an_alarm_rings_once_at_the_last_time_set_unless_it_is_cancelled() {
    let mut chain = Chain::new();
    [3, 2, 4].into_iter().for_each(|due| chain.second.send_or_drop(Note::Alarm(Some(due))));
    assert_eq!(chain.after(2 * SECOND), []);
    assert_eq!(chain.after(10 * SECOND), [Note::Ring]);

    // The first is already due, and has been taken up by the time that it is cancelled.
    [Some(1), None].into_iter().for_each(|due| chain.second.send_or_drop(Note::Alarm(due)));
    assert_eq!(chain.after(10 * SECOND), []);
}

#[test]
fn a_question_that_is_dropped_is_noticed() {
    let mut chain = Chain::new();
    for (answer, heard) in [(Some(7), 7), (None, 0)] {
        chain.second.send_or_drop(Note::Ask);
        let Some(Note::Question(reply)) = chain.after(SECOND).pop() else { panic!() };
        match answer {
            Some(answer) => reply.send(answer),
            None => drop(reply),
        }
        assert_eq!(chain.after(SECOND), [Note::Count(heard)]);
    }
}

#[test]
fn a_job_works_under_its_actors_name() {
    let mut chain = Chain::new();
    chain.second.send_or_drop(Note::Name);
    assert_eq!(chain.after(SECOND), [Note::PeerRestarted("Some(\"second\")".to_owned())]);
    assert_eq!(current_actor(), None);
}

#[test]
fn a_stalled_reader_of_snapshots_gets_only_the_newest() {
    let mut chain = Chain::new();
    (0..1000).for_each(|n| chain.second.send_or_drop(Note::Level(n)));
    chain.second.send_or_drop(Note::Count(1));

    assert_eq!(chain.after(SECOND), [Note::Level(999), Note::Count(1)]);
    assert_eq!(chain.second_report().superseded, 999);
}

#[test]
fn a_panic_loses_its_message_and_timers_but_nothing_queued() {
    let mut chain = Chain::new();
    for note in [Note::Later(SECOND, 1), Note::Panic, Note::Count(2)] {
        chain.second.send_or_drop(note);
    }

    let restarted = Note::PeerRestarted("second".to_owned());
    assert_eq!(chain.after(5 * SECOND), [Note::Fresh, Note::Count(2), restarted]);
    assert_eq!(chain.second_report().restarts, 1);
}

#[test]
fn a_job_takes_virtual_time_and_its_panic_is_the_actors() {
    let mut chain = Chain::new();
    chain.simulation.set_job_time(2 * SECOND..=2 * SECOND);
    chain.second.send_or_drop(Note::Compute(4));
    assert_eq!(chain.after(SECOND), []);
    assert_eq!(chain.after(SECOND), [Note::Count(3)]);

    chain.second.send_or_drop(Note::Compute(0));
    chain.after(3 * SECOND);
    assert_eq!(chain.second_report().restarts, 1);
}

#[test]
fn a_job_does_not_report_to_its_actors_successor() {
    let mut chain = Chain::new();
    chain.simulation.set_job_time(SECOND..=SECOND);
    chain.second.send_or_drop(Note::Compute(4));
    chain.second.send_or_drop(Note::Panic);

    assert!(!chain.after(5 * SECOND).contains(&Note::Count(3)));
}

#[test]
fn a_spent_restart_budget_closes_the_port_and_explains_itself() {
    let mut chain = Chain::new();
    (0..10).for_each(|_| chain.first.send_or_drop(Note::Panic));
    chain.after(10 * SECOND);

    let reason = "the first actor crashed 7 times within a minute, last with: asked to";
    assert_eq!(chain.directory.shutdown(), Some(&Shutdown::Failed(reason.to_owned())));
    assert_eq!(chain.first.try_send(Note::Fresh), Err(Refused::Closed(Note::Fresh)));
}

#[test]
fn rare_panics_never_spend_the_budget() {
    let mut chain = Chain::new();
    for _ in 0..20 {
        chain.directory.order("second", Control::Crash).unwrap();
        chain.after(15 * SECOND);
    }
    assert_eq!((chain.second_report().restarts, chain.directory.shutdown()), (20, None));
}

#[test]
fn stopping_empties_the_mailbox_first_even_when_paused() {
    let mut chain = Chain::new();
    chain.directory.order("second", Control::Pause).unwrap();
    chain.second.send_or_drop(Note::Count(1));
    chain.directory.order("second", Control::Stop).unwrap();

    assert_eq!(chain.after(SECOND), [Note::Count(1), Note::Stopping]);
}

#[test]
fn a_panic_while_stopping_costs_only_its_own_message() {
    let mut chain = Chain::new();
    chain.directory.order("second", Control::Pause).unwrap();
    [Note::Panic, Note::Count(1)].into_iter().for_each(|it| chain.second.send_or_drop(it));
    chain.directory.order("second", Control::Stop).unwrap();

    assert_eq!(chain.after(SECOND), [Note::Fresh, Note::Count(1), Note::Stopping]);
}

#[test]
fn a_watcher_sees_typed_messages_and_who_sent_them() {
    let mut chain = Chain::new();
    let (seen, deliveries) = mpsc::channel();
    chain.directory.watch("second", "test", move |d| seen.send(d.clone()).unwrap()).unwrap();
    chain.first.send_or_drop(Note::PeerRestarted("é".repeat(500)));
    chain.after(SECOND);

    let delivery = deliveries.try_recv().unwrap();
    assert_eq!((delivery.hop.route.from, delivery.hop.route.to), ("first", "second"));
    assert!(delivery.text.starts_with("PeerRestarted(\"éé") && delivery.text.ends_with("é…"));
}

#[test]
fn timers_fire_at_their_moment_in_a_solo() {
    let end = Mock::new("end");
    let mut relay = TestActor::start(Relay(end.port()));
    relay.send(Note::Later(2 * SECOND, 2));
    relay.send(Note::Later(SECOND, 1));

    relay.advance(SECOND);
    assert_eq!(end.take(), [Note::Fresh, Note::Count(1)]);
    relay.advance(SECOND);
    assert_eq!(end.take(), [Note::Count(2)]);
}

#[test]
fn a_seed_decides_the_order_of_a_simulation() {
    let order = |seed| {
        let mut simulation = Simulation::new(seed);
        let (directory, end) = (simulation.directory(), Mock::new("end"));
        for (count, name) in (0..).zip(["a", "b", "c", "d", "e"]) {
            let (port, next) = (directory.port(name, 4), end.port());
            simulation.start(&directory, &port, move || Relay(next.clone()));
            port.send_or_drop(Note::Later(SECOND, count));
        }
        simulation.run_for(SECOND);
        end.take()
    };
    assert_eq!(order(1), order(1));
    assert!((2..10).any(|seed| order(seed) != order(1)));
}

#[test]
fn an_actor_on_actix_survives_a_panic_and_wakes_the_main_thread() {
    let directory = Directory::new(Clock::real(), 0);
    let (far, near) = (directory.port("far", 8), directory.port("near", 8));
    let (threads, end) = (Threads::new().unwrap(), Mock::new("end"));
    let (thread, to_near, to_end) = (threads.thread("actors").unwrap(), near.clone(), end.port());
    thread.start(&directory, &far, move || Relay(to_near.clone()));
    let mut main = threads.on_main(&directory, &near, move || Relay(to_end.clone()));
    let (wake, woken) = mpsc::channel();
    main.wake_with(move || wake.send(()).unwrap_or(()));

    far.send_or_drop(Note::Panic);
    far.send_or_drop(Note::Compute(6));
    while main.poll().is_none() && !end.take().contains(&Note::Count(2)) {
        woken.recv().unwrap();
    }

    let report = directory.report();
    assert_eq!((report[0].thread, report[0].restarts, report[1].thread), ("actors", 1, "main"));
}

#[test]
fn a_replay_repeats_timers_jobs_and_a_crash_in_the_recorded_order() {
    type Drive<'a> = &'a dyn Fn(&mut Simulation, &Directory, [&Port<Note>; 2]);
    let run = |drive: Drive| {
        let mut simulation = Simulation::new(0);
        let (directory, end) = (simulation.directory(), Mock::new("end"));
        let (first, second) = (directory.port("first", 64), directory.port("second", 2));
        for (port, next) in [(&first, second.clone()), (&second, end.port())] {
            simulation.start(&directory, port, move || Relay(next.clone()));
        }
        drive(&mut simulation, &directory, [&first, &second]);
        end.take()
    };

    let (keep, entries) = mpsc::channel();
    let recorder = Recorder::new(&["first", "second"], move |entry| keep.send(entry).unwrap());
    let store = |note: &Note| match *note {
        Note::Compute(n) => Some((0, n)),
        Note::Later(_, n) => Some((1, n)),
        Note::Level(n) => Some((2, n)),
        Note::Count(n) => Some((3, n)),
        _ => None,
    };
    let restore = |(kind, n): (usize, u32)| {
        [Note::Compute, |n| Note::Later(SECOND, n), Note::Level, Note::Count][kind](n)
    };
    let played = run(&|simulation, directory, ports| {
        ports.into_iter().for_each(|port| recorder.follow(port, store));
        simulation.set_job_time(Duration::ZERO..=4 * SECOND);
        for n in 1..=12 {
            for note in
                [Note::Compute(n), Note::Later(SECOND, 100 + n), Note::Level(n), Note::Count(n)]
            {
                ports[0].send_or_drop(note);
            }
            if n == 6 {
                directory.order("second", Control::Crash).unwrap();
            }
            simulation.run_for(SECOND / 3);
        }
    });
    let replayed = run(&|simulation, _, ports| {
        let mut replay = Replay::exact();
        ports.into_iter().for_each(|port| replay.follow(port));
        let send = |input| ports[0].send_or_drop(restore(input));
        entries.try_iter().for_each(|entry| replay.play(simulation, entry, send).unwrap());
        let step = Step::From("first".to_owned(), 9999);
        let never_sent = Entry { at: types::Moment::START, actor: "second".to_owned(), step };
        assert!(matches!(replay.play(simulation, never_sent, send), Err(ReplayError::Diverged(_))));
        replay.finish(simulation);
    });

    assert!(played.len() > 36, "{played:?}");
    assert_eq!(replayed, played);
}

#[test]
fn an_actor_is_stuck_only_while_one_message_has_taken_seconds() {
    /// Takes as long as it is told to, and looks at its own row meanwhile.
    struct Slow(Vec<bool>);

    impl Actor for Slow {
        type Message = Note;

        fn handle(&mut self, note: Note, ctx: &mut Context<Note>) {
            let Note::Later(time, _) = note else { return };
            ctx.directory().clock().advance_to(ctx.now() + time);
            self.0.push(ctx.directory().report()[0].stuck);
        }
    }

    let mut slow = TestActor::start(Slow(Vec::new()));
    [2, 2, 4].into_iter().for_each(|seconds| slow.send(Note::Later(seconds * SECOND, 0)));
    assert_eq!(slow.actor().0, [false, false, true]);
    assert!(!slow.directory().report()[0].stuck);
}

#[test]
fn a_child_directory_lists_what_is_shared_and_keeps_its_restarts_and_failure_to_itself() {
    let mut simulation = Simulation::new(0);
    let process = simulation.directory();
    let shared = process.port::<Note>("shared", 4);
    process.port::<Note>("private", 4);
    let [(first, first_end), (second, second_end)] = [(); 2].map(|()| {
        let (child, end) = (process.child(&[shared.id()]), Mock::new("end"));
        for name in ["one", "two"] {
            let next = end.port();
            simulation.start(&child, &child.port(name, 4), move || Relay(next.clone()));
        }
        (child, end)
    });
    assert_eq!(first.names(), ["one", "shared", "two"]);
    assert_ne!(first.port::<Note>("one", 4).id(), second.port::<Note>("one", 4).id());
    simulation.run_for(SECOND);
    drop((first_end.take(), second_end.take()));

    for _ in 0..7 {
        first.order("one", Control::Crash).unwrap();
        simulation.run_for(4 * SECOND);
    }
    assert!(first_end.take().contains(&Note::PeerRestarted("one".to_owned())));
    assert_eq!(second_end.take(), []);
    assert!(first.outcome().is_err() && process.shutdown().is_none());

    second.shut_down(Shutdown::Asked);
    assert_eq!(process.shutdown(), Some(&Shutdown::Asked));
    first.order("two", Control::Stop).unwrap();
    simulation.run_for(SECOND);
    drop(first);
    assert_eq!(process.children().len(), 1);
}
