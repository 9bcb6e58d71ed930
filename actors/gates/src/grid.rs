//! Blocks in space. A gate may stand anywhere, so there is no one grid, only whole metres between
//! the blocks of one frame.

use std::collections::BTreeMap;

use glam::Vec3;
use records::gates::Spot;
use types::{
    LANDBLOCK_SIZE, Position,
    gate::{Block, Site},
};

/// A power of two, so that adding whole metres to a snapped `f32` position is exact.
const UNITS_PER_METRE: i32 = 1024;
/// Beyond this from its landblock, an `f32` could not hold a snapped position.
const FURTHEST_METRES: f32 = 8192.0;

/// The position on the nearest spot, named by the right cell. Refuses what is no place at all.
pub(crate) fn snap(position: &Position) -> Result<Position, String> {
    let scale = UNITS_PER_METRE as f32;
    let snapped = Position { point: (position.point * scale).round() / scale, ..*position };
    let is_sane = position.is_finite() && position.point.abs().max_element() < FURTHEST_METRES;
    let placed = if position.cell.is_indoors() { Some(snapped) } else { snapped.on_land_cell() };
    placed.filter(|_| is_sane).ok_or_else(|| "That place is not on the map.".to_owned())
}

pub(crate) fn spot_of(position: &Position) -> Spot {
    let landblock = position.landblock();
    let corner = Vec3::new(landblock.x.into(), landblock.y.into(), 0.0) * LANDBLOCK_SIZE;
    let within = position.point.clamp(Vec3::splat(-FURTHEST_METRES), Vec3::splat(FURTHEST_METRES));
    let units = |metres: f32| (metres * UNITS_PER_METRE as f32).round() as i32;
    let [x, y, z] = [0, 1, 2].map(|axis| units(corner[axis]) + units(within[axis]));
    Spot { x, y, z }
}

pub(crate) fn offset(from: Spot, to: Spot) -> Vec3 {
    Vec3::from([to.x - from.x, to.y - from.y, to.z - from.z].map(|units| units as f32))
        / UNITS_PER_METRE as f32
}

/// The entries within `radius` metres of `centre`, nearest first.
pub(crate) fn near<T>(map: &BTreeMap<Spot, T>, centre: Spot, radius: f32) -> Vec<(Spot, &T)> {
    let reach = (radius * UNITS_PER_METRE as f32).ceil() as i32;
    let west = Spot { x: centre.x - reach, y: i32::MIN, z: i32::MIN };
    let east = Spot { x: centre.x + reach, y: i32::MAX, z: i32::MAX };
    let distance = |spot| offset(centre, spot).length();
    let slab = map.range(west..=east).map(|(&spot, value)| (spot, value));
    let mut found: Vec<_> = slab.filter(|&(spot, _)| distance(spot) <= radius).collect();
    found.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    found
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placed {
    pub(crate) spot: Spot,
    pub(crate) block: Block,
    pub(crate) owner: String,
}

/// Keyed by the whole metres of their centres, which two blocks that do not overlap never share.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blocks(BTreeMap<[i32; 3], Placed>);

fn metres(spot: Spot) -> [i32; 3] {
    [spot.x, spot.y, spot.z].map(|units| units.div_euclid(UNITS_PER_METRE))
}

impl Blocks {
    pub(crate) fn insert(&mut self, placed: Placed) {
        self.0.insert(metres(placed.spot), placed);
    }

    pub(crate) fn remove(&mut self, spot: Spot) -> Option<Placed> {
        self.at(spot)?;
        self.0.remove(&metres(spot))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Placed> {
        self.0.values()
    }

    /// The block centred exactly there.
    pub(crate) fn at(&self, spot: Spot) -> Option<&Placed> {
        self.0.get(&metres(spot)).filter(|placed| placed.spot == spot)
    }

    pub(crate) fn containing(&self, point: Spot) -> Option<&Placed> {
        self.around(point).find(|placed| offset(point, placed.spot).abs().max_element() <= 0.5)
    }

    /// A block that one centred there would cut into.
    pub(crate) fn in_the_way(&self, spot: Spot) -> Option<&Placed> {
        self.around(spot).find(|placed| offset(spot, placed.spot).abs().max_element() < 1.0)
    }

    fn around(&self, spot: Spot) -> impl Iterator<Item = &Placed> {
        let [x, y, z] = metres(spot);
        let columns = (x - 1..=x + 1).flat_map(move |x| (y - 1..=y + 1).map(move |y| (x, y)));
        columns
            .flat_map(move |(x, y)| self.0.range([x, y, z - 1]..=[x, y, z + 1]))
            .map(|(_, placed)| placed)
    }
}

pub(crate) fn base_of(site: &Site) -> Spot {
    spot_of(&site.base_centre())
}
