//! Puts one question to everything in every cell that the trial position touches.

use dat::{Plane, Sphere};
use glam::{Vec2, Vec3};
use types::{CELL_SIZE, CellId, EPSILON};
use world::{
    Landblock, Terrain, WALKABLE_NORMAL_Z,
    cell_list::Site,
    geometry::{shifted, spheres_meet},
    occupancy::Listed,
};

use super::{Sweep, Verdict};
use crate::{
    GroundContact, Obstacle,
    body::Contact,
    collider::{Collider, Lift, Rest},
    obstacle::Nature,
};

/// An obstacle that is this far into a body when a tick begins does not hold it there.
const ENTANGLED_DEPTH: f32 = 0.01;

pub(super) enum Probe {
    /// An ordinary move. A face touched but not moved against is noted, and dealt with last.
    Move { brush: Option<Brush> },
    /// The foot has met something in mid-air: back up along the move until it rests there.
    Land { lift: Lift, struck: Vec3 },
    /// The body has been lowered, or is up against a step: lift it onto the ground.
    Settle(Lift),
    /// Is there ground under the middle of the lowered foot? `Settled` is a yes.
    Bear { least_normal_z: f32 },
    /// Is there room here?
    Fit,
    /// Move out of walls, ignoring objects.
    Escape,
    /// Is there room for a camera, which neither wades nor minds the edge of the world?
    View,
}

#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub(super) normal: Vec3,
    pub(super) is_foot: bool,
}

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Room,
    Shell,
    Object,
    Creature,
}

impl<'a> Sweep<'a> {
    /// Repeats passes while they move the body.
    pub(super) fn resolve(&mut self, probe: &mut Probe, rounds: usize) -> Verdict {
        let mut verdicts = (0..rounds).map(|_| self.pass(probe, rounds));
        verdicts.find(|&verdict| verdict != Verdict::Moved).unwrap_or(Verdict::Blocked)
    }

    /// Tests the body's own cell up to `tries` times, then each other cell once. If all are
    /// clear, the cell that holds the foot becomes the body's own.
    pub(super) fn pass(&mut self, probe: &mut Probe, tries: usize) -> Verdict {
        let home = self.at.site;
        let mut verdicts = (0..tries).map(|_| self.test_home(home, probe));
        match verdicts.find(|&verdict| verdict != Verdict::Moved) {
            Some(Verdict::Clear) => {}
            verdict => return verdict.unwrap_or(Verdict::Moved),
        }
        self.update_survey();
        for index in 0..self.search.sites.len() {
            let site = self.search.sites[index];
            if site.id != home.id
                && let verdict @ (Verdict::Moved | Verdict::Settled | Verdict::Blocked) =
                    self.test_site(site, probe)
            {
                return verdict;
            }
        }
        match self.search.containing {
            Some(site) if site.landblock.is_some() || matches!(probe, Probe::View) => {
                self.at.site = site;
                Verdict::Clear
            }
            _ => Verdict::Blocked,
        }
    }

    fn update_survey(&mut self) {
        if self.surveyed != Some(self.at.point) {
            self.search.run(self.at.site, &self.spheres_at(self.at.point));
            self.surveyed = Some(self.at.point);
        }
    }

    fn test_home(&mut self, home: Site<'a>, probe: &mut Probe) -> Verdict {
        if let Probe::Move { brush } = probe {
            *brush = None;
        }
        match self.test_site(home, probe) {
            Verdict::Clear => self.test_obstacles(probe),
            verdict => verdict,
        }
    }

    fn test_site(&mut self, site: Site<'a>, probe: &mut Probe) -> Verdict {
        let Some(landblock) = site.landblock else { return Verdict::Clear };
        if let Some(room) = site.room {
            let walls =
                Collider::hull(room.hull(), room.frame, 1.0, self.origin.offset_to(landblock.id));
            return self
                .test(walls, Role::Room, probe)
                .or_else(|| self.test_listed(landblock, &room.solids, Role::Object, probe));
        }
        self.test_terrain(site, landblock, probe).or_else(|| {
            first_objection(site.occupants(self.space.resident), |(owner, occupants)| {
                self.test_listed(owner, &occupants.buildings, Role::Shell, probe)
                    .or_else(|| self.test_listed(owner, &occupants.solids, Role::Object, probe))
            })
        })
    }

