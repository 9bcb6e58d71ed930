//! What the ground is like underfoot, going by the name that the Region gives its terrain type.

use dat::{Region, TerrainEntry};

use crate::TerrainWord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroundKind {
    Earth,
    Turf,
    Sand,
    Snow,
    Rock,
    Paving,
    Liquid,
}

impl GroundKind {
    pub(crate) fn of(terrain_type: u32, region: &Region) -> Self {
        let named = region.terrain_info.terrain_types.get(terrain_type as usize);
        match named.filter(|_| terrain_type != TerrainEntry::ROAD) {
            _ if TerrainWord::WATER.contains(&terrain_type) => Self::Liquid,
            Some(it) => Self::named(&it.terrain_name),
            None => Self::Earth,
        }
    }

    fn named(name: &str) -> Self {
        let words = [
            ("grass", Self::Turf),
            ("moss", Self::Turf),
            ("forest", Self::Turf),
            ("marsh", Self::Turf),
            ("sand", Self::Sand),
            ("snow", Self::Snow),
            ("cobble", Self::Paving),
            ("rock", Self::Rock),
            ("ice", Self::Rock),
            ("obsidian", Self::Rock),
        ];
        let name = name.to_lowercase();
        words.into_iter().find(|(word, _)| name.contains(word)).map_or(Self::Earth, |it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::GroundKind::{self, *};

    #[test]
    fn the_games_own_terrain_names_are_understood() {
        let names =
            ["PatchyGrassland", "sand-rockStrewn", "SemiBarrenRock", "BlueIce", "PackedDirt"];
        assert_eq!(names.map(GroundKind::named), [Turf, Sand, Rock, Rock, Earth]);
    }
}
