//! The file around the records: a header, then equal blocks chained into records and into the
//! nodes of a B-tree that finds them.

mod budget;
mod file;
mod storage;
mod writer;

pub(crate) use budget::Budget;
pub use file::DatFile;
use types::DataId;
pub use writer::DatWriter;

use crate::codec::{Bytes, Plain, Run, layout};

pub const PORTAL_FILE: &str = "client_portal.dat";
pub const CELL_FILE: &str = "client_cell_1.dat";
pub const HIGHRES_FILE: &str = "client_highres.dat";
pub const LANGUAGE_FILE: &str = "client_local_English.dat";

/// The largest record, stored or inflated. Retail's largest is a few megabytes.
const MAX_RECORD_BYTES: u32 = 64 << 20;

/// A banner and a journal come first; nothing reads them.
const HEADER_OFFSET: usize = 0x140;
const HEADER_END: usize = 0x190;
const MAGIC: u32 = 0x5442;

/// Each block begins with the offset of the next.
const LINK_BYTES: usize = 4;
/// Set in the links of free blocks, which is why a file cannot pass 2 GiB.
const FREE_BIT: u32 = 1 << 31;

const NODE_BYTES: u32 = 1716;
const NODE_ENTRIES: usize = 61;

layout! {
    pub struct Header {
        pub magic: u32 = MAGIC,
        pub block_size: u32,
        pub file_size: u32,
        pub data_set: u32,
        pub data_subset: u32,
        pub free_head: u32,
        pub free_tail: u32,
        pub free_count: u32,
        /// The first block of the directory's root node.
        pub root: u32,
        pub new_lru: u32,
        pub old_lru: u32,
        pub use_lru: u32,
        pub master_map_id: DataId,
        pub engine_version: u32,
        pub game_version: u32,
        pub version_major: Vec<u8> = vec![0; 16] => Bytes(&16),
        pub version_minor: u32,
    }

    /// Inner nodes hold entries too: child `i` has the ids between entries `i - 1` and `i`.
    struct Node {
        pub branches: [u32; NODE_ENTRIES + 1] = [0; NODE_ENTRIES + 1],
        let n_entries: u32 = entries.len();
        pub entries: Vec<Entry> => Run(n_entries, Plain),
    }

    /// Where a record lies.
    #[derive(Copy, Eq)]
    pub struct Entry {
        pub flags: u16,
        pub version: u16,
        pub id: DataId,
        pub offset: u32,
        /// As stored, so after any compression.
        pub size: u32,
        /// Unix seconds.
        pub date: u32,
        /// The patch that last wrote it.
        pub iteration: u32,
    }
}

impl Header {
    /// Values of `data_set`. The high-resolution file counts as a portal file.
    pub const PORTAL: u32 = 1;
    pub const CELL: u32 = 2;
    pub const LANGUAGE: u32 = 3;
}

impl Entry {
    pub const COMPRESSED: u16 = 1;
}

impl Node {
    /// What modding tools put in a leaf's first branch, where retail has 0.
    const UNSET: u32 = 0xCDCD_CDCD;

    fn child(&self, index: usize) -> Option<u32> {
        let is_leaf = matches!(self.branches[0], 0 | Self::UNSET);
        if is_leaf { None } else { self.branches.get(index).copied() }
    }
}
