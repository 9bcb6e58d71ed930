//! Puts one probe to everything in every cell that the trial position touches.

use dat::Sphere;
use glam::Vec3;
use world::{
    Landblock, Site,
    geometry::{shifted, spheres_meet},
    occupancy::Listed,
};

use super::{
    LANDABLE_NORMAL_Z, Sweep,
    probe::{Brush, Probe, Verdict},
    terrain::test_terrain,
};
use crate::{
    GroundContact,
    collider::{Collider, Lift, Rest},
    contact::Contact,
    obstacle::ObstacleKind,
};

const SETTLING_ROUNDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Room,
    Shell,
    Object,
    Creature,
}

/// Repeats passes while they move the body.
pub(super) fn resolve(sweep: &mut Sweep, probe: &mut Probe, rounds: usize) -> Verdict {
    let mut verdicts = (0..rounds).map(|_| pass(sweep, probe, rounds));
    verdicts.find(|&verdict| verdict != Verdict::Moved).unwrap_or(Verdict::Blocked)
}

/// Tests the body's own cell up to `tries` times, then each other cell once. If all are
/// clear, the cell that holds the foot becomes the body's own.
pub(super) fn pass(sweep: &mut Sweep, probe: &mut Probe, tries: usize) -> Verdict {
    let home = sweep.at.site;
    let mut verdicts = (0..tries).map(|_| test_home(sweep, home, probe));
    match verdicts.find(|&verdict| verdict != Verdict::Moved) {
        Some(Verdict::Clear) => {}
        verdict => return verdict.unwrap_or(Verdict::Moved),
    }
    sweep.update_search();
    for index in 0..sweep.search.sites.len() {
        let site = sweep.search.sites[index];
        if site.id != home.id
            && let verdict @ (Verdict::Moved | Verdict::Settled | Verdict::Blocked) =
                test_site(sweep, site, probe)
        {
            return verdict;
        }
    }
    match sweep.search.containing {
        Some(site) if site.landblock.is_some() || matches!(probe, Probe::View) => {
            sweep.at.site = site;
            Verdict::Clear
        }
        _ => Verdict::Blocked,
    }
}

fn test_home<'a>(sweep: &mut Sweep<'a>, home: Site<'a>, probe: &mut Probe) -> Verdict {
    if let Probe::Move { brush } = probe {
        *brush = None;
    }
    match test_site(sweep, home, probe) {
        Verdict::Clear => test_obstacles(sweep, probe),
        verdict => verdict,
    }
}

fn test_site<'a>(sweep: &mut Sweep<'a>, site: Site<'a>, probe: &mut Probe) -> Verdict {
    let Some(landblock) = site.landblock else { return Verdict::Clear };
    if let Some(room) = site.room {
        let offset = sweep.origin.offset_to(landblock.id);
        let verdict = match is_clear_of_walls(sweep, room, offset, probe) {
            true => Verdict::Clear,
            false => {
                test(sweep, Collider::hull(room.hull(), room.frame, 1.0, offset), Role::Room, probe)
            }
        };
        return verdict
            .or_else(|| test_listed(sweep, landblock, &room.solids, Role::Object, probe));
    }
    test_terrain(sweep, site, landblock, probe).or_else(|| {
        first_failure(site.occupants(sweep.space.resident), |(owner, occupants)| {
            test_listed(sweep, owner, &occupants.buildings, Role::Shell, probe)
                .or_else(|| test_listed(sweep, owner, &occupants.solids, Role::Object, probe))
        })
    })
}

/// The usual answer, found without the work of posing the room's hull.
fn is_clear_of_walls(sweep: &Sweep, room: &world::Cell, offset: Vec3, probe: &Probe) -> bool {
    let is_clear = |sphere: &Sphere| {
        let origin = room.to_local.transform_point3(sphere.origin + sweep.at.point - offset);
        !room.hull().may_touch(&Sphere { origin, radius: sphere.radius })
    };
    match probe {
        Probe::Move { .. } => sweep.mover.spheres.iter().all(is_clear),
        Probe::Land { .. } | Probe::Settle(_) => is_clear(&sweep.mover.spheres[0]),
        _ => false,
    }
}

fn test_listed<'a>(
    sweep: &mut Sweep<'a>,
    owner: &'a Landblock,
    listed: &[Listed],
    role: Role,
    probe: &mut Probe,
) -> Verdict {
    let offset = sweep.origin.offset_to(owner.id);
    let reach = shifted(&sweep.mover.bounds, sweep.at.point - offset);
    first_failure(listed.iter().filter(|it| spheres_meet(&it.bounds, &reach)), |it| {
        let solid = match role {
            Role::Shell => owner.buildings[it.index].solid.as_ref(),
            _ => Some(&owner.solids[it.index]),
        };
        solid.map_or(Verdict::Clear, |solid| test(sweep, Collider::new(solid, offset), role, probe))
    })
}

fn test_obstacles(sweep: &mut Sweep, probe: &mut Probe) -> Verdict {
    let (obstacles, origin) = (sweep.space.obstacles, sweep.origin);
    if obstacles.is_empty() {
        return Verdict::Clear;
    }
    first_failure(
        obstacles.near(origin, shifted(&sweep.mover.bounds, sweep.at.point)),
        |(id, obstacle)| {
            if sweep.mover.id == Some(id) || sweep.passes_through(obstacle) {
                return Verdict::Clear;
            }
            let verdict = first_failure(obstacle.colliders(origin), |solid| {
                let role = match (solid, obstacle.nature) {
                    (Collider::Ball(_), ObstacleKind::Creature | ObstacleKind::Player) => {
                        Role::Creature
                    }
                    _ => Role::Object,
                };
                test(sweep, solid, role, probe)
            });
            if verdict != Verdict::Clear && !matches!(probe, Probe::Settle(_) | Probe::Bear { .. })
            {
                sweep.obstacle = Some(id);
            }
            verdict
        },
    )
}

