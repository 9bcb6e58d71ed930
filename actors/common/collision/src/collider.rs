//! What a sweep asks of a solid. These are questions of geometry only; the sweep decides what to
//! do about the answers.

use std::ops::ControlFlow::{Break, Continue};

use dat::{Frame, Plane, Sphere};
use glam::Vec3;
use types::EPSILON;
use world::{
    Face, Hull, Solid, WALKABLE_NORMAL_Z,
    geometry::{plane_through, shifted, spheres_meet},
};

/// How far past its whole way back a sphere may be lifted, as a multiple of that way.
const LIFT_LIMIT_ON_FACES: f32 = 1.5;
const LIFT_LIMIT_ELSEWHERE: f32 = 1.1;
/// The most times the search for a way out of solid matter doubles its reach.
const ESCAPE_DOUBLINGS: i32 = 8;

/// A solid, measured from the same corner as the body.
#[derive(Clone, Copy)]
pub(crate) enum Collider<'a> {
    Hull(PosedHull<'a>),
    Cylinder(Cylinder),
    Ball(Sphere),
}

/// A sphere's meeting with a solid.
pub(crate) struct Strike {
    pub(crate) normal: Vec3,
    /// False if the sphere touches a face that it is moving away from.
    pub(crate) is_head_on: bool,
    /// The height of the solid's top, where it has one.
    pub(crate) top: Option<f32>,
}

/// Moves a sphere out of the ground along a fixed direction, and records how far.
pub(crate) struct Lift {
    pub(crate) way: Vec3,
    /// Surfaces steeper than this are passed over.
    pub(crate) least_normal_z: f32,
    used: f32,
}

impl Lift {
    pub(crate) fn new(way: Vec3, least_normal_z: f32) -> Self {
        Self { way, least_normal_z, used: 0.0 }
    }

    fn allows(&self, fraction: f32, limit: f32) -> bool {
        fraction > 0.0 && self.used + fraction <= limit
    }

    /// Spends a fraction of the way on terrain or a rounded solid, if that much is left.
    pub(crate) fn spend(&mut self, fraction: f32) -> bool {
        let allowed = self.allows(fraction, LIFT_LIMIT_ELSEWHERE);
        if allowed {
            self.used += fraction;
        }
        allowed
    }
}

pub(crate) enum Rest<'a> {
    Untouched,
    TooDeep,
    Lifted { by: Vec3, onto: Plane, ledge: Option<Ledge<'a>> },
}

impl<'a> Collider<'a> {
    pub(crate) fn new(solid: &'a Solid, offset: Vec3) -> Self {
        match *solid {
            Solid::Hull { ref hull, frame, scale } => Self::hull(hull, frame, scale, offset),
            Solid::Cylinder { base, radius, height } => {
                Self::Cylinder(Cylinder { base: base + offset, radius, height })
            }
            Solid::Ball(ball) => Self::Ball(shifted(&ball, offset)),
        }
    }

    pub(crate) fn hull(hull: &'a Hull, frame: Frame, scale: f32, offset: Vec3) -> Self {
        Self::Hull(PosedHull {
            hull,
            frame: Frame { origin: frame.origin + offset, ..frame },
            scale,
        })
    }

    pub(crate) fn touches(&self, sphere: &Sphere) -> bool {
        match self {
            Self::Hull(posed) => posed.hull.touches(&posed.localise(sphere)),
            Self::Cylinder(cylinder) => cylinder.touches(sphere),
            Self::Ball(ball) => {
                spheres_meet(ball, &Sphere { radius: sphere.radius - EPSILON, ..*sphere })
            }
        }
    }

    /// Whether the sphere's centre is inside a hull, where it need touch no face.
    pub(crate) fn buries(&self, sphere: &Sphere) -> bool {
        matches!(self, Self::Hull(posed) if posed.hull.buries(&posed.localise(sphere)))
    }

    pub(crate) fn strike(&self, sphere: &Sphere, movement: Vec3) -> Option<Strike> {
        let came_from = sphere.origin - movement;
        let (normal, top) = match self {
            Self::Hull(posed) => return posed.strike(sphere, movement),
            _ if !self.touches(sphere) => return None,
            Self::Cylinder(cylinder) => (cylinder.normal(sphere, movement), cylinder.top()),
            Self::Ball(ball) => {
                ((came_from - ball.origin).normalize_or(Vec3::Z), ball.origin.z + ball.radius)
            }
        };
        Some(Strike { normal, is_head_on: true, top: Some(top) })
    }

