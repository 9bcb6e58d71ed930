//! Tests a trial position against the terrain of a land cell.

use dat::Plane;
use glam::{Vec2, Vec3};
use types::{CELL_SIZE, CellId, EPSILON};
use world::{Landblock, Site, Terrain, WALKABLE_NORMAL_Z};

use super::{
    Sweep,
    probe::{Probe, Verdict},
};
use crate::{GroundContact, contact::Contact};

/// The terrain under a point, kept because stepping up and down asks about that point repeatedly.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    under: (CellId, Vec2),
    plane: Plane,
    water_depth: f32,
}

impl Ground {
    fn new(terrain: &Terrain, cell: CellId, point: Vec2) -> Self {
        let Vec2 { x, y } = point;
        Self {
            under: (cell, point),
            plane: terrain.ground_at(x, y),
            water_depth: terrain.water_depth_at(x, y),
        }
    }
}

/// Terrain meets one point only: the bottom of the foot, raised by the depth of any water.
pub(super) fn test_terrain(
    sweep: &mut Sweep,
    site: Site,
    landblock: &Landblock,
    probe: &mut Probe,
) -> Verdict {
    let foot = sweep.foot();
    let sole = foot.origin - Vec3::Z * foot.radius + landblock.id.offset_to(sweep.origin);
    if !is_over(site, sole) {
        return Verdict::Clear;
    }
    let ground = match sweep.ground {
        Some(ground) if ground.under == (site.id, sole.truncate()) => ground,
        _ => *sweep.ground.insert(Ground::new(&landblock.terrain, site.id, sole.truncate())),
    };
    let Ground { plane, water_depth, .. } = ground;
    if let Probe::View = probe {
        return Verdict::Blocked.if_so(plane.distance(sole) < 0.0);
    }
    if landblock.terrain.is_open_sea() {
        return Verdict::Blocked;
    }
    let contact = Contact { plane, is_wet: water_depth > 0.0 }.rebased(landblock.id, sweep.origin);
    stand_on(sweep, contact, plane.distance(sole) + water_depth, probe)
}

fn stand_on(sweep: &mut Sweep, ground: Contact, clearance: f32, probe: &mut Probe) -> Verdict {
    if clearance > EPSILON {
        return Verdict::Clear;
    }
    let (normal, is_beneath) = (ground.plane.normal, clearance < -EPSILON);
    let rise = -clearance / normal.z;
    let is_cliff = sweep.ground_contact == GroundContact::Ground && normal.z < WALKABLE_NORMAL_Z;
    match probe {
        Probe::Bear { .. } => return Verdict::Settled.if_so(is_beneath),
        Probe::Settle(lift) => {
            let is_too_deep = is_beneath && !lift.spend(rise / lift.way.z);
            if is_too_deep {
                return Verdict::Blocked;
            }
        }
        Probe::Move { .. } if is_cliff && is_beneath => return sweep.skirt(normal),
        _ if is_cliff => return Verdict::Blocked.if_so(is_beneath),
        _ if sweep.ground_contact == GroundContact::Air => sweep.hit = Some(normal),
        _ => {}
    }
    sweep.contact = Some(ground);
    if !is_beneath {
        return Verdict::Clear;
    }
    sweep.at.point.z += rise;
    Verdict::Moved
}

/// Whether a point of a landblock is over this land cell of it, edges included.
fn is_over(site: Site, point: Vec3) -> bool {
    let square = site.id.index().wrapping_sub(1);
    let spans = |index: u16, metres: f32| {
        (-EPSILON..=CELL_SIZE).contains(&(metres - CELL_SIZE * f32::from(index)))
    };
    square < 64 && spans(square / 8, point.x) && spans(square % 8, point.y)
}
