//! Virindi Tank's files, which players have twenty years of: `.nav` routes and `.utl` loot profiles.

mod lines;
pub mod loot;
pub mod route;
#[cfg(test)]
mod tests;

pub use lines::Mistake;

pub const MAX_FILE_BYTES: u64 = 4 << 20;
