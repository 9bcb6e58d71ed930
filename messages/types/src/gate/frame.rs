//! The 7 × 7 frame, and the rigid transform between two of them.

use std::{f32::consts::PI, fmt, str::FromStr};

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Heading, Position};

/// The opening is a circle that stands on the base's top face.
pub const OPENING_RADIUS: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlockKind {
    Base,
    Ring,
    Chevron,
    /// The dial device. It is no part of the frame.
    Dhd,
}

impl fmt::Display for BlockKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Base => "base",
            Self::Ring => "ring",
            Self::Chevron => "chevron",
            Self::Dhd => "DHD",
        })
    }
}

/// A 1 m cube.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub kind: BlockKind,
    /// Its centre. A base's heading, to the nearest quarter, is the way its gate will face.
    pub at: Position,
}

impl Block {
    /// Where its model's origin is.
    pub fn underside(&self) -> Position {
        self.at.moved_by(Vec3::NEG_Z * 0.5)
    }
}

/// Each block of a frame: metres to the base's right, metres above it, and its kind.
#[rustfmt::skip]
pub const FRAME: [(i8, i8, BlockKind); 24] = {
    use BlockKind::{Base as B, Chevron as C, Ring as R};
    [
        (-3, 0, R), (-2, 0, C), (-1, 0, R), (0, 0, B), (1, 0, R), (2, 0, C), (3, 0, R),
        (-3, 1, C),                                                          (3, 1, C),
        (-3, 2, R),                                                          (3, 2, R),
        (-3, 3, R),                                                          (3, 3, R),
        (-3, 4, C),                                                          (3, 4, C),
        (-3, 5, R),                                                          (3, 5, R),
        (-3, 6, R), (-2, 6, C), (-1, 6, R), (0, 6, C), (1, 6, R), (2, 6, C), (3, 6, R),
    ]
};

/// The way a gate's front looks, which is the way an arriving traveller walks out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    North,
    East,
    South,
    West,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a facing: use north, east, south or west")]
pub struct UnknownFacing(String);

impl Facing {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn nearest(heading: Heading) -> Self {
        Self::ALL[(heading.degrees() / 90.0).round() as usize % 4]
    }

    pub fn heading(self) -> Heading {
        Heading::from_degrees(90.0 * f32::from(self as u8))
    }

    /// Exact, where a rotation would leave a millionth on the other axis.
    pub fn forward(self) -> Vec3 {
        [Vec3::Y, Vec3::X, Vec3::NEG_Y, Vec3::NEG_X][self as usize]
    }

    pub fn right(self) -> Vec3 {
        self.forward().cross(Vec3::Z)
    }

    fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes the name, its initial, or its heading in degrees.
impl FromStr for Facing {
    type Err = UnknownFacing;

    fn from_str(text: &str) -> Result<Self, UnknownFacing> {
        let is_meant = |facing: &Self| {
            text.eq_ignore_ascii_case(facing.name())
                || text.eq_ignore_ascii_case(&facing.name()[..1])
                || text.parse() == Ok(facing.heading().degrees())
        };
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| UnknownFacing(text.to_owned()))
    }
}

/// Where a gate stands. In its own space +X is its right, +Y its front and +Z up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// The middle of the base's top face, turned the way the gate faces.
    pub origin: Position,
    pub facing: Facing,
}

impl Site {
    pub fn new(origin: Position, facing: Facing) -> Self {
        Self { origin: Position::new(origin.cell, origin.point, facing.heading()), facing }
    }

    /// A point of the gate's own space, turned the way the gate faces.
    pub fn at(&self, local: Vec3) -> Position {
        let across = self.facing.right() * local.x + self.facing.forward() * local.y;
        self.origin.moved_by(across.with_z(local.z))
    }

    /// The DHD of a gate that is built whole: in front, and clear of the way in.
    pub fn dhd(&self) -> Block {
        Block { kind: BlockKind::Dhd, at: self.at(Vec3::new(4.0, 3.0, 0.5)) }
    }

    pub fn local(&self, position: &Position) -> Vec3 {
        let offset = self.origin.offset_to(position);
        Vec3::new(offset.dot(self.facing.right()), offset.dot(self.facing.forward()), offset.z)
    }

    pub fn base_centre(&self) -> Position {
        self.at(Vec3::NEG_Z * 0.5)
    }

    pub fn opening_centre(&self) -> Position {
        self.at(Vec3::Z * OPENING_RADIUS)
    }

    /// The 24 blocks that make a gate here, in the order of [`FRAME`].
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        FRAME.into_iter().map(|(right, up, kind)| Block {
            kind,
            at: self.at(Vec3::new(right.into(), 0.0, f32::from(up) - 0.5)),
        })
    }
}

/// In at one gate's front and out of another's. One transform serves both body and view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub from: Site,
    pub to: Site,
}

impl Passage {
    /// What the passage does to headings and velocities.
    pub fn turn(&self) -> Quat {
        self.to.origin.rotation * Quat::from_rotation_z(PI) * self.from.origin.rotation.inverse()
    }

    /// A point behind the source comes out as far in front of the destination.
    pub fn carry(&self, position: &Position) -> Position {
        let arrival = self.to.at(self.from.local(position) * Vec3::new(-1.0, -1.0, 1.0));
        Position { rotation: (self.turn() * position.rotation).normalize(), ..arrival }
    }
}