fn test<'a>(
    sweep: &mut Sweep<'a>,
    collider: Collider<'a>,
    role: Role,
    probe: &mut Probe,
) -> Verdict {
    match probe {
        Probe::Move { .. } if sweep.ground_contact == GroundContact::Air => {
            fly_into(sweep, collider, probe)
        }
        Probe::Move { brush } => walk_into(sweep, collider, brush),
        Probe::Land { .. } | Probe::Settle(_) if role == Role::Creature => Verdict::Clear,
        Probe::Land { lift, .. } | Probe::Settle(lift) => {
            match collider.rest(&sweep.foot(), lift) {
                Rest::Untouched => Verdict::Clear,
                Rest::TooDeep => Verdict::Blocked,
                Rest::Lifted { by, onto, ledge } => {
                    sweep.at.point += by;
                    (sweep.contact, sweep.ledge) = (Some(Contact::dry(onto)), ledge);
                    Verdict::Moved
                }
            }
        }
        Probe::Bear { least_normal_z } => {
            Verdict::Settled.if_so(collider.supports(&sweep.foot(), *least_normal_z))
        }
        Probe::Fit | Probe::View => {
            Verdict::Blocked.if_so(sphere_stuck_in(sweep, collider, role).is_some())
        }
        Probe::Escape if matches!(role, Role::Room | Role::Shell) => escape(sweep, collider, role),
        Probe::Escape => Verdict::Clear,
    }
}

fn sphere_stuck_in(sweep: &mut Sweep, collider: Collider, role: Role) -> Option<Sphere> {
    sweep.spheres_at(sweep.at.point).iter().copied().find(|sphere| {
        collider.touches(sphere) || (collider.buries(sphere) && !is_ignored(sweep, role))
    })
}

/// A building's outer hull may be solid throughout, so it is ignored from inside its rooms.
fn is_ignored(sweep: &mut Sweep, role: Role) -> bool {
    role == Role::Shell && {
        sweep.update_search();
        sweep.search.reaches_indoors()
    }
}

fn escape(sweep: &mut Sweep, collider: Collider, role: Role) -> Verdict {
    const MAX_PUSHES: usize = 20;
    for pushes in 0..MAX_PUSHES {
        let Some(stuck) = sphere_stuck_in(sweep, collider, role) else {
            return if pushes == 0 { Verdict::Clear } else { Verdict::Moved };
        };
        let Some(push) = collider.escape(&stuck) else { break };
        sweep.at.point += push;
    }
    Verdict::Blocked
}

fn walk_into(sweep: &mut Sweep, collider: Collider, brush: &mut Option<Brush>) -> Verdict {
    let spheres = sweep.spheres_at(sweep.at.point);
    for (sphere, is_foot) in spheres.iter().zip([true, false]) {
        let Some(strike) = collider.strike(sphere, sweep.movement()) else { continue };
        let reach = sphere.origin.z - sphere.radius + sweep.mover.shape.step_up;
        if !strike.is_head_on {
            *brush = Some(Brush { normal: strike.normal, is_foot });
        } else if is_foot && strike.top.is_none_or(|top| top <= reach) {
            return climb_or_slide(sweep, strike.normal);
        } else {
            return sweep.slide(strike.normal);
        }
    }
    Verdict::Clear
}

fn fly_into(sweep: &mut Sweep, collider: Collider, probe: &mut Probe) -> Verdict {
    let (spheres, movement) = (sweep.spheres_at(sweep.at.point), sweep.movement());
    if let Some(strike) = collider.strike(&spheres[0], movement) {
        *probe =
            Probe::Land { lift: Lift::new(-movement, LANDABLE_NORMAL_Z), struck: strike.normal };
        Verdict::Moved
    } else if let Some(strike) = spheres.get(1).and_then(|head| collider.strike(head, movement)) {
        sweep.hit = Some(strike.normal);
        Verdict::Blocked
    } else {
        Verdict::Clear
    }
}

pub(super) fn climb_or_slide(sweep: &mut Sweep, wall: Vec3) -> Verdict {
    let before = sweep.at;
    let (height, least_normal_z) = sweep.step_of(sweep.mover.shape.step_up);
    sweep.contact = None;
    if settle(sweep, height, least_normal_z) && fits(sweep) {
        return Verdict::Settled;
    }
    sweep.retreat_to(before);
    sweep.ledge = None;
    sweep.slide(wall)
}

/// Lifts the foot straight up onto what it touches. True if that is gentle enough.
pub(super) fn settle(sweep: &mut Sweep, height: f32, least_normal_z: f32) -> bool {
    let mut probe = Probe::Settle(Lift::new(Vec3::Z * height, least_normal_z));
    resolve(sweep, &mut probe, SETTLING_ROUNDS) == Verdict::Clear
        && sweep.contact.is_some_and(|contact| contact.plane.normal.z >= least_normal_z)
}

pub(super) fn fits(sweep: &mut Sweep) -> bool {
    resolve(sweep, &mut Probe::Fit, 1) == Verdict::Clear
}

fn first_failure<T>(things: impl Iterator<Item = T>, test: impl FnMut(T) -> Verdict) -> Verdict {
    things.map(test).find(|&verdict| verdict != Verdict::Clear).unwrap_or(Verdict::Clear)
}
