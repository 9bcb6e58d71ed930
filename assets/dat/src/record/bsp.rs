//! The three kinds of BSP tree. A node's tag says which of its fields are stored.

use std::fmt;

use serde_json::Value;

use super::{Plane, Sphere};
use crate::{
    Fault,
    codec::{Codec, If, Input, Output, Plain, Run, layout},
};

/// Four letters, in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tag(pub [u8; 4]);

impl Tag {
    pub const LEAF: Self = Self(*b"LEAF");
    pub const PORT: Self = Self(*b"PORT");

    /// The tag of a splitting node with these children.
    pub const fn branch(has_pos: bool, has_neg: bool) -> Self {
        Self(match (has_pos, has_neg) {
            (true, true) => *b"BPnN",
            (true, false) => *b"BPnn",
            (false, true) => *b"BpnN",
            (false, false) => *b"BpIn",
        })
    }

    pub fn is_leaf(self) -> bool {
        self == Self::LEAF
    }

    // The letters look like flags but are not: `BPOL` has a capital P and no child.
    fn has_pos(self) -> bool {
        matches!(&self.0, b"BPnn" | b"BPIn" | b"BPnN" | b"BPIN" | b"PORT")
    }

    fn has_neg(self) -> bool {
        matches!(&self.0, b"BpnN" | b"BpIN" | b"BPnN" | b"BPIN" | b"PORT")
    }
}

impl Default for Tag {
    fn default() -> Self {
        Self::LEAF
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

impl Codec<Tag> for Plain {
    fn read(&self, input: &mut Input<'_>) -> Result<Tag, Fault> {
        input.read::<u32>().map(|word| Tag(word.to_be_bytes()))
    }

    fn write(&self, tag: &Tag, output: &mut Output) -> Result<(), Fault> {
        output.write(&u32::from_be_bytes(tag.0))
    }

    fn json(&self, tag: &Tag) -> Value {
        Value::from(format!("{tag:?}"))
    }
}

layout! {
    /// A cell's convex volume: a chain of inward-facing planes down `pos`.
    pub struct CellNode {
        pub tag: Tag,
        pub leaf_index: u32 => If(tag.is_leaf(), Plain),
        pub plane: Plane => If(!tag.is_leaf(), Plain),
        pub pos: Option<Box<CellNode>> => If(tag.has_pos(), Plain),
        pub neg: Option<Box<CellNode>> => If(tag.has_neg(), Plain),
    }

    pub struct PhysicsNode {
        pub tag: Tag,
        pub leaf_index: u32 => If(tag.is_leaf(), Plain),
        /// Means nothing in a leaf with no polygons, which is always open space.
        pub solid: u32 => If(tag.is_leaf(), Plain),
        pub plane: Plane => If(!tag.is_leaf(), Plain),
        pub pos: Option<Box<PhysicsNode>> => If(tag.has_pos(), Plain),
        pub neg: Option<Box<PhysicsNode>> => If(tag.has_neg(), Plain),
        /// Encloses every polygon beneath this node.
        pub sphere: Sphere,
        pub polygons: Vec<u16> => If(tag.is_leaf(), Plain),
    }

    pub struct DrawingNode {
        pub tag: Tag,
        pub leaf_index: u32 => If(tag.is_leaf(), Plain),
        pub plane: Plane => If(!tag.is_leaf(), Plain),
        pub pos: Option<Box<DrawingNode>> => If(tag.has_pos(), Plain),
        pub neg: Option<Box<DrawingNode>> => If(tag.has_neg(), Plain),
        pub sphere: Sphere => If(!tag.is_leaf(), Plain),
        let n_polygons: u32 = polygons.len() => If(!tag.is_leaf(), Plain);
        let n_portals: u32 = portals.len() => If(*tag == Tag::PORT, Plain);
        pub polygons: Vec<u16> => If(!tag.is_leaf(), Run(n_polygons, Plain)),
        pub portals: Vec<PortalRef> => If(*tag == Tag::PORT, Run(n_portals, Plain)),
    }

    /// Names the polygon that outlines one of a building's portals.
    #[derive(Copy, Eq)]
    pub struct PortalRef {
        pub poly_id: u16,
        pub portal_index: u16,
    }
}
