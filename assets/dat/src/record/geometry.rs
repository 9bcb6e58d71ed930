//! Meshes: those of objects, and those of rooms.

use glam::Vec3;
use types::DataId;

use super::{CellNode, DrawingNode, PhysicsNode};
use crate::codec::{If, PACKED_LIST, Padded, Plain, Run, layout};

layout! {
    pub struct VertexArray {
        pub vertex_type: u32 = 1,
        pub vertices: Vec<Vertex>,
    }

    pub struct Vertex {
        pub id: u16,
        let n_uvs: u16 = uvs.len();
        pub origin: Vec3,
        pub normal: Vec3,
        pub uvs: Vec<Uv> => Run(n_uvs, Plain),
    }

    /// The top row of an image is `v = 0`.
    #[derive(Copy)]
    pub struct Uv {
        pub u: f32,
        pub v: f32,
    }

    /// Flat and convex. Seen from the front, its corners run counter-clockwise.
    pub struct Polygon {
        pub id: u16,
        let n_points: u8 = vertex_ids.len();
        pub stippling: u8,
        pub sides_type: u32,
        /// An index into the owner's surfaces, or -1.
        pub pos_surface: i16,
        pub neg_surface: i16,
        pub vertex_ids: Vec<u16> => Run(n_points, Plain),
        /// For each corner, which of its vertex's `uvs` to use.
        pub pos_uv_indices: Vec<u8> =>
            If(stippling & Polygon::NO_POS_UVS == 0, Run(n_points, Plain)),
        pub neg_uv_indices: Vec<u8> => If(
            *sides_type == Polygon::TWO_SURFACES && stippling & Polygon::NO_NEG_UVS == 0,
            Run(n_points, Plain),
        ),
    }

    /// One rigid mesh. Drawn and solid polygons share the vertices but are numbered apart.
    pub struct GfxObj {
        pub id: DataId,
        pub flags: u32,
        pub surfaces: Vec<DataId> => PACKED_LIST,
        pub vertex_array: VertexArray,
        pub physics_polygons: Vec<Polygon> => If(flags & GfxObj::HAS_PHYSICS != 0, PACKED_LIST),
        pub physics_bsp: Option<PhysicsNode> => If(flags & GfxObj::HAS_PHYSICS != 0, Plain),
        pub sort_center: Vec3,
        pub polygons: Vec<Polygon> => If(flags & GfxObj::HAS_DRAWING != 0, PACKED_LIST),
        pub drawing_bsp: Option<DrawingNode> => If(flags & GfxObj::HAS_DRAWING != 0, Plain),
        pub degrade_id: DataId => If(flags & GfxObj::HAS_DEGRADES != 0, Plain),
    }

    /// Room shapes, which `EnvCell`s place and give surfaces.
    pub struct Environment {
        pub id: DataId,
        pub cells: Vec<CellStruct>,
    }

    pub struct CellStruct {
        pub id: u32,
        let n_polygons: u32 = polygons.len();
        let n_physics: u32 = physics_polygons.len();
        let n_portals: u32 = portals.len();
        pub vertex_array: VertexArray,
        pub polygons: Vec<Polygon> => Run(n_polygons, Plain),
        /// Which of `polygons` are openings.
        pub portals: Vec<u16> => Padded(Run(n_portals, Plain)),
        pub cell_bsp: CellNode,
        pub physics_polygons: Vec<Polygon> => Run(n_physics, Plain),
        pub physics_bsp: PhysicsNode,
        pub has_drawing_bsp: u32,
        pub drawing_bsp: Option<DrawingNode> => Padded(If(*has_drawing_bsp != 0, Plain)),
    }

    /// Levels of detail, nearest first.
    pub struct GfxObjDegradeInfo {
        pub id: DataId,
        pub degrades: Vec<Degrade>,
    }

    #[derive(Copy)]
    pub struct Degrade {
        /// The `GfxObj` to draw, if any.
        pub id: DataId,
        pub degrade_mode: u32,
        pub min_dist: f32,
        pub ideal_dist: f32,
        pub max_dist: f32,
    }
}

impl Polygon {
    /// In `stippling`: the texture repeats instead of being clamped.
    pub const POS_REPEATS: u8 = 1;
    pub const NEG_REPEATS: u8 = 2;
    pub const NO_POS_UVS: u8 = 4;
    pub const NO_NEG_UVS: u8 = 8;

    /// Values of `sides_type`.
    pub const FRONT_ONLY: u32 = 0;
    pub const BOTH_SIDES: u32 = 1;
    pub const TWO_SURFACES: u32 = 2;
}

impl GfxObj {
    pub const HAS_PHYSICS: u32 = 1;
    pub const HAS_DRAWING: u32 = 2;
    pub const HAS_DEGRADES: u32 = 8;
}

impl Degrade {
    /// Values of `degrade_mode`.
    pub const AS_MODELLED: u32 = 1;
    pub const FACES_VIEWER: u32 = 2;
    pub const TURNS_ABOUT_X: u32 = 3;
    pub const TURNS_ABOUT_Y: u32 = 4;
    pub const TURNS_ABOUT_Z: u32 = 5;
}
