//! Random operations, checked against a model that knows only which gates stand and who dialled whom.

use std::collections::BTreeSet;

use super::{crossing::path, *};

const OPERATIONS: usize = 100_000;

#[derive(Default)]
struct Model {
    /// For each site, which of its 24 blocks are missing.
    missing: Vec<BTreeSet<usize>>,
    addresses: BTreeMap<usize, Address>,
    shut: BTreeSet<usize>,
    /// Source, destination, and when it was dialled.
    connections: Vec<(usize, usize, f64)>,
}

impl Model {
    fn stands(&self, site: usize) -> bool {
        self.missing[site].is_empty()
    }

    fn connection(&self, site: usize) -> Option<(usize, usize, f64)> {
        self.connections.iter().copied().find(|&(from, to, _)| from == site || to == site)
    }

    fn state(&self, site: usize, now: f64) -> GateState {
        match self.connection(site) {
            None => GateState::Idle,
            Some((.., started)) if now < started + 3.5 => GateState::Dialling,
            Some((from, ..)) if from == site => GateState::Outgoing,
            Some(_) => GateState::Incoming,
        }
    }

    fn address(&self, site: usize) -> String {
        self.addresses.get(&site).map_or("-------".to_owned(), Address::to_string)
    }
}

#[test]
fn the_network_agrees_with_its_model_through_random_operations() {
    let places = [(HOME, 30.0), (HOME, 90.0), (HOME, 150.0), (AWAY, 30.0), (AWAY, 90.0)];
    let sites: Vec<_> = (places.into_iter().zip(Facing::ALL.into_iter().cycle()))
        .map(|((landblock, x), facing)| Site::new(point(landblock, x, 60.0), facing))
        .collect();
    let mut model = Model { missing: vec![(0..24).collect(); sites.len()], ..Model::default() };
    let (mut network, mut rows) = (network_of(Content::default()), BTreeMap::new());
    let (mut rng, admin, mut crossings) =
        (fastrand::Rng::with_seed(6), Asker { account: "admin".to_owned(), ..Asker::host() }, 0);

    for step in 0..OPERATIONS {
        let (a, b) = (rng.usize(..sites.len()), rng.usize(..sites.len()));
        match rng.u8(..100) {
            0..25 => {
                let index = model.missing[a].first().copied().unwrap_or(0);
                let outcome = act(
                    &mut network,
                    &admin,
                    GateAction::Place(sites[a].blocks().nth(index).unwrap()),
                );
                assert_eq!(outcome.is_ok(), model.missing[a].remove(&index), "step {step}");
                if let Ok(GateOutcome::Gate(address)) = outcome {
                    assert_eq!(
                        *model.addresses.entry(a).or_insert(address),
                        address,
                        "step {step}"
                    );
                }
            }
            25..29 => {
                let index = rng.usize(..24);
                let outcome = act(
                    &mut network,
                    &admin,
                    GateAction::Break { at: sites[a].blocks().nth(index).unwrap().at },
                );
                assert_eq!(outcome.is_ok(), model.missing[a].insert(index), "step {step}");
                model.connections.retain(|&(from, to, _)| from != a && to != a);
                model.shut.remove(&a);
            }
            29..50 => {
                let outcome = act(
                    &mut network,
                    &admin,
                    GateAction::DialFrom { from: model.address(a), to: model.address(b) },
                );
                let may = a != b
                    && [a, b]
                        .iter()
                        .all(|&end| model.stands(end) && model.connection(end).is_none());
                assert_eq!(outcome.is_ok(), may, "step {step}");
                model.connections.extend(may.then_some((a, b, network.now)));
            }
            50..54 => {
                let outcome =
                    act(&mut network, &admin, GateAction::Close { from: model.address(a) });
                assert_eq!(
                    outcome.is_ok(),
                    model.connections.extract_if(.., |it| it.0 == a).count() == 1,
                    "step {step}"
                );
            }
            54..60 => {
                let shut = rng.bool();
                let outcome =
                    act(&mut network, &admin, GateAction::Iris { gate: model.address(a), shut });
                assert_eq!(outcome.is_ok(), model.stands(a), "step {step}");
                model.shut.remove(&a);
                model.shut.extend((shut && model.stands(a)).then_some(a));
            }
            60..80 => {
                let verdict =
                    check_crossing(&network, &path(&sites[a], [0.0, 0.3, 0.0], [0.0, -0.3, 0.0]));
                let irises_open =
                    |(from, to, _)| !model.shut.contains(&from) && !model.shut.contains(&to);
                match (model.state(a, network.now), verdict) {
                    (GateState::Idle | GateState::Dialling, None)
                    | (GateState::Incoming, Some(Verdict::Pushed { .. })) => {}
                    (GateState::Outgoing, Some(Verdict::Through { passage, .. })) => {
                        let connection = model.connection(a).unwrap();
                        assert!(
                            irises_open(connection) && passage.to == sites[connection.1],
                            "step {step}"
                        );
                        crossings += 1;
                    }
                    (GateState::Outgoing, Some(_)) => {
                        assert!(!irises_open(model.connection(a).unwrap()), "step {step}")
                    }
                    disagreement => panic!("step {step}: {disagreement:?}"),
                }
            }
            80..99 => wait(&mut network, f64::from(rng.u8(..40)) * 0.25),
            _ => {
                let (before, records) = (network.state.clone(), rows.values().cloned().collect());
                network =
                    actions::open(Arc::default(), config::Gates::default(), network.now, records);
                assert_eq!(network.state, before, "step {step}");
            }
        }
        commit(std::mem::take(network.journal()), &mut rows);
        model.connections.retain(|&(.., started)| network.now < started + 60.0);
        compare(&network, &model, &sites, step);
    }
    assert!(crossings > 500, "only {crossings} crossings were tried");
}

