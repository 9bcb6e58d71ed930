//! Positions as players write them: the `/loc` line and map coordinates.

use std::{fmt, str::FromStr};

use glam::{Quat, Vec3};

use crate::{LandblockId, ParseIdError, Position};

/// Prints the game's `/loc` form, `0xA9B40019 [x y z] w x y z`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, point: p, rotation: q } = self;
        write!(f, "{cell} [{:.6} {:.6} {:.6}] ", p.x, p.y, p.z)?;
        write!(f, "{:.6} {:.6} {:.6} {:.6}", q.w, q.x, q.y, q.z)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePositionError {
    #[error(transparent)]
    Cell(#[from] ParseIdError),
    #[error("{0:?} is not a finite number")]
    Number(String),
    #[error("a position is a cell, then X Y Z, then an optional rotation W X Y Z")]
    Shape,
}

/// Reads a pasted `/loc` line. Its preamble, `0x`, brackets and rotation are all optional.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        let text = text.rsplit_once(':').map_or(text, |(_preamble, rest)| rest);
        let mut words = text
            .split(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ','))
            .filter(|word| !word.is_empty());
        let cell = words.next().ok_or(ParsePositionError::Shape)?.parse()?;
        let numbers = words.map(finite_number).collect::<Result<Vec<_>, _>>()?;
        let rotation = match numbers[..] {
            [_, _, _] => Quat::IDENTITY,
            [_, _, _, w, x, y, z] => Quat::from_xyzw(x, y, z, w).normalize(),
            _ => return Err(ParsePositionError::Shape),
        };
        let position = Self { cell, point: Vec3::from_slice(&numbers), rotation };
        position.is_finite().then_some(position).ok_or(ParsePositionError::Shape)
    }
}

fn finite_number(word: &str) -> Result<f32, ParsePositionError> {
    let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| ParsePositionError::Number(word.to_owned()))
}

/// Units of 240 m from the middle of the map, printed like `42.0N, 33.5E`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCoordinates {
    pub east: f32,
    pub north: f32,
}

impl Position {
    /// `None` indoors, where the map does not apply.
    pub fn map_coordinates(&self) -> Option<MapCoordinates> {
        let units = self.point_from(LandblockId::new(0, 0)) / 240.0 - 102.0;
        (!self.cell.is_indoors()).then_some(MapCoordinates { east: units.x, north: units.y })
    }
}

impl fmt::Display for MapCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The game truncates to one decimal by rounding after taking off 0.05.
        let shown = |units: f32| (units.abs() - 0.05).max(0.0);
        let north = if self.north >= 0.0 { 'N' } else { 'S' };
        let east = if self.east >= 0.0 { 'E' } else { 'W' };
        write!(f, "{:.1}{north}, {:.1}{east}", shown(self.north), shown(self.east))
    }
}
