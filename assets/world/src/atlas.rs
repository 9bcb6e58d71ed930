//! Draws the world map from the terrain records. It reads the disk, so it runs as a job.

use std::collections::BTreeSet;

use dat::{LandBlock, LandBlockInfo, Region};
use glam::Vec3;
use types::{Heading, LandblockId, Position};

use crate::{Assets, TerrainWord};

const ROAD: Vec3 = Vec3::new(0.80, 0.70, 0.52);
/// Land wider than this many landblocks is drawn at half the detail.
const FINE_UP_TO: u8 = 128;

/// A picture of the land, for the world map.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    pub south_west: LandblockId,
    pub north_east: LandblockId,
    /// Pixels across and down.
    pub size: [usize; 2],
    /// Rows run from north to south.
    pub rgba: Vec<u8>,
    pub buildings: Vec<Position>,
}

/// A picture of all the land that can be walked to from `home`, if that has any terrain.
pub fn chart(assets: &Assets, home: LandblockId) -> Option<Atlas> {
    let land = land_joined_to(home, |id| assets.files().contains::<LandBlock>(id.terrain_record()));
    let corner = |pick: fn(u8, u8) -> u8| {
        land.iter().copied().reduce(|a, b| LandblockId::new(pick(a.x, b.x), pick(a.y, b.y)))
    };
    let (south_west, north_east) = (corner(u8::min)?, corner(u8::max)?);
    let side = if south_west.distance(north_east) < FINE_UP_TO { 8 } else { 4 };
    let size = [north_east.x - south_west.x, north_east.y - south_west.y]
        .map(|span| (usize::from(span) + 1) * side);
    let rgba = vec![0; 4 * size[0] * size[1]];
    let mut atlas = Atlas { south_west, north_east, size, rgba, buildings: Vec::new() };
    for id in land {
        // A damaged record leaves a blank; streaming is what reports it.
        let Ok(terrain) = assets.files().get::<LandBlock>(id.terrain_record()) else { continue };
        paint(&mut atlas, id, side, &terrain, assets.region());
        if terrain.has_objects != 0
            && let Ok(info) = assets.files().get::<LandBlockInfo>(id.info_record())
        {
            let place = |building: &dat::Building| {
                Position::new(id.cell(1), building.frame.origin, Heading::NORTH)
            };
            atlas.buildings.extend(info.buildings.iter().map(place));
        }
    }
    Some(atlas)
}

fn land_joined_to(
    home: LandblockId,
    exists: impl Fn(LandblockId) -> bool,
) -> BTreeSet<LandblockId> {
    let (mut land, mut frontier) = (BTreeSet::new(), vec![home]);
    while let Some(id) = frontier.pop() {
        if !land.contains(&id) && exists(id) {
            land.insert(id);
            frontier.extend(id.around(1));
        }
    }
    land
}

fn paint(atlas: &mut Atlas, id: LandblockId, side: usize, terrain: &LandBlock, region: &Region) {
    let left = usize::from(id.x - atlas.south_west.x) * side;
    let bottom = usize::from(atlas.north_east.y - id.y) * side + side - 1;
    for (east, north) in (0..side).flat_map(|east| (0..side).map(move |north| (east, north))) {
        let colour = colour_at((9 * east + north) * (8 / side), terrain, region);
        let [r, g, b] = (colour * 255.0).to_array().map(|channel| channel as u8);
        let pixel = 4 * ((bottom - north) * atlas.size[0] + left + east);
        atlas.rgba[pixel..pixel + 4].copy_from_slice(&[r, g, b, u8::MAX]);
    }
}

/// The ground's own colour, with hills lit from the north-west as on a printed map.
fn colour_at(vertex: usize, terrain: &LandBlock, region: &Region) -> Vec3 {
    let word = TerrainWord(terrain.terrain[vertex]);
    let kind = region.terrain_info.terrain_types.get(usize::from(word.kind()));
    let ground = kind.map_or(Vec3::splat(0.5), |kind| kind.terrain_color.rgb());
    let height =
        |vertex: usize| region.land_defs.land_height_table[usize::from(terrain.height[vertex])];
    let rise_to_south_east = (height(vertex + 9) - height(vertex + 1)) / types::CELL_SIZE;
    let light = 1.0 + (0.6 * rise_to_south_east).clamp(-0.45, 0.3);
    if word.road() == 0 { ground * light } else { ROAD }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_realm_across_the_void_is_not_on_this_map() {
        let is_land = |id: LandblockId| id.y < 3 && (id.x < 4 || id.x == 9);
        assert_eq!(land_joined_to(LandblockId::new(1, 1), is_land).len(), 12);
        assert_eq!(land_joined_to(LandblockId::new(9, 0), is_land).len(), 3);
        assert!(land_joined_to(LandblockId::new(6, 0), is_land).is_empty());
    }
}
