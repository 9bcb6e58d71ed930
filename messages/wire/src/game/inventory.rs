//! Where a possession is: in which of a container's rows, or where on the body.

use types::{
    ObjectId,
    item::{Coverage, Locations},
};

use crate::codec::{codes, layout};

codes! {
    /// A container has one row of slots for items, and another for packs and foci.
    pub struct SlotKind {
        ITEM = 0,
        PACK = 1,
        FOCUS = 2,
    }
}

layout! {
    #[derive(Copy, Eq)]
    pub struct Worn {
        pub item: ObjectId,
        pub location: Locations,
        pub coverage: Coverage,
    }
}
