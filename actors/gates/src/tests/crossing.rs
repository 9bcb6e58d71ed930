use super::*;

fn open(here: Facing, there: Facing) -> (Network, Site, Site) {
    let (mut network, source, destination) = two_gates(here, there);
    connect(&mut network, source, destination);
    wait(&mut network, 4.0);
    let sites = (site_of(&network, source), site_of(&network, destination));
    (network, sites.0, sites.1)
}

/// A tenth of a second's travel between two points of the gate's own space, facing the way it goes.
pub(super) fn path(site: &Site, from: [f32; 3], to: [f32; 3]) -> Path {
    let (from, to) = (site.at(from.into()), site.at(to.into()));
    let to = Position::new(to.cell, to.point, Heading::towards(from.offset_to(&to)));
    Path { traveller: ObjectId(1), from, to, seconds: 0.1, centre_height: 0.9, sparse: false }
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 0.002), "{actual} is not {expected}");
}

#[test]
fn a_traveller_at_an_angle_keeps_height_side_and_speed_for_every_pair_of_facings() {
    for (here, there) in Facing::ALL.into_iter().flat_map(|a| Facing::ALL.map(|b| (a, b))) {
        let (network, source, destination) = open(here, there);
        // Walking in at the front, the traveller's right is the gate's left.
        let verdict = check_crossing(&network, &path(&source, [-0.7, 0.1, 0.5], [-1.0, -0.3, 0.5]));
        let Some(Verdict::Through { arrival, velocity, .. }) = verdict else {
            panic!("{verdict:?}")
        };

        assert_eq!(arrival.landblock(), AWAY);
        assert_near(destination.local(&arrival), Vec3::new(1.0, 0.3, 0.5));
        assert_near(velocity, there.right() * 3.0 + there.forward() * 4.0);
        assert_near(arrival.heading().forward(), velocity / 5.0);
    }
}

#[test]
fn fifty_metres_a_second_cannot_skip_it() {
    let (network, source, destination) = open(Facing::East, Facing::South);
    let verdict = check_crossing(&network, &path(&source, [0.0, 2.0, 0.0], [0.0, -3.0, 0.0]));
    let Some(Verdict::Through { arrival, velocity, .. }) = verdict else { panic!("{verdict:?}") };

    assert_near(destination.local(&arrival), Vec3::Y * 3.0);
    assert_near(velocity, Vec3::NEG_Y * 50.0);
}

#[test]
fn a_path_beside_over_or_short_of_the_opening_or_through_a_gate_still_dialling_is_nothing() {
    let (mut network, source, _) = open(Facing::North, Facing::North);
    let straight_through = |[x, z]: [f32; 2]| path(&source, [x, 1.0, z], [x, -1.0, z]);
    for beside in [[2.0, 0.0], [2.4, 1.6], [0.0, 4.2]] {
        assert_eq!(check_crossing(&network, &straight_through(beside)), None);
    }
    assert!(check_crossing(&network, &straight_through([2.3, 1.6])).is_some());
    assert_eq!(check_crossing(&network, &path(&source, [0.0, 1.0, 0.0], [0.0, 0.1, 0.0])), None);

    network.settings.dial_seconds = 10.0;
    assert_eq!(check_crossing(&network, &straight_through([0.0, 0.0])), None);
}

#[test]
fn another_makers_client_crosses_by_coming_close_and_arrives_clear_of_the_gate() {
    let (network, source, destination) = open(Facing::West, Facing::North);
    let verdict = check_crossing(
        &network,
        &Path { sparse: true, ..path(&source, [0.0, 4.0, 0.0], [0.0, 0.6, 0.0]) },
    );
    let Some(Verdict::Through { arrival, .. }) = verdict else { panic!("{verdict:?}") };
    assert_near(destination.local(&arrival), Vec3::Y);
}

#[test]
fn every_wrong_way_in_ends_in_front_of_the_gate() {
    let (mut network, source, destination) = open(Facing::North, Facing::East);
    let pushed = |network: &Network, site: &Site, from: f32, to: f32| {
        let verdict = check_crossing(network, &path(site, [0.5, from, 0.0], [0.5, to, 0.0]));
        let Some(Verdict::Pushed { to, velocity, reason }) = verdict else { panic!("{verdict:?}") };
        assert_near(site.local(&to), Vec3::new(0.5, 1.0, 0.0));
        (velocity.dot(site.facing.forward()).round(), reason.is_some())
    };
    assert_eq!(pushed(&network, &source, -0.5, 0.5), (3.0, false));
    assert_eq!(pushed(&network, &destination, 0.4, -0.4), (8.0, true));
    assert_eq!(pushed(&network, &destination, -0.05, 0.05), (3.0, true));

    let far_end = network.connections().next().unwrap().destination;
    set_iris(&mut network, &Asker::host(), &far_end.to_string(), true).unwrap();
    assert_eq!(pushed(&network, &source, 0.4, -0.4), (0.0, true));
}