fn compare(network: &Network, model: &Model, sites: &[Site], step: usize) {
    let standing = (0..sites.len()).filter(|&site| model.stands(site));
    let expected: Vec<_> = standing
        .map(|site| {
            (model.addresses[&site], model.state(site, network.now), model.shut.contains(&site))
        })
        .collect();
    let shown = views(network);
    assert_eq!(shown.len(), expected.len(), "step {step}");
    assert!(
        shown.iter().all(|view| expected.contains(&(view.address, view.state, view.iris_shut))),
        "step {step}"
    );
    assert!(shown.is_sorted_by(|a, b| a.address < b.address), "step {step}: an address is shared");

    let held = model.connections.iter().flat_map(|&(from, to, _)| {
        [from, to].map(|end| (model.addresses[&from], sites[end].origin.landblock()))
    });
    assert_eq!(tickets(network), Vec::from_iter(BTreeSet::from_iter(held)), "step {step}");
}

#[test]
fn a_picture_kept_up_change_by_change_is_the_one_worked_out_afresh() {
    // Near enough to take each other's DHDs, on both sides of a landblock's edge.
    let east = LandblockId::new(HOME.x + 1, HOME.y);
    let sites =
        [(HOME, 170.0), (HOME, 186.0), (east, 9.0), (AWAY, 30.0)].map(|(it, x)| point(it, x, 60.0));
    let (mut network, mut rng) = (network_of(Content::default()), fastrand::Rng::with_seed(2));
    let (mut kept, mut most_tickets) = (Arc::<Picture>::default(), 0);
    for step in 0..3000 {
        let (site, admin) =
            (sites[rng.usize(..sites.len())], Asker { position: Some(sites[0]), ..Asker::host() });
        let mut gate =
            || rng.choice(network.state.gates.keys()).map(Address::to_string).unwrap_or_default();
        let (gate, other, at) =
            (gate(), gate(), site.moved_by(Vec3::new(rng.i8(-9..9).into(), -4.0, 0.5)));
        let action = match rng.u8(..9) {
            0 => GateAction::Build { origin: site, facing: Facing::North },
            1 => GateAction::Demolish { gate },
            2 | 3 => GateAction::DialFrom { from: gate, to: other },
            4 => GateAction::Iris { gate, shut: rng.bool() },
            5 => GateAction::Name { gate, name: format!("Number {step}") },
            6 => GateAction::Place(types::gate::Block { kind: types::gate::BlockKind::Dhd, at }),
            7 => GateAction::Break { at },
            _ => GateAction::Link { dhd: Some(at), gate },
        };
        act(&mut network, &admin, action).ok();
        wait(&mut network, rng.f64() * 2.0);

        let touched = std::mem::take(&mut network.touched);
        kept = Arc::new(crate::views::next_picture(&network, &kept, touched));
        let afresh = whole_picture(&network);
        assert_eq!(
            (&kept.gates, &kept.loose, &kept.tickets),
            (&afresh.gates, &afresh.loose, &afresh.tickets),
            "step {step}"
        );
        most_tickets = most_tickets.max(kept.tickets.size());
    }
    assert_eq!(most_tickets, 2);
}