    fn test_listed(
        &mut self,
        owner: &'a Landblock,
        listed: &[Listed],
        role: Role,
        probe: &mut Probe,
    ) -> Verdict {
        let offset = self.origin.offset_to(owner.id);
        let reach = shifted(&self.mover.bounds, self.at.point - offset);
        first_objection(listed.iter().filter(|it| spheres_meet(&it.bounds, &reach)), |it| {
            let solid = match role {
                Role::Shell => owner.buildings[it.index].solid.as_ref(),
                _ => Some(&owner.solids[it.index]),
            };
            solid.map_or(Verdict::Clear, |solid| {
                self.test(Collider::new(solid, offset), role, probe)
            })
        })
    }

    fn test_obstacles(&mut self, probe: &mut Probe) -> Verdict {
        let (obstacles, origin) = (self.space.obstacles, self.origin);
        if obstacles.is_empty() {
            return Verdict::Clear;
        }
        first_objection(
            obstacles.near(origin, shifted(&self.mover.bounds, self.at.point)),
            |(id, obstacle)| {
                if self.mover.id == Some(id) || self.passes_through(obstacle) {
                    return Verdict::Clear;
                }
                let verdict = first_objection(obstacle.colliders(origin), |solid| {
                    let role = match (solid, obstacle.nature) {
                        (Collider::Ball(_), Nature::Creature | Nature::Player) => Role::Creature,
                        _ => Role::Object,
                    };
                    self.test(solid, role, probe)
                });
                if verdict != Verdict::Clear
                    && !matches!(probe, Probe::Settle(_) | Probe::Bear { .. })
                {
                    self.obstacle = Some(id);
                }
                verdict
            },
        )
    }

    fn passes_through(&self, obstacle: &Obstacle) -> bool {
        let is_entangled = |departure| {
            let mut spheres = self.spheres_at(departure);
            spheres.iter_mut().for_each(|sphere| sphere.radius -= ENTANGLED_DEPTH);
            obstacle.overlaps_any(self.origin, &spheres)
        };
        (self.mover.is_player && obstacle.nature == Nature::Player)
            || self.departure.is_some_and(is_entangled)
    }

    fn test(&mut self, collider: Collider<'a>, role: Role, probe: &mut Probe) -> Verdict {
        match probe {
            Probe::Move { .. } if self.ground_contact == GroundContact::Air => {
                self.fly_into(collider, probe)
            }
            Probe::Move { brush } => self.walk_into(collider, brush),
            Probe::Land { .. } | Probe::Settle(_) if role == Role::Creature => Verdict::Clear,
            Probe::Land { lift, .. } | Probe::Settle(lift) => {
                match collider.rest(&self.foot(), lift) {
                    Rest::Untouched => Verdict::Clear,
                    Rest::TooDeep => Verdict::Blocked,
                    Rest::Lifted { by, onto, ledge } => {
                        self.at.point += by;
                        (self.contact, self.ledge) = (Some(Contact::dry(onto)), ledge);
                        Verdict::Moved
                    }
                }
            }
            Probe::Bear { least_normal_z } => {
                Verdict::Settled.if_so(collider.bears(&self.foot(), *least_normal_z))
            }
            Probe::Fit | Probe::View => {
                Verdict::Blocked.if_so(self.sphere_stuck_in(collider, role).is_some())
            }
            Probe::Escape if matches!(role, Role::Room | Role::Shell) => {
                self.escape(collider, role)
            }
            Probe::Escape => Verdict::Clear,
        }
    }

    fn sphere_stuck_in(&mut self, collider: Collider, role: Role) -> Option<Sphere> {
        self.spheres_at(self.at.point).into_iter().find(|sphere| {
            collider.touches(sphere) || (collider.buries(sphere) && !self.is_excused(role))
        })
    }