    pub(crate) fn rest(&self, sphere: &Sphere, lift: &mut Lift) -> Rest<'a> {
        let (fraction, normal) = match self {
            Self::Hull(posed) => return posed.rest(sphere, lift),
            _ if !self.touches(sphere) => return Rest::Untouched,
            Self::Cylinder(cylinder) => cylinder.way_out(sphere, lift.way),
            Self::Ball(ball) => way_out_of_ball(ball, sphere, lift.way),
        };
        let by = lift.way * fraction;
        if normal.z <= lift.least_normal_z {
            Rest::Untouched
        } else if lift.spend(fraction) {
            let onto = plane_through(sphere.origin + by - normal * sphere.radius, normal);
            Rest::Lifted { by, onto, ledge: None }
        } else {
            Rest::TooDeep
        }
    }

    /// Whether a sphere that has been lowered into the solid has firm ground under its middle.
    pub(crate) fn supports(&self, sphere: &Sphere, least_normal_z: f32) -> bool {
        let Self::Hull(posed) = *self else { return self.touches(sphere) };
        let (local, up) = (posed.localise(sphere), posed.up());
        let bears = |face: &'a Face| {
            let is_floor = face.plane.normal.dot(up) > least_normal_z && face.touches(&local);
            let ledge = Ledge { face, of: posed };
            if is_floor && ledge.is_under(sphere) { Break(()) } else { Continue(()) }
        };
        posed.hull.search(&local, bears).is_some()
    }

    /// The move that puts a sphere in front of a hull's nearest face: straight up, for a floor.
    pub(crate) fn escape(&self, sphere: &Sphere) -> Option<Vec3> {
        let Self::Hull(posed) = self else { return None };
        let local = posed.localise(sphere);
        let reaches = (0..=ESCAPE_DOUBLINGS).map(|doublings| local.radius * 2f32.powi(doublings));
        let face =
            reaches.filter_map(|radius| posed.nearest_face(&Sphere { radius, ..local })).next()?;
        let distance = local.radius - face.plane.distance(local.origin);
        let normal = posed.frame.orientation * face.plane.normal;
        let way = if normal.z < WALKABLE_NORMAL_Z { normal } else { Vec3::Z / normal.z };
        Some(way * (distance * posed.scale))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PosedHull<'a> {
    hull: &'a Hull,
    frame: Frame,
    scale: f32,
}

impl<'a> PosedHull<'a> {
    fn localise(&self, sphere: &Sphere) -> Sphere {
        let shrink = self.scale.recip();
        Sphere {
            origin: self.frame.to_local(sphere.origin) * shrink,
            radius: sphere.radius * shrink,
        }
    }

    fn localise_direction(&self, direction: Vec3) -> Vec3 {
        self.frame.orientation.conjugate() * direction
    }

    fn up(&self) -> Vec3 {
        self.localise_direction(Vec3::Z)
    }

    /// The first face in tree order that the sphere moves against, or else the last it touches.
    /// Moving along a face counts as against it, or rounding would decide after every slide.
    fn strike(&self, sphere: &Sphere, movement: Vec3) -> Option<Strike> {
        let local = self.localise(sphere);
        let mut touched = None;
        let head_on = self.hull.search(&local, |face| {
            if face.touches(&local) {
                touched = Some(face);
                if face.plane.normal.dot(self.localise_direction(movement)) < EPSILON {
                    return Break(());
                }
            }
            Continue(())
        });
        let normal = self.frame.orientation * touched?.plane.normal;
        Some(Strike { normal, is_head_on: head_on.is_some(), top: None })
    }

