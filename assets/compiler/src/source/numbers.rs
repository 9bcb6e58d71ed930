//! Numbers that are checked as they are read, so that a bad one is reported at its own line.

use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Deserializer};
use types::Heading;

use super::lenient::List;

/// The whole map is less than 49 km across.
const FARTHEST: i32 = 50_000;

/// A number from `MIN` to `MAX`, and therefore not NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Within<const MIN: i32, const MAX: i32>(pub f32);

pub(crate) type Coordinate = Within<{ -FARTHEST }, FARTHEST>;
pub(crate) type Distance = Within<1, FARTHEST>;
pub(crate) type Fraction = Within<0, 1>;

impl<const MIN: i32, const MAX: i32> TryFrom<f64> for Within<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (f64::from(MIN)..=f64::from(MAX)).contains(&number) {
            Ok(Self(number as f32))
        } else {
            Err(format!("{number:?} is out of range: expected a number from {MIN} to {MAX}"))
        }
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Whole<const MIN: i32, const MAX: i32>(pub i32);

impl<const MIN: i32, const MAX: i32> TryFrom<i64> for Whole<MIN, MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fitting = i32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        fitting.map(Self).ok_or_else(|| {
            format!("{number} is out of range: expected a whole number from {MIN} to {MAX}")
        })
    }
}

/// `[least, most]`, or one number for both.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "List<Whole<MIN, MAX>>")]
pub(crate) struct Span<const MIN: i32, const MAX: i32>(pub [u32; 2]);

impl<const MIN: i32, const MAX: i32> TryFrom<List<Whole<MIN, MAX>>> for Span<MIN, MAX> {
    type Error = &'static str;

    fn try_from(List(ends): List<Whole<MIN, MAX>>) -> Result<Self, Self::Error> {
        match ends.iter().map(|end| end.get_ref().0 as u32).collect::<Vec<_>>()[..] {
            [both] => Ok(Self([both; 2])),
            [least, most] if least <= most => Ok(Self([least, most])),
            _ => Err("expected a number, or [least, most]"),
        }
    }
}

/// A list of exactly `N` items. (TOML's reader lets an array's surplus items pass in silence.)
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(crate) struct Exactly<const N: usize, T>(pub [T; N]);

impl<const N: usize, T> TryFrom<Vec<T>> for Exactly<N, T> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        let wrong = |items: Vec<T>| format!("expected {N} numbers, but found {}", items.len());
        items.try_into().map(Self).map_err(wrong)
    }
}

/// `[east, north]`, in metres.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Point(#[serde(deserialize_with = "east_and_north")] pub Vec2);

fn east_and_north<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    let Exactly([east, north]) = Exactly::<2, Coordinate>::deserialize(deserializer)?;
    Ok(Vec2::new(east.0, north.0))
}

/// A rectangle, written `[west, south, east, north]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Exactly<4, Coordinate>")]
pub(crate) struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl TryFrom<Exactly<4, Coordinate>> for Area {
    type Error = &'static str;

    fn try_from(Exactly(edges): Exactly<4, Coordinate>) -> Result<Self, Self::Error> {
        let [west, south, east, north] = edges.map(|edge| edge.0);
        let area = Self { min: Vec2::new(west, south), max: Vec2::new(east, north) };
        if area.size().min_element() < 1.0 {
            return Err("an area is [west, south, east, north], and at least 1 m each way");
        }
        Ok(area)
    }
}

impl Area {
    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn contains(self, point: Vec2) -> bool {
        point.clamp(self.min, self.max) == point
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that lies in both, unless that is next to nothing.
    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        (shared.size().min_element() > 0.01).then_some(shared)
    }

    /// The middle of one side.
    pub(crate) fn side(self, side: Compass) -> Vec2 {
        let outwards = side.direction().truncate();
        let edge = if outwards.element_sum() > 0.0 { self.max } else { self.min };
        Vec2::select(outwards.cmpeq(Vec2::ZERO), self.centre(), edge)
    }

    /// The size along a direction.
    pub(crate) fn length(self, towards: Compass) -> f32 {
        self.size().dot(towards.direction().truncate().abs())
    }
}

types::keywords! {
    pub(crate) enum Compass {
        North,
        East,
        South,
        West,
    }
}

impl Compass {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) fn direction(self) -> Vec3 {
        [Vec3::Y, Vec3::X, Vec3::NEG_Y, Vec3::NEG_X][self as usize]
    }

    pub(crate) fn heading(self) -> Heading {
        Heading::from_degrees(90.0 * f32::from(self as u8))
    }

    /// So many quarter turns clockwise.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// Takes +Y to this direction, with no rounding, and the origin to `origin`.
    pub(crate) fn axes_at(self, origin: Vec3) -> Affine3A {
        let [right, ahead] = [self.turned(1), self].map(Self::direction);
        Affine3A::from_cols(right.into(), ahead.into(), Vec3::Z.into(), origin.into())
    }
}