    /// A building's shell may be solid right through; its rooms are where it is not.
    fn is_excused(&mut self, role: Role) -> bool {
        role == Role::Shell && {
            self.update_survey();
            self.search.reaches_indoors()
        }
    }

    fn escape(&mut self, collider: Collider, role: Role) -> Verdict {
        const MAX_PUSHES: usize = 20;
        for pushes in 0..MAX_PUSHES {
            let Some(stuck) = self.sphere_stuck_in(collider, role) else {
                return if pushes == 0 { Verdict::Clear } else { Verdict::Moved };
            };
            let Some(push) = collider.escape(&stuck) else { break };
            self.at.point += push;
        }
        Verdict::Blocked
    }

    /// Terrain meets one point only: the bottom of the foot, raised by the depth of any water.
    fn test_terrain(&mut self, site: Site, landblock: &Landblock, probe: &mut Probe) -> Verdict {
        let foot = self.foot();
        let sole = foot.origin - Vec3::Z * foot.radius + landblock.id.offset_to(self.origin);
        if !is_over(site, sole) {
            return Verdict::Clear;
        }
        let ground = match self.ground {
            Some(ground) if ground.under == (site.id, sole.truncate()) => ground,
            _ => *self.ground.insert(Ground::new(&landblock.terrain, site.id, sole.truncate())),
        };
        let Ground { plane, water_depth, .. } = ground;
        if let Probe::View = probe {
            return Verdict::Blocked.if_so(plane.distance(sole) < 0.0);
        }
        if landblock.terrain.is_open_sea() {
            return Verdict::Blocked;
        }
        let contact =
            Contact { plane, is_wet: water_depth > 0.0 }.rebased(landblock.id, self.origin);
        self.stand_on(contact, plane.distance(sole) + water_depth, probe)
    }

    fn stand_on(&mut self, ground: Contact, clearance: f32, probe: &mut Probe) -> Verdict {
        if clearance > EPSILON {
            return Verdict::Clear;
        }
        let (normal, is_beneath) = (ground.plane.normal, clearance < -EPSILON);
        let rise = -clearance / normal.z;
        let is_cliff = self.ground_contact == GroundContact::Ground && normal.z < WALKABLE_NORMAL_Z;
        match probe {
            Probe::Bear { .. } => return Verdict::Settled.if_so(is_beneath),
            Probe::Settle(lift) => {
                let is_too_deep = is_beneath && !lift.spend(rise / lift.way.z);
                if is_too_deep {
                    return Verdict::Blocked;
                }
            }
            Probe::Move { .. } if is_cliff && is_beneath => return self.skirt(normal),
            _ if is_cliff => return Verdict::Blocked.if_so(is_beneath),
            _ if self.ground_contact == GroundContact::Air => self.hit = Some(normal),
            _ => {}
        }
        self.contact = Some(ground);
        if !is_beneath {
            return Verdict::Clear;
        }
        self.at.point.z += rise;
        Verdict::Moved
    }
}

/// Whether a point of a landblock is over this land cell of it, edges included.
fn is_over(site: Site, point: Vec3) -> bool {
    let square = site.id.index().wrapping_sub(1);
    let spans = |index: u16, metres: f32| {
        (-EPSILON..=CELL_SIZE).contains(&(metres - CELL_SIZE * f32::from(index)))
    };
    square < 64 && spans(square / 8, point.x) && spans(square % 8, point.y)
}

fn first_objection<T>(things: impl Iterator<Item = T>, test: impl FnMut(T) -> Verdict) -> Verdict {
    things.map(test).find(|&verdict| verdict != Verdict::Clear).unwrap_or(Verdict::Clear)
}

impl Verdict {
    fn if_so(self, condition: bool) -> Self {
        if condition { self } else { Self::Clear }
    }

    fn or_else(self, next_test: impl FnOnce() -> Self) -> Self {
        if self == Self::Clear { next_test() } else { self }
    }
}
