//! The open country: its ground, what grows on it, and the Region that ties them together.

mod blend;
mod cover;
mod ground;
mod plants;

pub use cover::Cover;
use dat::{LandDefs, LandSurf, Region, SceneDesc, SceneType, TerrainDesc, TerrainType, TexMerge};
pub use ground::Ground;
pub(super) use plants::all as plants;
use types::{CELL_SIZE, DataId};

use super::{
    Named,
    builder::AssetBuilder,
    paint::{argb, rgb},
    sky,
    sound::{self, Ambience},
};

const TERRAIN_TYPES: u32 = 32;

/// What a landblock stores for one vertex.
pub fn terrain_word(ground: Ground, cover: Cover, road: bool) -> u16 {
    (cover as u16) << 11 | (ground as u16) << 2 | u16::from(road)
}

/// All but its name and its heights.
pub(super) fn region(builder: &mut AssetBuilder<'_>, plants: &Named<DataId>) -> Region {
    let tex_merge = TexMerge { terrain_desc: ground::textures(builder), ..blend::maps(builder) };
    Region {
        id: Region::ID,
        region_number: 1,
        version: 3,
        land_defs: LandDefs {
            num_block_length: 255,
            num_block_width: 255,
            square_length: CELL_SIZE,
            lblock_length: 8,
            vertex_per_cell: 1,
            max_obj_height: 200.0,
            sky_height: 1000.0,
            road_width: 5.0,
            ..LandDefs::default()
        },
        game_time: sky::calendar(),
        parts_mask: Region::HAS_SKY | Region::HAS_SOUND | Region::HAS_SCENES,
        sky_info: Some(sky::days(builder)),
        sound_info: Some(sound::ambiences(builder)),
        scene_info: Some(scene_types(builder, plants)),
        terrain_info: TerrainDesc {
            terrain_types: (0..TERRAIN_TYPES).map(terrain_type).collect(),
            land_surfaces: LandSurf { surf_type: 0, tex_merge },
        },
        ..Region::default()
    }
}

/// A scene type joins scenery to a sound, so there is one for each cover in each ambience.
fn scene_types(builder: &mut AssetBuilder<'_>, plants: &Named<DataId>) -> SceneDesc {
    let scenes = Cover::ALL.map(|cover| cover.scenes(builder, plants));
    let with_sound = |ambience: Ambience| {
        scenes.clone().map(|scenes| SceneType { stb_index: ambience as u32, scenes })
    };
    SceneDesc { scene_types: Ambience::ALL.into_iter().flat_map(with_sound).collect() }
}

fn terrain_type(number: u32) -> TerrainType {
    let known = Ground::ALL.into_iter().find(|&ground| ground as u32 == number);
    let ground = known.unwrap_or(Ground::Rock);
    let scene_type = |cover: Cover| {
        let ambience = match (ground.ambience(), cover) {
            (Ambience::Meadow, Cover::Woods | Cover::Forest | Cover::Pines) => Ambience::Forest,
            (ambience, _) => ambience,
        };
        ambience as u32 * Cover::ALL.len() as u32 + cover as u32
    };
    TerrainType {
        terrain_name: ground.name(),
        terrain_color: argb(rgb(ground.colour())),
        scene_types: Cover::ALL.map(scene_type).to_vec(),
    }
}
