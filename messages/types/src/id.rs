//! The game's many 32-bit numbers, kept apart by type.

use std::{fmt, str::FromStr};

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The length of a landblock's side, in metres.
pub const LANDBLOCK_SIZE: f32 = 192.0;

/// Names a record in the DAT files. The top byte gives its kind; zero means "none".
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DataId(pub u32);

impl DataId {
    pub const NONE: Self = Self(0);

    pub const fn top_byte(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// This id, unless it is the files' "none".
    pub const fn some(self) -> Option<Self> {
        if self.0 == 0 { None } else { Some(self) }
    }
}

/// Names a live object on a server. The protocol calls it a guid.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// A 192 m square of the map, by its column and row from the south-west.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LandblockId {
    pub x: u8,
    pub y: u8,
}

impl LandblockId {
    /// The highest column or row on the map.
    pub const LAST: u8 = 254;

    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The cell of this landblock with these low 16 bits.
    pub const fn cell(self, index: u16) -> CellId {
        CellId((self.x as u32) << 24 | (self.y as u32) << 16 | index as u32)
    }

    /// The id of this landblock's terrain record.
    pub const fn terrain_record(self) -> DataId {
        DataId(self.cell(0xFFFF).0)
    }

    /// The id of the record that lists this landblock's buildings, objects and cells.
    pub const fn info_record(self) -> DataId {
        DataId(self.cell(0xFFFE).0)
    }

    /// The landblock so many steps east and north, unless that is off the map.
    pub fn offset(self, east: i32, north: i32) -> Option<Self> {
        let step = |from: u8, by: i32| {
            let to = u8::try_from(i32::from(from).checked_add(by)?).ok()?;
            (to <= Self::LAST).then_some(to)
        };
        Some(Self::new(step(self.x, east)?, step(self.y, north)?))
    }

    /// Steps between two landblocks, a diagonal counting as one.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Every landblock within `radius` steps, this one included.
    pub fn around(self, radius: u8) -> impl Iterator<Item = Self> {
        let span = move || -i32::from(radius)..=i32::from(radius);
        span().flat_map(move |east| span().filter_map(move |north| self.offset(east, north)))
    }

    /// The vector from this landblock's south-west corner to `other`'s.
    pub fn offset_to(self, other: Self) -> Vec3 {
        let east = f32::from(other.x) - f32::from(self.x);
        let north = f32::from(other.y) - f32::from(self.y);
        Vec3::new(east, north, 0.0) * LANDBLOCK_SIZE
    }
}

/// A landblock in the high 16 bits and, in the low 16, a 24 m land cell or an indoor cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(pub u32);

impl CellId {
    pub const FIRST_INDOOR_INDEX: u16 = 0x100;

    pub const fn landblock(self) -> LandblockId {
        LandblockId::new((self.0 >> 24) as u8, (self.0 >> 16) as u8)
    }

    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// False for `0xFFFE` and `0xFFFF`, which name the landblock itself.
    pub const fn is_indoors(self) -> bool {
        matches!(self.index(), Self::FIRST_INDOOR_INDEX..=0xFFFD)
    }

    /// The land cell in this column and row of the whole map, unless that is off the map.
    pub fn from_global(column: i32, row: i32) -> Option<Self> {
        let landblock = LandblockId::new(0, 0).offset(column.div_euclid(8), row.div_euclid(8))?;
        Some(landblock.cell((1 + 8 * (column % 8) + row % 8) as u16))
    }

    /// A land cell's column and row on the whole map.
    pub fn global(self) -> Option<(i32, i32)> {
        let square = i32::from(self.index()) - 1;
        let LandblockId { x, y } = self.landblock();
        (0..64)
            .contains(&square)
            .then(|| (8 * i32::from(x) + square / 8, 8 * i32::from(y) + square % 8))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not an id: expected {digits} hex digits")]
pub struct ParseIdError {
    text: String,
    digits: usize,
}

fn parse_hex(text: &str, digits: usize) -> Result<u32, ParseIdError> {
    let bare = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    u32::from_str_radix(bare, 16)
        .ok()
        .filter(|_| bare.len() <= digits)
        .ok_or_else(|| ParseIdError { text: text.to_owned(), digits })
}

/// Ids are shown and typed in hex, the way players and other tools write them.
macro_rules! written_in_hex {
    ($id:ty, $digits:literal, $to_number:expr, $from_number:expr) => {
        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "0x{:01$X}", $to_number(*self), $digits)
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $id {
            type Err = ParseIdError;

            fn from_str(text: &str) -> Result<Self, ParseIdError> {
                parse_hex(text, $digits).map($from_number)
            }
        }
    };
}

written_in_hex!(DataId, 8, |id: DataId| id.0, DataId);
written_in_hex!(ObjectId, 8, |id: ObjectId| id.0, ObjectId);
written_in_hex!(CellId, 8, |id: CellId| id.0, CellId);
written_in_hex!(LandblockId, 4, |id: LandblockId| id.cell(0).0 >> 16, |number| {
    CellId(number << 16).landblock()
});

macro_rules! serialised_as_text {
    ($($id:ty),*) => {$(
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

serialised_as_text!(ObjectId, CellId, LandblockId);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_landblock_has_many_names() {
        for id in [0xA9B4_0000, 0xA9B4_FFFF, 0xA9B4_001D, 0xA9B4_0102] {
            assert_eq!(CellId(id).landblock().to_string(), "0xA9B4");
        }
        assert!(CellId(0xA9B4_0100).is_indoors());
        assert!(!CellId(0xA9B4_FFFF).is_indoors());
    }

    #[test]
    fn ids_are_read_with_or_without_a_prefix() {
        assert_eq!("0xa9b4001d".parse(), Ok(CellId(0xA9B4_001D)));
        assert_eq!("A9B4".parse(), Ok(LandblockId::new(0xA9, 0xB4)));
        assert!("0xA9B4001D".parse::<LandblockId>().is_err());
        assert!("holtburg".parse::<CellId>().is_err());
    }

    #[test]
    fn the_map_has_edges() {
        assert_eq!(LandblockId::new(0, 254).around(1).count(), 4);
        assert_eq!(CellId::from_global(-1, 0), None);
        assert_eq!(CellId::from_global(2039, 2039), Some(CellId(0xFEFE_0040)));
        assert_eq!(CellId(0xFEFE_0040).global(), Some((2039, 2039)));
    }
}
