//! What becomes of a traveller whose path meets an open gate.

use glam::{Vec2, Vec3, Vec3Swizzles};
use records::gates::{Path, Verdict};
use types::{
    Position,
    gate::{OPENING_RADIUS, Passage, Site},
};

use crate::{iris::is_shut, network::Network};

/// A body's centre cannot come nearer than this to the sides of the frame.
const HALF_WIDTH: f32 = 2.35;
/// For a client that reports seldom, a report this near the plane counts as entering.
const NEAR_THE_PLANE: f32 = 0.7;
/// How far in front of a gate a body is put, so that it does not count as entering again.
pub(crate) const CLEARANCE: f32 = 1.0;

struct Entry {
    /// How far along the path, from 0 to 1.
    along: f32,
    by_the_front: bool,
    /// Where the traveller's feet were, in the gate's own space.
    feet: Vec3,
}

/// Only the first open gate along the path counts.
pub(crate) fn check_crossing(network: &Network, path: &Path) -> Option<Verdict> {
    let near = path.to.landblock().around(1).flat_map(|it| network.state.gates_in(it));
    let entered = near.filter_map(|gate| {
        let connection =
            network.state.connections.get(&gate.address).filter(|it| network.is_open(it))?;
        Some((entry(&gate.site, path)?, gate, connection))
    });
    let (entry, gate, connection) = entered.min_by(|a, b| a.0.along.total_cmp(&b.0.along))?;
    let destination = &network.state.gates[&connection.destination];

    let step = path.from.offset_to(&path.to);
    // A short interval between reports could seem to break the limit.
    let velocity = (step / path.seconds.max(f32::EPSILON)).clamp_length_max(collision::SPEED_LIMIT);
    let push = |speed: f32, reason: Option<&str>| Verdict::Pushed {
        to: Position { rotation: path.to.rotation, ..gate.site.at(entry.feet.with_y(CLEARANCE)) },
        velocity: gate.site.facing.forward() * speed,
        reason: reason.map(str::to_owned),
    };
    Some(if gate.address == destination.address {
        let reason = "This wormhole runs the other way, and throws you back.";
        push(velocity.length().max(network.settings.push_speed), Some(reason))
    } else if !entry.by_the_front {
        push(network.settings.push_speed, None)
    } else if is_shut(network, gate) {
        push(0.0, Some("This gate's iris is shut."))
    } else if is_shut(network, destination) {
        push(0.0, Some("The iris at the far end is shut, and stops you."))
    } else {
        let passage = Passage { from: gate.site, to: destination.site };
        Verdict::Through {
            passage,
            arrival: arrival(&passage, path),
            velocity: passage.turn() * velocity,
        }
    })
}

fn entry(site: &Site, path: &Path) -> Option<Entry> {
    let (from, to) = (site.local(&path.from), site.local(&path.to));
    let by_the_front = from.y >= 0.0;
    let along = if by_the_front != (to.y >= 0.0) {
        from.y / (from.y - to.y)
    } else if path.sparse && to.y.abs() <= NEAR_THE_PLANE {
        1.0
    } else {
        return None;
    };
    let feet = from.lerp(to, along);
    let from_the_middle = feet.xz() + Vec2::Y * (path.centre_height - OPENING_RADIUS);
    let is_inside = from_the_middle.length() <= OPENING_RADIUS && feet.x.abs() <= HALF_WIDTH;
    is_inside.then_some(Entry { along, by_the_front, feet })
}

/// A waygate client has seen the far side through the gate, so its arrival must be exact.
fn arrival(passage: &Passage, path: &Path) -> Position {
    let exact = passage.carry(&path.to);
    let short_by = CLEARANCE - passage.to.local(&exact).y;
    if path.sparse && short_by > 0.0 {
        exact.moved_by(passage.to.facing.forward() * short_by)
    } else {
        exact
    }
}
