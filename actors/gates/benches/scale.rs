//! How the network's costs grow from a hundred gates to a thousand, half of them dialling the rest.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use glam::Vec3;
use records::gates::{Asker, Path};
use runtime::{Answer, TestActor};
use server::{
    HostMocks,
    gates::{Change, Key, Message, Record, Saved},
    store,
};
use types::{
    Heading, LandblockId, ObjectId, Position,
    gate::{Facing, GateAction, GateOutcome},
};
use waygate_gates::Gates;

const ROUNDS: usize = 15;

struct Rig {
    gates: TestActor<Gates>,
    mocks: HostMocks,
}

impl Rig {
    fn open(records: Vec<Record>) -> Self {
        let mocks = HostMocks::default();
        let mut gates =
            TestActor::start(Gates::new(mocks.peers(), Arc::default(), &Default::default()));
        let Some(store::Message::LoadGates(reply)) = mocks.store.take().pop() else {
            unreachable!()
        };
        reply.send(Ok(Saved { clock: 0.0, records }));
        gates.advance(Duration::ZERO);
        Self { gates, mocks }
    }

    fn ask(&mut self, action: GateAction, rows: &mut BTreeMap<Key, Record>) -> GateOutcome {
        let (reply, answer) = Answer::awaited();
        self.gates.send(Message::Request { asker: Asker::host().into(), action, reply });
        if let Some(store::Message::ChangeGates { changes, reply, .. }) =
            self.mocks.store.take().pop()
        {
            for change in changes {
                let Change::Put(record) = change else {
                    unreachable!("nothing is broken or closed")
                };
                rows.insert(record.key(), record);
            }
            reply.send(Ok(()));
            self.gates.advance(Duration::ZERO);
        }
        self.mocks.host.take();
        answer.take().unwrap().unwrap()
    }
}

fn site(number: u16) -> Position {
    let landblock = LandblockId::new((number % 250) as u8, (number / 250) as u8);
    Position::outdoors(landblock, Vec3::splat(50.0), Heading::NORTH).unwrap()
}

fn saved_network(gates: u16) -> Vec<Record> {
    let (mut rig, mut rows) = (Rig::open(Vec::new()), BTreeMap::new());
    for pair in 0..gates / 2 {
        let [from, to] = [2 * pair, 2 * pair + 1].map(|number| {
            match rig
                .ask(GateAction::Build { origin: site(number), facing: Facing::North }, &mut rows)
            {
                GateOutcome::Gate(address) => address.to_string(),
                other => unreachable!("{other:?}"),
            }
        });
        rig.ask(GateAction::DialFrom { from, to }, &mut rows);
    }
    rows.into_values().collect()
}

fn least_micros(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed()
    };
    (0..ROUNDS).map(time).min().unwrap().as_secs_f64() * 1e6
}

fn costs(gates: u16) -> [f64; 5] {
    let building = least_micros(|| {
        let mut rig = Rig::open(Vec::new());
        for origin in (0..gates).map(site) {
            rig.ask(GateAction::Build { origin, facing: Facing::North }, &mut BTreeMap::new());
        }
    });
    let records = saved_network(gates);
    let opening = least_micros(|| drop(Rig::open(records.clone())));
    let mut rig = None;
    let held = allocation_counter::measure(|| rig = Some(Rig::open(records.clone()))).bytes_current;
    let mut rig = rig.unwrap();
    rig.gates.advance(Duration::from_secs(4));

    let listing = least_micros(|| drop(rig.ask(GateAction::List, &mut BTreeMap::new())));
    let (from, to) = (site(0).moved_by(Vec3::Y * 9.0), site(0).moved_by(Vec3::Y * 8.0));
    let path =
        Path { traveller: ObjectId(1), from, to, seconds: 0.1, centre_height: 0.9, sparse: false };
    let judging = least_micros(|| rig.gates.send(Message::Paths(vec![path; 100])));
    [building, opening, listing, judging, held as f64 / 1000.0]
}

fn main() {
    let (few, many) = (costs(100), costs(1000));
    let names = [
        "building them, µs",
        "opening the store, µs",
        "listing them, µs",
        "judging 100 paths, µs",
        "memory, kB",
    ];
    for ((name, few), many) in names.into_iter().zip(few).zip(many) {
        println!("{name:24}{few:10.0}{many:10.0}{:8.1} x", many / few);
    }
}