    /// Lifts the sphere onto the plane of each gentle enough face that it touches on the way.
    fn rest(&self, sphere: &Sphere, lift: &mut Lift) -> Rest<'a> {
        let start = self.localise(sphere);
        let (way, up) = (self.localise_direction(lift.way) / self.scale, self.up());
        let (mut lifted, used_before, mut last) = (start, lift.used, None);
        self.hull.search::<()>(&start, |face| {
            let gain = face.plane.normal.dot(way);
            if face.plane.normal.dot(up) > lift.least_normal_z
                && gain > EPSILON
                && face.touches(&lifted)
            {
                let fraction = (lifted.radius - face.plane.distance(lifted.origin)) / gain;
                if lift.allows(fraction, LIFT_LIMIT_ON_FACES) {
                    lift.used += fraction;
                    lifted.origin += way * fraction;
                    last = Some(face);
                }
            }
            Continue(())
        });
        let Some(face) = last else { return Rest::Untouched };
        let by = lift.way * (lift.used - used_before);
        let normal = self.frame.orientation * face.plane.normal;
        let onto = plane_through(sphere.origin + by - normal * sphere.radius, normal);
        Rest::Lifted { by, onto, ledge: Some(Ledge { face, of: *self }) }
    }

    fn nearest_face(&self, within: &Sphere) -> Option<&'a Face> {
        let mut nearest = (within.radius * within.radius, None);
        self.hull.search::<()>(within, |face| {
            let distance_squared = face.distance_squared(within.origin);
            if distance_squared < nearest.0 {
                nearest = (distance_squared, Some(face));
            }
            Continue(())
        });
        nearest.1
    }
}

/// A face that a body stands on.
#[derive(Clone, Copy)]
pub(crate) struct Ledge<'a> {
    face: &'a Face,
    of: PosedHull<'a>,
}

impl Ledge<'_> {
    /// Whether the sphere's centre is over the face, or within half a radius of being so.
    pub(crate) fn is_under(&self, sphere: &Sphere) -> bool {
        let local = self.of.localise(sphere);
        let beneath = self.face.beneath(local.origin, self.of.up());
        self.face.distance_squared(beneath) <= (local.radius / 2.0).powi(2)
    }

    /// The way back over the edge that the sphere's centre has crossed.
    pub(crate) fn back_from_edge(&self, sphere: &Sphere) -> Option<Vec3> {
        let beneath = self.face.beneath(self.of.localise(sphere).origin, self.of.up());
        Some(self.of.frame.orientation * self.face.crossed_edge(beneath)?)
    }
}

/// Upright, with square rims.
#[derive(Clone, Copy)]
pub(crate) struct Cylinder {
    base: Vec3,
    radius: f32,
    height: f32,
}

impl Cylinder {
    fn top(&self) -> f32 {
        self.base.z + self.height
    }

    fn is_in_line_with(&self, centre: Vec3, radius: f32) -> bool {
        (centre - self.base).truncate().length_squared() <= (self.radius + radius - EPSILON).powi(2)
    }

    fn touches(&self, sphere: &Sphere) -> bool {
        let reach = sphere.radius - EPSILON;
        self.is_in_line_with(sphere.origin, sphere.radius)
            && (self.base.z - reach..=self.top() + reach).contains(&sphere.origin.z)
    }

    /// Points to where the sphere came from: beside, above or below.
    fn normal(&self, sphere: &Sphere, movement: Vec3) -> Vec3 {
        let came_from = sphere.origin - movement;
        if !self.is_in_line_with(came_from, sphere.radius) {
            (came_from - self.base).with_z(0.0).normalize_or(Vec3::Z)
        } else if movement.z > 0.0 {
            Vec3::NEG_Z
        } else {
            Vec3::Z
        }
    }

    /// The fraction of `way` that brings the sphere level with the top, and the normal there.
    fn way_out(&self, sphere: &Sphere, way: Vec3) -> (f32, Vec3) {
        let fraction = (self.top() + sphere.radius - sphere.origin.z) / way.z;
        let is_on_top = self.is_in_line_with(sphere.origin + way * fraction, sphere.radius);
        (fraction, if is_on_top { Vec3::Z } else { Vec3::ZERO })
    }
}

/// The fraction of `way` that leaves the sphere tangent to the ball, and the normal there.
fn way_out_of_ball(ball: &Sphere, sphere: &Sphere, way: Vec3) -> (f32, Vec3) {
    let (apart, reach) = (sphere.origin - ball.origin, ball.radius + sphere.radius);
    let (speed_squared, receding) = (way.length_squared(), way.dot(apart));
    let discriminant =
        receding * receding + speed_squared * (reach * reach - apart.length_squared());
    let fraction = (discriminant.sqrt() - receding) / speed_squared;
    (fraction, (apart + way * fraction).normalize_or_zero())
}
