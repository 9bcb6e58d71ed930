//! The Region, which holds what all landblocks share, and the scenery that it plants.

use types::DataId;

use super::{Argb, Frame};
use crate::codec::{If, Plain, layout};

layout! {
    pub struct Region {
        pub id: DataId,
        pub region_number: u32,
        pub version: u32,
        pub region_name: String,
        pub land_defs: LandDefs,
        pub game_time: GameTime,
        pub parts_mask: u32,
        pub sky_info: Option<SkyDesc> => If(parts_mask & Region::HAS_SKY != 0, Plain),
        pub sound_info: Option<SoundDesc> => If(parts_mask & Region::HAS_SOUND != 0, Plain),
        pub scene_info: Option<SceneDesc> => If(parts_mask & Region::HAS_SCENES != 0, Plain),
        pub terrain_info: TerrainDesc,
        pub region_misc: Option<RegionMisc> => If(parts_mask & Region::HAS_MISC != 0, Plain),
    }

    pub struct LandDefs {
        pub num_block_length: u32,
        pub num_block_width: u32,
        pub square_length: f32,
        pub lblock_length: u32,
        pub vertex_per_cell: u32,
        pub max_obj_height: f32,
        pub sky_height: f32,
        pub road_width: f32,
        pub land_height_table: [f32; 256] = [0.0; 256],
    }

    pub struct GameTime {
        pub zero_time_of_year: f64,
        pub zero_year: u32,
        /// In seconds.
        pub day_length: f32,
        pub days_per_year: u32,
        pub year_spec: String,
        pub times_of_day: Vec<TimeOfDay>,
        pub days_of_week: Vec<String>,
        pub seasons: Vec<Season>,
    }

    pub struct TimeOfDay {
        /// A fraction of the day.
        pub start: f32,
        pub is_night: u32,
        pub name: String,
    }

    pub struct Season {
        /// A day of the year.
        pub start: u32,
        pub name: String,
    }

    pub struct SkyDesc {
        pub tick_size: f64,
        pub light_tick_size: f64,
        pub day_groups: Vec<DayGroup>,
    }

    pub struct DayGroup {
        pub chance_of_occur: f32,
        pub day_name: String,
        pub sky_objects: Vec<SkyObject>,
        pub sky_time: Vec<SkyKeyframe>,
    }

    #[derive(Copy)]
    pub struct SkyObject {
        pub begin_time: f32,
        pub end_time: f32,
        pub begin_angle: f32,
        pub end_angle: f32,
        pub tex_velocity_x: f32,
        pub tex_velocity_y: f32,
        pub default_gfx_object_id: DataId,
        pub default_pes_object_id: DataId,
        pub properties: u32,
    }

    pub struct SkyKeyframe {
        pub begin: f32,
        pub dir_bright: f32,
        pub dir_heading: f32,
        pub dir_pitch: f32,
        pub dir_color: Argb,
        pub amb_bright: f32,
        pub amb_color: Argb,
        pub min_world_fog: f32,
        pub max_world_fog: f32,
        pub world_fog_color: Argb,
        pub world_fog: u32,
        pub sky_obj_replace: Vec<SkyReplace>,
    }

    /// A keyframe's changes to one sky object. The last three are percentages.
    #[derive(Copy)]
    pub struct SkyReplace {
        pub object_index: u32,
        pub gfx_obj_id: DataId,
        pub rotate: f32,
        pub transparent: f32,
        pub luminosity: f32,
        pub max_bright: f32,
    }

    pub struct SoundDesc {
        pub stb_desc: Vec<AmbientTable>,
    }

    pub struct AmbientTable {
        pub stb_id: DataId,
        pub ambient_sounds: Vec<AmbientSound>,
    }

    #[derive(Copy)]
    pub struct AmbientSound {
        pub sound_type: u32,
        pub volume: f32,
        /// 0 is continuous.
        pub base_chance: f32,
        pub min_rate: f32,
        pub max_rate: f32,
    }

    pub struct SceneDesc {
        pub scene_types: Vec<SceneType>,
    }

    pub struct SceneType {
        /// An index into `stb_desc`, or `u32::MAX`.
        pub stb_index: u32,
        pub scenes: Vec<DataId>,
    }

    pub struct TerrainDesc {
        pub terrain_types: Vec<TerrainType>,
        pub land_surfaces: LandSurf,
    }

    pub struct TerrainType {
        pub terrain_name: String,
        pub terrain_color: Argb,
        /// By a vertex's scenery index: an index into the Region's scene types, or `u32::MAX`.
        pub scene_types: Vec<u32>,
    }

    pub struct LandSurf {
        pub surf_type: u32,
        pub tex_merge: TexMerge,
    }

    pub struct TexMerge {
        pub base_tex_size: u32,
        pub corner_terrain_maps: Vec<AlphaMap>,
        pub side_terrain_maps: Vec<AlphaMap>,
        pub road_maps: Vec<AlphaMap>,
        pub terrain_desc: Vec<TerrainEntry>,
    }

    #[derive(Copy)]
    pub struct AlphaMap {
        /// The corners that it covers: 1 south-west, 2 south-east, 4 north-east, 8 north-west.
        pub code: u32,
        pub texture_id: DataId,
    }

    #[derive(Copy)]
    pub struct TerrainEntry {
        pub terrain_type: u32,
        pub terrain_tex: TerrainTex,
    }

    #[derive(Copy)]
    pub struct TerrainTex {
        pub texture_id: DataId,
        pub tex_tiling: u32,
        pub max_vert_bright: u32,
        pub min_vert_bright: u32,
        pub max_vert_saturate: u32,
        pub min_vert_saturate: u32,
        pub max_vert_hue: u32,
        pub min_vert_hue: u32,
        pub detail_tex_tiling: u32,
        pub detail_texture_id: DataId,
    }

    #[derive(Copy)]
    pub struct RegionMisc {
        pub version: u32,
        pub game_map_id: DataId,
        pub autotest_map_id: DataId,
        pub autotest_map_size: u32,
        pub clear_cell_id: DataId,
        pub clear_monster_id: DataId,
    }

    /// What may grow around one terrain vertex.
    pub struct Scene {
        pub id: DataId,
        pub objects: Vec<SceneObject>,
    }

    #[derive(Copy)]
    pub struct SceneObject {
        pub object_id: DataId,
        pub base_loc: Frame,
        pub frequency: f32,
        pub displace_x: f32,
        pub displace_y: f32,
        pub min_scale: f32,
        pub max_scale: f32,
        pub max_rotation: f32,
        /// Limits on the ground normal's z.
        pub min_slope: f32,
        pub max_slope: f32,
        pub align_to_slope: u32,
        pub orient: u32,
        /// If set, the server places it and the client does not.
        pub weenie_obj: u32,
    }
}

impl Region {
    pub const ID: DataId = DataId(0x1300_0000);

    pub const HAS_SOUND: u32 = 0x1;
    pub const HAS_SCENES: u32 = 0x2;
    pub const HAS_SKY: u32 = 0x10;
    pub const HAS_MISC: u32 = 0x200;
}

impl SkyObject {
    pub const AFTER_LANDSCAPE: u32 = 1;
    pub const HIDDEN_BY_FOG_OVERRIDE: u32 = 2;
    pub const WEATHER: u32 = 4;
    pub const FOLLOWS_HEIGHT: u32 = 8;
}

impl TerrainEntry {
    pub const ROAD: u32 = 32;
}
