//! The cell file's records: terrain, what stands on it, and the rooms inside.

use types::DataId;

use super::{Frame, Pair, Stab};
use crate::codec::{If, Padded, Plain, Run, layout};

layout! {
    /// Nine by nine vertices, at index `9 * x + y` from the south-west corner.
    pub struct LandBlock {
        pub id: DataId,
        /// 1 when there is a [`LandBlockInfo`].
        pub has_objects: u32,
        /// Road in bits 0 and 1, terrain type in 2 to 6, scenery in 11 to 15.
        pub terrain: [u16; 81] = [0; 81],
        /// Indices into the Region's height table.
        pub height: [u8; 81] = [0; 81] => Padded(Plain),
    }

    pub struct LandBlockInfo {
        pub id: DataId,
        /// The landblock's rooms are numbered from 0x0100.
        pub num_cells: u32,
        pub objects: Vec<Stab>,
        let n_buildings: u16 = buildings.len();
        pub pack_mask: u16,
        pub buildings: Vec<Building> => Run(n_buildings, Plain),
        let n_pairs: u16 = restriction_table.len() => If(pack_mask & 1 != 0, Plain);
        pub buckets: u16 => If(pack_mask & 1 != 0, Plain),
        /// From a cell to the object that guards it.
        pub restriction_table: Vec<Pair> => If(pack_mask & 1 != 0, Run(n_pairs, Plain)),
    }

    pub struct Building {
        /// The outer shell.
        pub model_id: DataId,
        pub frame: Frame,
        pub num_leaves: u32,
        pub portals: Vec<BuildingPortal>,
    }

    /// An opening in a shell. Its outline is in the shell's drawing tree.
    pub struct BuildingPortal {
        /// As in [`CellPortal`], with the outdoors as the owner.
        pub flags: u16,
        pub other_cell_id: u16,
        pub other_portal_id: u16,
        let n_stabs: u16 = stab_list.len();
        /// The cells that may be seen through it.
        pub stab_list: Vec<u16> => Padded(Run(n_stabs, Plain)),
    }

    /// A room.
    pub struct EnvCell {
        pub id: DataId,
        pub flags: u32,
        pub id_again: DataId,
        let n_surfaces: u8 = surfaces.len();
        let n_portals: u8 = cell_portals.len();
        let n_visible: u16 = visible_cells.len();
        pub surfaces: Vec<u16> => Run(n_surfaces, Plain),
        pub environment_id: u16,
        pub cell_structure: u16,
        pub position: Frame,
        pub cell_portals: Vec<CellPortal> => Run(n_portals, Plain),
        pub visible_cells: Vec<u16> => Run(n_visible, Plain),
        /// In landblock space, not the cell's.
        pub static_objects: Vec<Stab> => If(flags & EnvCell::HAS_STATIC_OBJECTS != 0, Plain),
        pub restriction_obj: u32 => If(flags & EnvCell::HAS_RESTRICTION != 0, Plain),
    }

    #[derive(Copy, Eq)]
    pub struct CellPortal {
        pub flags: u16,
        /// One of the cell's drawn polygons.
        pub polygon_id: u16,
        pub other_cell_id: u16,
        pub other_portal_id: u16,
    }
}

impl EnvCell {
    pub const SEEN_OUTSIDE: u32 = 1;
    pub const HAS_STATIC_OBJECTS: u32 = 2;
    pub const HAS_RESTRICTION: u32 = 8;

    /// The full id of the record that holds this cell's shape.
    pub fn environment(&self) -> DataId {
        DataId(0x0D00_0000 | u32::from(self.environment_id))
    }

    /// The full ids of this cell's surfaces.
    pub fn surface_ids(&self) -> impl Iterator<Item = DataId> {
        self.surfaces.iter().map(|&short| DataId(0x0800_0000 | u32::from(short)))
    }
}

impl CellPortal {
    /// Both sides have the same outline.
    pub const EXACT_MATCH: u16 = 1;
    /// The polygon's normal points into the cell that lists the portal.
    pub const FACES_OWNER: u16 = 2;
    pub const LEADS_OUTDOORS: u16 = 4;
    /// The `other_cell_id` of a portal that leads outdoors.
    pub const OUTDOORS: u16 = 0xFFFF;
}
