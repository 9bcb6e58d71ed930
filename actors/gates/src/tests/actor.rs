use runtime::{Answer, Control, TestActor};
use server::HostMocks;
use shared::Setting;

use super::{crossing::path, *};

/// The actor alone, with the test standing in for the store.
struct Bench {
    gates: TestActor<Gates>,
    mocks: HostMocks,
    rows: BTreeMap<Key, Record>,
    disk_is_full: bool,
    picture: Arc<Picture>,
    verdicts: Vec<(ObjectId, Verdict)>,
}

impl Bench {
    fn new() -> Self {
        let mocks = HostMocks::default();
        let gates =
            TestActor::start(Gates::new(mocks.peers(), Arc::default(), &Default::default()));
        let (rows, picture, verdicts) = Default::default();
        let mut bench = Self { gates, mocks, rows, disk_is_full: false, picture, verdicts };
        bench.wait(0.0);
        bench
    }

    fn with_open_wormhole() -> (Self, Site) {
        let mut bench = Self::new();
        let [from, to] = [HOME, AWAY].map(|landblock| match bench.ask(build(landblock)) {
            Ok(GateOutcome::Gate(address)) => address.to_string(),
            other => panic!("{other:?}"),
        });
        bench.ask(GateAction::DialFrom { from, to }).unwrap();
        bench.wait(3.6);
        (bench, Site::new(point(HOME, 50.0, 50.0), Facing::North))
    }

    fn request(&mut self, action: GateAction) -> Answer<Outcome> {
        let (reply, answer) = Answer::awaited();
        self.gates.send(Message::Request { asker: Asker::host().into(), action, reply });
        answer
    }

    fn ask(&mut self, action: GateAction) -> Outcome {
        let answer = self.request(action);
        self.wait(0.0);
        answer.take().unwrap()
    }

    fn wait(&mut self, seconds: f64) {
        self.gates.advance(Duration::from_secs_f64(seconds));
        while let Some(question) = self.mocks.store.take().pop() {
            match question {
                store::Message::LoadGates(reply) => {
                    let records = self.rows.values().cloned().collect();
                    reply.send(Ok(Saved { clock: 3e8 + self.gates.now().seconds(), records }));
                }
                store::Message::ChangeGates { reply, .. } if self.disk_is_full => {
                    reply.send(Err("disk full".into()))
                }
                store::Message::ChangeGates { changes, reply, .. } => {
                    commit(changes, &mut self.rows);
                    reply.send(Ok(()));
                }
                other => panic!("{other:?}"),
            }
            self.gates.advance(Duration::ZERO);
        }
        for message in self.mocks.host.take() {
            match message {
                host::Message::Gates(picture) => self.picture = picture,
                host::Message::Crossing(who, verdict) => self.verdicts.push((who, verdict)),
                other => panic!("{other:?}"),
            }
        }
    }

    fn open_gates(&self) -> usize {
        self.picture.gates.values().filter(|gate| gate.is_open()).count()
    }
}

fn build(landblock: LandblockId) -> GateAction {
    GateAction::Build { origin: point(landblock, 50.0, 50.0), facing: Facing::North }
}

#[test]
fn nothing_is_answered_or_shown_before_the_store_has_committed() {
    let mut bench = Bench::new();
    let answer = bench.request(build(HOME));
    assert!(answer.take().is_none() && bench.mocks.host.take().is_empty());

    bench.wait(0.0);
    assert!(answer.take().unwrap().is_ok());
    assert_eq!((bench.picture.gates.size(), bench.picture.loose.size()), (1, 1));
}

#[test]
fn a_change_that_cannot_be_saved_is_refused_and_undone() {
    let mut bench = Bench::new();
    bench.disk_is_full = true;
    assert_eq!(bench.ask(build(HOME)), Err("That could not be saved: disk full".to_owned()));
    assert!(bench.picture.gates.is_empty());

    bench.disk_is_full = false;
    assert!(bench.ask(build(HOME)).is_ok());
}

#[test]
fn a_wormhole_times_out_on_a_full_disk_too_and_that_is_saved_later() {
    let (mut bench, _) = Bench::with_open_wormhole();
    bench.disk_is_full = true;
    bench.wait(60.0);
    assert_eq!((bench.open_gates(), bench.picture.tickets.size()), (0, 0));

    bench.disk_is_full = false;
    bench.ask(build(LandblockId::new(5, 5))).unwrap();
    assert!(!bench.rows.keys().any(|key| matches!(key, Key::Connection { .. })));
}

#[test]
fn a_shorter_timeout_applies_to_a_wormhole_that_is_open() {
    let (mut bench, _) = Bench::with_open_wormhole();
    bench.gates.send(Message::Configure(Setting::Change(config::Gates {
        timeout_seconds: 5.0,
        ..Default::default()
    })));

    bench.wait(1.3);
    assert_eq!(bench.open_gates(), 2);
    bench.wait(0.2);
    assert_eq!(bench.open_gates(), 0);
}

#[test]
fn several_travellers_cross_in_one_tick_and_each_then_cools_down() {
    let (mut bench, site) = Bench::with_open_wormhole();
    let mut cross_after = |seconds, travellers: &[u32]| {
        bench.wait(seconds);
        let paths = travellers.iter().map(|&id| Path {
            traveller: ObjectId(id),
            ..path(&site, [0.0, 0.2, 0.0], [0.0, -0.2, 0.0])
        });
        bench.gates.send(Message::Paths(paths.collect()));
        bench.wait(0.0);
        bench.verdicts.drain(..).map(|(who, _)| who.0).collect::<Vec<_>>()
    };
    assert_eq!(cross_after(0.0, &[1, 2, 3, 1]), [1, 2, 3]);
    assert_eq!(cross_after(1.9, &[1, 4]), [4]);
    assert_eq!(cross_after(0.2, &[1, 4]), [1]);
}

#[test]
fn a_store_that_dies_with_the_question_leaves_nobody_waiting() {
    let mut bench = Bench::new();
    let answer = bench.request(build(HOME));
    bench.mocks.store.take();
    bench.gates.order(Control::Restarted(bench.mocks.store.port().id()));

    assert!(answer.take().unwrap().is_err());
    assert!(bench.ask(build(HOME)).is_ok());
}
