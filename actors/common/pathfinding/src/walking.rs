//! Tries a straight walk with a real body, and straightens a path by such walks.

use collision::{Body, Space};
use glam::Vec2;
use types::{CELL_SIZE, Position};

/// How many times dearer a metre of water is. Lava is a kind of water.
pub(crate) const WADING: f32 = 8.0;
/// Open ground is crossed in long strides. Whether a body gets up a step or past a corner depends on
/// its stride, so there it takes those of a slow runner.
const STRIDES: [f32; 2] = [0.45, 0.13];
/// A rise of more than this in one short stride is a high step, and costs so many metres. Stairs
/// are then taken from their foot, and not from the side.
const HIGH_STEP: (f32, f32) = (0.3, 3.0);
const ARRIVED: f32 = 0.05;

/// A body somewhere along a path, and what it cost to get there.
#[derive(Clone)]
pub(crate) struct Walker {
    pub(crate) body: Body,
    pub(crate) cost: f32,
    /// Whether its last walk touched anything.
    pub(crate) has_slid: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contact {
    Slide,
    Forbid,
}

impl Walker {
    pub(crate) fn new(body: Body) -> Self {
        Self { body, cost: 0.0, has_slid: false }
    }

    pub(crate) fn at(&self) -> &Position {
        &self.body.position
    }

    /// As far as it gets along a level `offset`, and whether that is all the way.
    pub(crate) fn walk(&self, space: Space, offset: Vec2, contact: Contact) -> (Self, bool) {
        let (start, mut walker) = (*self.at(), Self { has_slid: false, ..self.clone() });
        walker.body.stop_sliding();
        let (mut way, mut short_strides) = (offset, 0_u8);
        while way.length() > ARRIVED {
            let stride = way.clamp_length_max(STRIDES[usize::from(short_strides > 0)]);
            let mut body = walker.body.clone();
            let has_hit = body.step(space, stride.extend(0.0), 0.1).hit.is_some();
            let rise = body.position.point.z - walker.at().point.z;
            if short_strides == 0
                && (has_hit || rise > 0.02 && !is_on_terrain(space, &body.position))
            {
                short_strides = 4;
                continue;
            }
            let left = offset - start.offset_to(&body.position).truncate();
            let has_stalled = way.length() - left.length() < 0.2 * stride.length();
            walker.has_slid |= has_hit;
            if has_stalled || !body.on_ground() || has_hit && contact == Contact::Forbid {
                return (walker, false);
            }
            walker.cost += way.distance(left) * cost_of_a_metre(space, &body.position);
            walker.cost += if short_strides > 0 && rise > HIGH_STEP.0 { HIGH_STEP.1 } else { 0.0 };
            (walker.body, way, short_strides) = (body, left, short_strides.saturating_sub(1));
        }
        (walker, true)
    }

    /// A walk that gets all the way, and ends on the floor that `to` is on.
    pub(crate) fn walk_to(&self, space: Space, to: &Position, contact: Contact) -> Option<Self> {
        let offset = self.at().offset_to(to).truncate();
        let (end, has_arrived) = self.walk(space, offset, contact);
        (has_arrived && end.at().distance_to(to) < 0.2).then_some(end)
    }
}

fn is_on_terrain(space: Space, at: &Position) -> bool {
    // On a slope a sphere rests a little above the point beneath it.
    !at.cell.is_indoors()
        && space.resident.ground_height(at).is_some_and(|height| at.point.z <= height + 0.25)
}

fn cost_of_a_metre(space: Space, at: &Position) -> f32 {
    let land = space.resident.get(at.landblock()).filter(|_| !at.cell.is_indoors());
    let is_wet = land.is_some_and(|land| {
        let [column, row] = [at.point.x, at.point.y].map(|it| (it / CELL_SIZE).round() as usize);
        land.terrain.words[9 * column.min(8) + row.min(8)].is_water() && is_on_terrain(space, at)
    });
    if is_wet { WADING } else { 1.0 }
}

/// The corners that are left of a path once every shortcut that is clear, and no dearer, is taken.
/// The start is not among them.
pub(crate) fn straighten(space: Space, path: &[Walker]) -> Vec<Walker> {
    let (mut corners, mut from) = (Vec::new(), 0);
    while from + 1 < path.len() {
        let is_shortcut = |to: usize| {
            let end = path[from].walk_to(space, path[to].at(), Contact::Forbid);
            end.is_some_and(|end| end.cost <= path[to].cost + 0.1)
        };
        // It doubles its reach until that fails, and then halves the doubt.
        let (mut good, mut bad) = (from + 1, path.len());
        while bad - good > 1 {
            let further = if bad == path.len() { 2 * good - from } else { good.midpoint(bad) };
            let to = further.min(bad - 1);
            *if is_shortcut(to) { &mut good } else { &mut bad } = to;
        }
        corners.push(path[good].clone());
        from = good;
    }
    corners
}
