//! Where something is and which way it faces. +X is east, +Y north, +Z up; units are metres.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{CellId, LandblockId};

pub const CELL_SIZE: f32 = 24.0;
/// In metres a second, each second.
pub const GRAVITY: f32 = 9.8;
/// The game's tolerance for "on a plane" and "no distance".
pub const EPSILON: f32 = 0.0002;
/// Dungeons reach a few kilometres from their landblock's corner; nothing reaches this far.
const FARTHEST: f32 = 100_000.0;

/// Degrees clockwise from north, in `[0, 360)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(from = "f32", into = "f32")]
pub struct Heading(f32);

impl Heading {
    pub const NORTH: Self = Self(0.0);

    pub fn from_degrees(degrees: f32) -> Self {
        // `rem_euclid` rounds a tiny negative angle up to exactly 360.
        Self(degrees.rem_euclid(360.0) % 360.0 + 0.0)
    }

    /// The bearing of a vector; north if it is vertical.
    pub fn towards(direction: Vec3) -> Self {
        // Adding zero turns -0.0 into 0.0, which `atan2` would take for south.
        Self::from_degrees(direction.x.atan2(direction.y + 0.0).to_degrees())
    }

    pub fn of(rotation: Quat) -> Self {
        Self::towards(rotation * Vec3::Y)
    }

    pub fn degrees(self) -> f32 {
        self.0
    }

    pub fn rotation(self) -> Quat {
        Quat::from_rotation_z(-self.0.to_radians())
    }

    pub fn forward(self) -> Vec3 {
        let (sin, cos) = self.0.to_radians().sin_cos();
        Vec3::new(sin, cos, 0.0)
    }

    pub fn turned(self, degrees_clockwise: f32) -> Self {
        Self::from_degrees(self.0 + degrees_clockwise)
    }

    /// The short way round to `other`, in degrees clockwise: `[-180, 180)`.
    pub fn turn_to(self, other: Self) -> f32 {
        (other.0 - self.0 + 180.0).rem_euclid(360.0) - 180.0
    }
}

impl From<f32> for Heading {
    fn from(degrees: f32) -> Self {
        Self::from_degrees(degrees)
    }
}

impl From<Heading> for f32 {
    fn from(heading: Heading) -> Self {
        heading.0
    }
}

/// A cell, and a point measured from the south-west corner of that cell's landblock.
///
/// There are no world-space points: far from the origin an `f32` steps by twenty times
/// [`EPSILON`]. Indoor points may lie far outside their landblock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub cell: CellId,
    pub point: Vec3,
    pub rotation: Quat,
}

impl Position {
    pub fn new(cell: CellId, point: Vec3, heading: Heading) -> Self {
        Self { cell, point, rotation: heading.rotation() }
    }

    /// The outdoor position at `point` from `landblock`'s corner, unless that is off the map.
    pub fn outdoors(landblock: LandblockId, point: Vec3, heading: Heading) -> Option<Self> {
        Self::new(landblock.cell(1), point, heading).on_land_cell()
    }

    pub fn landblock(&self) -> LandblockId {
        self.cell.landblock()
    }

    pub fn heading(&self) -> Heading {
        Heading::of(self.rotation)
    }

    /// With a rotation of unit length, unless its point is absurdly far away or not a number.
    pub fn usable(self) -> Option<Self> {
        let rotation = glam::Vec4::from(self.rotation).try_normalize().map(Quat::from_vec4);
        let is_near = self.point.abs().cmplt(Vec3::splat(FARTHEST)).all();
        is_near.then_some(Self { rotation: rotation.unwrap_or_default(), ..self })
    }

    pub fn is_finite(&self) -> bool {
        self.point.is_finite() && self.rotation.is_finite()
    }

    /// This point, measured from another landblock's corner.
    pub fn point_from(&self, landblock: LandblockId) -> Vec3 {
        self.point + landblock.offset_to(self.landblock())
    }

    pub fn offset_to(&self, other: &Self) -> Vec3 {
        other.point_from(self.landblock()) - self.point
    }

    pub fn distance_to(&self, other: &Self) -> f32 {
        self.offset_to(other).length()
    }

    /// Outdoors the cell follows the point. Indoors it stays: only the cell's geometry knows better.
    pub fn moved_by(&self, offset: Vec3) -> Self {
        let moved = Self { point: self.point + offset, ..*self };
        if self.cell.is_indoors() { moved } else { moved.on_land_cell().unwrap_or(moved) }
    }

    /// The same place, named by the land cell under it and measured from that cell's landblock.
    ///
    /// `None` if it is off the map, or if the cell id names no kind of cell.
    pub fn on_land_cell(&self) -> Option<Self> {
        let names_a_place = matches!(self.cell.index(), 1..=64 | 0xFFFF) || self.cell.is_indoors();
        if !names_a_place || !self.point.is_finite() {
            return None;
        }
        let snap = |metres: f32| if metres.abs() < EPSILON { 0.0 } else { metres };
        let point = Vec3::new(snap(self.point.x), snap(self.point.y), self.point.z);
        let global = |block: u8, metres: f32| {
            (8 * i32::from(block)).saturating_add((metres / CELL_SIZE).floor() as i32)
        };
        let from = self.landblock();
        let cell = CellId::from_global(global(from.x, point.x), global(from.y, point.y))?;
        Some(Self { cell, point: point - from.offset_to(cell.landblock()), ..*self })
    }
}
