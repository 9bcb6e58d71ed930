//! How a garment changes the body that wears it.

use types::DataId;

use super::Pair;
use crate::codec::{Plain, Run, layout};

layout! {
    pub struct Clothing {
        pub id: DataId,
        let n_bodies: u16 = bodies.len();
        pub buckets: u16,
        pub bodies: Vec<ClothingBody> => Run(n_bodies, Plain),
        let n_dyes: u16 = dyes.len();
        pub dye_buckets: u16,
        pub dyes: Vec<Dye> => Run(n_dyes, Plain),
    }

    pub struct ClothingBody {
        /// The wearer's, or the garment's own while it lies on the ground.
        pub setup: DataId,
        pub parts: Vec<ClothingPart>,
    }

    pub struct ClothingPart {
        pub part: u32,
        pub model: DataId,
        /// Each is an old SurfaceTexture and the one that replaces it.
        pub textures: Vec<Pair>,
    }

    pub struct Dye {
        pub key: u32,
        /// Replaces the item's, unless it is zero.
        pub icon: DataId,
        pub areas: Vec<DyeArea>,
    }

    pub struct DyeArea {
        /// Each is an offset and a length, in colours.
        pub ranges: Vec<Pair>,
        pub palette_set: DataId,
    }
}
