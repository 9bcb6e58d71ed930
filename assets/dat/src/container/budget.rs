//! Holds the work of reading a whole file in proportion to its length.

use super::MAX_RECORD_BYTES;
use crate::error::{Fault, Problem};

/// How many times its length a file may inflate and decode to. DXT1 images reach 8.
const MAX_EXPANSION: u64 = 64;

/// What is left of one pass over a file, in which each block may be read once.
pub(crate) struct Budget {
    /// By offset over block size. Blocks that do not overlap never share an index.
    is_read: Vec<bool>,
    block_size: u32,
    bytes_left: u64,
}

impl Budget {
    pub(super) fn new(length: u64, block_size: u32) -> Self {
        let blocks = length.min(u32::MAX.into()) / u64::from(block_size) + 1;
        let bytes_left = length.saturating_mul(MAX_EXPANSION);
        // The addition lets a small file hold one record of the largest size, and its pixels.
        let bytes_left = bytes_left.saturating_add(2 * u64::from(MAX_RECORD_BYTES));
        Self { is_read: vec![false; blocks as usize], block_size, bytes_left }
    }

    pub(super) fn check_block(&self, offset: u32) -> Result<(), Fault> {
        match self.is_read.get((offset / self.block_size) as usize) {
            Some(true) => Err(Problem::Chain("loops, or shares a block with another").into()),
            _ => Ok(()),
        }
    }

    pub(super) fn spend_block(&mut self, offset: u32) -> Result<(), Fault> {
        self.check_block(offset)?;
        if let Some(is_read) = self.is_read.get_mut((offset / self.block_size) as usize) {
            *is_read = true;
        }
        Ok(())
    }

    /// Pays for bytes that are about to be inflated or decoded.
    pub(crate) fn spend_bytes(&mut self, bytes: u64) -> Result<(), Fault> {
        let too_much = Problem::Invalid("the file's records expand to over 64 times its length");
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(too_much)?;
        Ok(())
    }
}
